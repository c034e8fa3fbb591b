// Questions that `tokenize` could answer, for megabytes of text. These read most lines as a whole.
#pragma once

#include <string_view>
#include <vector>

namespace cudacc {

// Each directive of the text, from its # through the end of its line.
std::vector<std::string_view> directive_lines(std::string_view text);

enum class DigitSeparators { unknown, known };

// Whether a quotation mark outside directives is left open at the end of its line, as in prose under #if 0.
// Before C++14, so is the one in 1'000.
bool has_open_quote(std::string_view text, DigitSeparators separators);

} // namespace cudacc
