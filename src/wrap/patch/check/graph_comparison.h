// Compares what a tool would run with edited files against what it would run without them. Every difference
// must be one that a repair asked for, or one that can change no program.
#pragma once

#include "wrap/patch/check/goals.h"

#include <set>

namespace cudacc {

struct Effects {
    // The first change that nobody asked for.
    std::optional<std::string> objection = {};
    // A replacement also reaches these steps, which work without it.
    Strings doubts = {};
    // An addition that can do no harm also reaches a step that needs none.
    bool spills = false;
    // For each goal, how many terms are still wrong.
    std::vector<size_t> distances = {};
    // Steps that this build did not run, as they were and as they are with other GPUs.
    std::vector<std::pair<const BuildStep*, const BuildStep*>> retargeted = {};
    // Likewise, any one step that compiles a CUDA source.
    std::optional<std::pair<const BuildStep*, const BuildStep*>> retargeted_example = {};
};

struct GraphComparison {
    const BuildGraph& before;
    std::vector<Goal> goals;
    // The identities of the steps that ran. Where the patch must lack a repair of one, with the reason.
    std::map<std::string, std::optional<std::string>> built = {};
    // Those steps themselves. Two of them may make the same file, each in its own configuration.
    std::set<const BuildStep*> ran = {};
    // The names of the terms and the other commands that differ from run to run, as a date does.
    std::set<std::string> unsteady = {};
    bool knows_what_varies = false;

    Effects effects_in(const BuildGraph& after) const;
    // From a second answer about files with the same meaning.
    void learn_what_varies(const BuildGraph& again);
    bool only_follows_wishes(const std::string& name, const BuildGraph& after) const;
};

} // namespace cudacc
