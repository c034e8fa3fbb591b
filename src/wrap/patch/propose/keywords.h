// Adding to a keyword argument in setup.py or meson.build.
#pragma once

#include "buildfile/python_file.h"
#include "wrap/patch/edits.h"

namespace cudacc {

// A string literal, in the form that both languages read.
std::string string_literal(const std::string& text);

// Appends the items to the list that the key has in that bracket, or adds the key. Throws Unplaced.
Edit extending_list(const PythonFile& file, size_t opening, const std::string& key, Syntax syntax,
                    const Strings& items);

} // namespace cudacc
