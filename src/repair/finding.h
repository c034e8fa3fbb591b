#pragma once

#include "command/plan.h"

namespace cudacc {

enum class Verdict {
    repair,  // has a plan
    refusal, // explains a failure that no safe plan mends
    warning, // points out a risk in a build that works
};

struct Finding {
    Verdict verdict = Verdict::refusal;
    // A repair's name switches it in the settings; every name is in docs/repairs.md.
    std::string name;
    // For a repair, what is done: "added -lcublas".
    std::string headline;
    Words evidence = {};
    // What must be true for the repair to be right, where no file can tell.
    std::string assumption = {};
    // How to make a repair permanent, if adding the plan's words is not the best way.
    std::string permanent = {};
    // For target_link_libraries.
    Words cmake_libraries = {};
    Plan plan = {};

    bool is_repair() const { return verdict == Verdict::repair; }
};

using Findings = std::vector<Finding>;

} // namespace cudacc
