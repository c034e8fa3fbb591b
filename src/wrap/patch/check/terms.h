// A command by its meaning. Each term is one thing that it tells the compiler, in one spelling: -I inc and
// -I./inc are the same term, and -arch=sm_75 is the same two as its -gencode.
#pragma once

#include "wrap/patch/check/build_graph.h"

namespace cudacc {

struct Term {
    enum Kind { compiler, launcher, input, library, path, gpu_code, standard, macro, flag };

    Kind kind;
    // Terms with the same name compete, so that their order matters: "-I", "-DSIZE", or "-fpic" for -fno-pie.
    std::string name;
    std::string value;

    std::string text() const;
    auto operator<=>(const Term&) const = default;
};

using Terms = std::vector<Term>;

Terms terms_of(const BuildStep& step);
// Of some arguments for that step, or of its compiler alone.
Terms terms_of(const Strings& words, const BuildStep& step);
Terms of_kind(Term::Kind kind, const Terms& terms);
// One of the runtime's libraries, which CMake puts after the project's own.
bool is_implicit_library(const Term& term);
bool is_compiler_cache(const Term& term);

// Those of the first that the second has less often.
Terms without(Terms terms, const Terms& others);

// Whether the shell could have made the call from the step. Inputs may differ, as $^ grows with .d files.
bool could_become(const Terms& step, const Terms& call);

// Absolute, and without "." and "..".
std::string normal_path(const std::string& folder, const std::string& path);

} // namespace cudacc
