#include "binary/file.h"

#include "util/text.h"

#include <cerrno>
#include <elf.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// The linker's name for this program's own ELF header.
extern "C" const char __ehdr_start[]; // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)

namespace cudacc {
namespace {

// Reading a small file is quicker than mapping it, and a process can hold only so many mappings.
constexpr size_t k_smallest_mapped = 16384;

bool is_elf(std::string_view bytes) {
    return bytes.starts_with(ELFMAG) && bytes.size() >= sizeof(Elf32_Ehdr);
}

Contents contents_of(int descriptor, size_t size) {
    if (size < k_smallest_mapped) {
        const auto text = std::make_shared<std::string>(size, '\0');
        return read(descriptor, text->data(), size) == static_cast<ssize_t>(size) ? Contents{*text, text}
                                                                                  : Contents{};
    }
    void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (start == MAP_FAILED)
        return {};
    return {{static_cast<const char*>(start), size}, {start, [size](void* mapped) { munmap(mapped, size); }}};
}

} // namespace

Contents map_file(const std::string& path) {
    // Without O_NONBLOCK, a named pipe would hold us for ever.
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        throw Error(std::strerror(errno));
    struct stat status {};
    const bool is_regular = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    Contents contents =
        is_regular ? contents_of(descriptor, static_cast<size_t>(status.st_size)) : Contents{};
    close(descriptor);
    if (!contents.owner)
        throw Error("it cannot be read as a file");
    return contents;
}

FileKind kind_of_file(std::string_view bytes) {
    if (bytes.starts_with("!<arch>\n") || bytes.starts_with("!<thin>\n"))
        return FileKind::archive;
    if (bytes.starts_with("BC\xc0\xde"))
        return FileKind::bitcode;
    if (!bytes.starts_with(ELFMAG))
        return FileKind::other;
    const uint16_t type = is_elf(bytes) ? read_at<uint16_t>(bytes, offsetof(Elf64_Ehdr, e_type)) : ET_REL;
    return type == ET_DYN ? FileKind::shared_library : type == ET_EXEC ? FileKind::program : FileKind::object;
}

Machine Machine::of(std::string_view elf) {
    if (!is_elf(elf))
        return {};
    return {read_at<uint16_t>(elf, offsetof(Elf64_Ehdr, e_machine)), elf[EI_CLASS] == ELFCLASS64};
}

Machine Machine::host() {
    return of({__ehdr_start, sizeof(Elf64_Ehdr)});
}

bool Machine::is_x86_64() const {
    return type == EM_X86_64;
}

bool Machine::is_aarch64() const {
    return type == EM_AARCH64;
}

std::string Machine::multiarch() const {
    for (const auto& [number, name] : {std::pair(EM_X86_64, "x86_64"), std::pair(EM_AARCH64, "aarch64"),
                                       std::pair(EM_386, "i386"), std::pair(EM_PPC64, "powerpc64le")})
        if (type == number)
            return cat(name, is_x86_64() && !is_64_bit ? "-linux-gnux32" : "-linux-gnu");
    return cat("machine-", type);
}

std::string_view string_at(std::string_view bytes, uint64_t offset) {
    const size_t end = bytes.find('\0', offset);
    if (end == std::string_view::npos)
        throw Error("a name in it is damaged");
    return bytes.substr(offset, end - offset);
}

} // namespace cudacc
