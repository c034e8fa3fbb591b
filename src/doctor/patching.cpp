#include "doctor/patching.h"

#include "util/files.h"

#include <elf.h>

namespace cudacc {
namespace {

void patchelf(Strings arguments, const std::string& file) {
    arguments.insert(arguments.begin(), "patchelf");
    arguments.push_back(file);
    const Captured result = capture(arguments);
    if (result.status.ok())
        return;
    if (result.status.code == 127)
        throw Error("fix needs patchelf: install that package");
    throw Error(fmt::format("patchelf failed: {}", trim(result.err)));
}

// patchelf runs once for each change, since it damages files more often when it makes several at once.
void apply_patch(const LoaderPatch& patch, const DynamicImage& original, const std::string& copy) {
    for (const std::string& soname : patch.needed)
        if (!is_in(soname, patch.first))
            patchelf({"--add-needed", soname}, copy);
    // Each goes to the front. The loader skips a later entry of the same name.
    for (auto soname = patch.first.rbegin(); soname != patch.first.rend(); ++soname)
        patchelf({"--add-needed", *soname}, copy);
    if (patch.folders.empty())
        return;
    Strings folders = split(original.run_path(), ":");
    append(folders, patch.folders);
    Strings arguments{"--set-rpath", join(folders, ":")};
    if (original.rpath && !original.runpath)
        arguments.emplace_back("--force-rpath");
    patchelf(arguments, copy);
}

// patchelf appends to the file. A program that unpacks itself would no longer find its data at the end.
bool has_appended_data(const Binary& file) {
    const std::string_view bytes = file.contents.bytes;
    if (!file.machine.is_64_bit)
        return false;
    const auto header = read_at<Elf64_Ehdr>(bytes, 0);
    uint64_t end = header.e_shoff + header.e_shnum * sizeof(Elf64_Shdr);
    for (size_t i = 0; i < header.e_shnum; i++) {
        const auto section = read_at<Elf64_Shdr>(bytes, header.e_shoff + i * sizeof(Elf64_Shdr));
        if (section.sh_type != SHT_NOBITS)
            end = std::max(end, section.sh_offset + section.sh_size);
    }
    for (size_t i = 0; i < header.e_phnum; i++) {
        const auto segment = read_at<Elf64_Phdr>(bytes, header.e_phoff + i * sizeof(Elf64_Phdr));
        end = std::max(end, segment.p_offset + segment.p_filesz);
    }
    // Some tools pad a file with zeros, and patchelf leaves X or Z where a section has been.
    return bytes.find_first_not_of(std::string_view("\0XZ", 3), end) != std::string_view::npos;
}

Strings interface_of(const Binary& file) {
    Strings names;
    file.image->for_each_export([&](const Symbol& symbol) { names.emplace_back(symbol.name); });
    for (const Import& import : file.imports())
        names.push_back(fmt::format("{}@{}", import.name, import.version));
    return names;
}

bool is_intact(const Binary& patched, const Binary& original, const LoaderPatch& patch) {
    if (!patched.image || interface_of(patched) != interface_of(original))
        return false;
    if (patched.image->interpreter != original.image->interpreter)
        return false;
    if (section_of(patched.contents.bytes, ".text") != section_of(original.contents.bytes, ".text"))
        return false;
    const auto is_needed = [&](const std::string& soname) { return is_in(soname, patched.image->needed); };
    return std::ranges::all_of(patch.needed, is_needed) &&
           std::ranges::all_of(original.image->needed, is_needed);
}

} // namespace

void write_patched_copy(const Binary& original, const LoaderPatch& patch, const std::string& copy) {
    if (has_appended_data(original))
        throw Error(
            fmt::format("cannot fix {}: it has data after its last section, which patchelf would displace; "
                        "cudacc run supplies what it lacks",
                        file_name(original.path)));
    write_file(copy, original.contents.bytes);
    apply_patch(patch, *original.image, copy);
    if (!is_intact(Binary(copy), original, patch))
        throw Error(
            fmt::format("patchelf damaged its copy of {}, so nothing was changed", file_name(original.path)));
}

} // namespace cudacc
