// Gives each repair of a build its edits, or the obstacle that keeps it out of the patch.
//
// An edit of a source is already known, and sources/ makes sure that it suits every reader of that file. A
// change of a command becomes a wish. propose/ suggests edits of the build files for it, and check/ asks the
// build tool what it would run with them.
#pragma once

#include "settings/settings.h"
#include "wrap/patch/edits.h"
#include "wrap/patch/project.h"
#include "wrap/record.h"

namespace cudacc {

struct Placement {
    const RecordedCall* call;
    const Finding* repair;
    // In the words of the build file, where those are not the command's.
    std::string headline;
    // All or none of them go into the patch. With an obstacle they only serve as advice.
    Edits edits = {};
    std::optional<std::string> obstacle = {};
    Strings assumptions = {};
    // Assumptions that only the edit needs, since it reaches further than the repair did. They are an
    // obstacle unless the mode is `repair`.
    Strings doubts = {};
    // For edits of build files: the tool that has confirmed them, or why none has.
    std::string checked_with = {};
    std::optional<std::string> why_unchecked = {};
};

enum class Checks {
    none,     // for the summary: no program is run
    dry_runs, // make, CMake and Meson are asked
    replays,  // scripts and setup.py are run too
};

// In the order of the calls. `command` is what wrap ran: a flag that stands there is in no file.
std::vector<Placement> place_repairs(Project& project, const RecordedCalls& calls, const Strings& command,
                                     const Settings& settings, Checks checks);

} // namespace cudacc
