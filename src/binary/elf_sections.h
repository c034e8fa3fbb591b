// Opens an ELF file of either word size with LLVM's reader.
#pragma once

#include "binary/file.h"
#include "binary/llvm.h"

#include <llvm/ADT/StringExtras.h>

namespace cudacc {

namespace elf = llvm::ELF;
using llvm::object::ELFFile;

// Calls the reader with the file in its own word size.
template <class Reader>
auto with_elf(std::string_view bytes, Reader reader) {
    if (read_at<uint8_t>(bytes, elf::EI_DATA) != elf::ELFDATA2LSB)
        throw Error("it is not little-endian");
    const llvm::StringRef data = buffer_of(bytes).getBuffer();
    if (Machine::of(bytes).is_64_bit)
        return reader(checked(ELFFile<llvm::object::ELF64LE>::create(data)));
    return reader(checked(ELFFile<llvm::object::ELF32LE>::create(data)));
}

// A relocatable cubin has types of its own for global, local and shared memory without initial values.
inline bool is_cubins_nobits(uint32_t type) {
    return type == elf::SHT_LOPROC + 7 || type == elf::SHT_LOPROC + 9 || type == elf::SHT_LOPROC + 10;
}

template <class File, class Section>
std::string_view data_of(const File& file, const Section& section) {
    if (section.sh_type == elf::SHT_NOBITS ||
        (file.getHeader().e_machine == elf::EM_CUDA && is_cubins_nobits(section.sh_type)))
        return {};
    return view_of(llvm::toStringRef(checked(file.getSectionContents(section))));
}

} // namespace cudacc
