// Proposes where a replaced argument is written, by a search of the text. It is the same for every language,
// since a flag, a number or a path looks alike in all of them.
#pragma once

#include "wrap/patch/build.h"

namespace cudacc {

struct Renaming {
    std::string from;
    std::string to;
};

struct Replacing {
    // Each changes one statement: the flag itself, or a value that may go into it, as in SMS = 30 35. Where
    // several reach a command, all are needed.
    Proposals in_place = {};
    // The conditions that have the old text too, which may have to change with it.
    Edits conditions = {};
    // Tried if those fail: a flag that is written out in place of sm_$(SM).
    Proposals last_resorts = {};
    // Beside `in_place`: an offset at which added digits would show in the commands that the statement
    // reaches.
    std::vector<size_t> marks = {};
    // How many of the first proposals may be taken without a check.
    size_t likely = 0;
};

Replacing propose_replacing(const Wish& wish, const Build& build);

// Whether the text has the old argument, or a value that may have gone into it.
bool holds_old_value(const std::string& text, const Wish& wish);
inline bool is_given_from_outside(const Wish& wish, const Build& build) {
    return holds_old_value(build.given, wish);
}
// /opt/cuda-5.5 and /usr/local/cuda, where the same file is now taken from the second.
std::optional<Renaming> moved_folder_of(const Wish& wish);
// The `if` and `endif` around nothing but statements that the edits remove.
Edits removing_empty_conditionals(const Edits& edits, const Build& build);

} // namespace cudacc
