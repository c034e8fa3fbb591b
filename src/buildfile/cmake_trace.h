// The commands that CMake ran, as `--trace-format=json-v1 --trace-expand` lists them.
#pragma once

#include "util/text.h"

namespace cudacc {

struct TracedCommand {
    std::string file;
    int line = 0;
    // How many files and functions lie around it.
    int depth = 0;
    std::string name; // in lower case
    // One for each argument as written, with the values of its variables filled in.
    Strings arguments = {};

    std::string_view text_at(size_t index) const {
        if (index >= arguments.size())
            return {};
        return arguments[index];
    }
};

using CMakeTrace = std::vector<TracedCommand>;

// These make CMake write its trace to that file.
Strings trace_options(const std::string& file);
// Skips lines that hold no command.
CMakeTrace read_cmake_trace(std::string_view text);

} // namespace cudacc
