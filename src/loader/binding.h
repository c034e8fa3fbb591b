// What ld.so does once the libraries are loaded: it checks the versions that each file needs, and binds its
// names.
#pragma once

#include "loader/loading.h"

#include <map>

namespace cudacc {

// By the names under which they were needed, and by their sonames. Null for one that did not load.
using LibrariesByName = std::map<std::string, const Binary*, std::less<>>;

// Adds what one of its files lacks to the loading's missing versions and symbols.
void check_bindings(const Binary& user, const LibrariesByName& libraries, Loading& loading);

} // namespace cudacc
