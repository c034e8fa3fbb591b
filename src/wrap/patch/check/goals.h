// How far a command is from what a wish wants of it. An edit is only kept if it shortens that distance.
#pragma once

#include "wrap/patch/check/terms.h"
#include "wrap/patch/wishes.h"

namespace cudacc {

// A wish, and the step of the unedited graph that it is about.
struct Goal {
    const Wish* wish;
    const BuildStep* step;
};

// The wish's new words, as terms of that step.
Terms wished_terms(const Wish& wish, const BuildStep& step);

// False if the shell computes them, as in -arch=`cat gpu`.
bool shows_old_words(const Goal& goal);

// 0 once the step is as the wish wants it.
size_t distance_to(const Goal& goal, const BuildStep& now);

} // namespace cudacc
