// The lines of the preprocessor's output that are not code.
#pragma once

#include <string>
#include <string_view>

namespace cudacc {

// # 12 "zlib.h" 3
bool is_line_marker(std::string_view line);
// With its quotation marks.
std::string_view file_in_marker(std::string_view marker);
std::string unquoted_file(std::string_view quoted);
// Markers also name <built-in>, <command-line> and, under -g, the working folder.
bool names_a_file(std::string_view name);

// As -dD prints it.
bool is_macro_directive(std::string_view line);

} // namespace cudacc
