// Edits of a setup.py that take more than a new word in place of an old one.
#pragma once

#include "buildfile/python_file.h"
#include "wrap/patch/edits.h"

namespace cudacc {

// None if the script imports it already.
Edits importing_os(const PythonFile& file);
// As a paragraph of its own, below the first run of imports.
Edit below_imports(const PythonFile& file, const std::string& statement);
// An expression that reads the path from the script's folder. It leaves an absolute path as it is.
std::string path_from_script(const std::string& expression);

// Makes a relative folder absolute, wherever an -I or a list of header folders names it or may compute it.
Edits anchoring_header_folder(const PythonFile& file, const std::string& folder);
// Takes those strings out of the list that opens there, and out of `strings`.
Edits removing_strings(const PythonFile& file, size_t opening, Strings& strings);

} // namespace cudacc
