// An object made with -flto keeps its symbols outside the ELF table, where only the linker's
// plug-in would see them.
#pragma once

#include "binary/symbol.h"

#include <vector>

namespace cudacc {

// From a .gnu.lto_.symtab section and its .gnu.lto_.ext_symtab, which may be empty.
std::vector<Symbol> read_gcc_lto_symbols(std::string_view table, std::string_view extension);

// From the table that clang stores beside the module, which needs no reader for the module itself.
std::vector<Symbol> read_bitcode_symbols(std::string_view bitcode, std::string_view& source_name);

} // namespace cudacc
