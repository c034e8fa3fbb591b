// Reads a CMake file into its commands and their arguments, each with its place. Variables stay as they are
// written.
#pragma once

#include "buildfile/build_file.h"

namespace cudacc {

struct CMakeCommand {
    std::string file;
    std::string name; // in lower case
    int line = 0;
    std::vector<Word> words = {};
    // From its name through its closing parenthesis.
    Span span = {};
    // The offset of the if, else, loop or function that it stands in; nothing at the top level.
    std::optional<size_t> block = {};
    bool is_in_function = false;
    // Where a line can be added below it: past a bracket comment that starts on its last line.
    size_t next_line = 0;
    // For each word, whether it stands in quotes or brackets.
    std::vector<bool> quoted = {};

    std::string_view text_at(size_t index) const {
        return index < words.size() ? words[index].text : std::string_view();
    }
};

// Any bytes are accepted.
std::vector<CMakeCommand> read_cmake_commands(const std::string& path, std::string_view text);

} // namespace cudacc
