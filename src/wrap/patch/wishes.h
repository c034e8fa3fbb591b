// A wish is one change that a repair made to one command, and that the build files must now make: a flag to
// replace, or words to add. edit_search.h finds the edits that grant it.
#pragma once

#include "finding/changes.h"
#include "wrap/patch/check/build_graph.h"
#include "wrap/patch/placement.h"

namespace cudacc {

struct Wish {
    Placement* placement;
    const RecordedCall* call;
    // One argument, or all that name GPUs, since those only make sense together.
    std::vector<Replacement> replacements = {};
    // With the project's copies in place of cudacc's files.
    std::optional<Addition> addition = {};

    Strings old_words() const;
    Strings new_words() const;
    bool is_for_gpus() const;
    bool is_optional() const { return !replacements.empty() && replacements[0].is_optional; }
    // It may also reach commands that do not need it.
    bool is_harmless() const;
    bool adds(Addition::Kind kind) const { return addition && addition->kind == kind; }
};

using Wishes = std::vector<Wish>;

// Adds the wishes of a repair, and gives the placement the edits that need no build file: those of sources,
// and the copies of cudacc's files. Throws Unplaced.
void add_wishes(Wishes& wishes, Placement& placement, const Project& project, const RecordedCalls& calls);

// An addition reaches every source of its command. Gives an obstacle to each that another of those sources
// was built without, and drops the wishes that a later repair of the same call has overruled.
void reconcile_wishes(Wishes& wishes);

// The option only allows what was an error, or changes how the same code is linked.
bool is_harmless_option(const std::string& word);
// For a folder that is searched after the command's own, and before the toolkit's and the system's.
bool hides_no_header(const std::string& folder, const BuildStep& step);
// The old argument gave a call nothing that it should keep, so the new one may reach calls that need none.
bool replaces_dead_folder(const Wish& wish);
// The obstacle for an edit that is too wide.
std::string would_also_reach(const std::string& file);

// An argument that holds an absolute path, in two parts: "-L" and "/usr/lib".
struct PathArgument {
    std::string option;
    std::string path;

    static std::optional<PathArgument> in(const std::string& word);
};

} // namespace cudacc
