#include "binary/hidden_functions.h"

#include <elf.h>

namespace cudacc {
namespace {

// The address at which the loader maps a part of the file.
uint64_t address_of_bytes(const Binary& library, std::string_view part) {
    const std::string_view bytes = library.contents.bytes;
    const auto offset = static_cast<uint64_t>(part.data() - bytes.data());
    const auto header = read_at<Elf64_Ehdr>(bytes, 0);
    for (uint64_t i = 0; i < header.e_phnum; i++) {
        const auto segment = read_at<Elf64_Phdr>(bytes, header.e_phoff + i * sizeof(Elf64_Phdr));
        if (segment.p_type == PT_LOAD && offset - segment.p_offset < segment.p_filesz)
            return segment.p_vaddr + offset - segment.p_offset;
    }
    throw Error("its code is in no segment");
}

// Whether the byte may be the last before a distance: that of a call, of a jump, or of an operand at %rip.
bool may_precede_distance(uint8_t byte) {
    return is_one_of(byte, 0xe8, 0xe9) || (byte & 0xf0) == 0x80 || (byte & 0xc7) == 0x05;
}

bool holds_number(std::string_view bytes, uint64_t number) {
    return contains(bytes, std::string_view(reinterpret_cast<const char*>(&number), sizeof number));
}

} // namespace

std::optional<uint64_t> address_of_symbol(const Binary& library, std::string_view name) {
    const std::string_view table = library.section(".symtab");
    const std::string_view names = library.section(".strtab");
    for (size_t at = 0; library.machine.is_64_bit && at < table.size(); at += sizeof(Elf64_Sym)) {
        const auto symbol = read_at<Elf64_Sym>(table, at);
        if (symbol.st_shndx != SHN_UNDEF && string_at(names, symbol.st_name) == name)
            return symbol.st_value;
    }
    return std::nullopt;
}

// On x86-64, code reaches a hidden function by its distance from the instruction or, in the large code model,
// from the global offset table. Data reach it through a relocation.
bool may_use_address(const Binary& library, uint64_t target) {
    const std::string_view code = library.section(".text");
    const std::optional<uint64_t> table = address_of_symbol(library, "_GLOBAL_OFFSET_TABLE_");
    if (!library.machine.is_x86_64() || code.empty() || (table && holds_number(code, target - *table)))
        return true;
    const uint64_t start = address_of_bytes(library, code);
    for (size_t at = 1; at + 4 <= code.size(); at++) {
        const uint64_t next = start + at + 4;
        // Padding ahead of the function ends in what looks like a distance of zero.
        if (next != target && next + static_cast<uint64_t>(read_at<int32_t>(code, at)) == target &&
            may_precede_distance(static_cast<uint8_t>(code[at - 1])))
            return true;
    }
    const auto stores_it = [&](const std::string& name) {
        return holds_number(library.section(name), target);
    };
    return std::ranges::any_of(Strings{".rela.dyn", ".data", ".data.rel.ro", ".got"}, stores_it);
}

} // namespace cudacc
