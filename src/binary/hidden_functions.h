// A shared library reaches its own hidden functions without the loader, so no import shows which it uses.
#pragma once

#include "binary/binaries.h"

namespace cudacc {

// From the full symbol table, which a stripped file lacks.
std::optional<uint64_t> address_of_symbol(const Binary& library, std::string_view name);

// Whether the library's code or data refer to that address. It errs towards yes.
bool may_use_address(const Binary& library, uint64_t target);

} // namespace cudacc
