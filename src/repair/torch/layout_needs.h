// Which layout the code needs of a tensor that zeros_like(x), x.clone() or their kin make, if nobody knows
// whether it was written when they were contiguous or since they copy the strides of x. That matters only to
// a pointer. Each answer is right at both ages, for every input on which the code was right.
#pragma once

#include "repair/torch/survey.h"

namespace cudacc {

// Later ones outweigh earlier ones.
enum class LayoutNeed {
    // No pointer sees the layout, or x is contiguous, or the code reads x through a pointer too. In the last
    // case, early code was wrong unless x was contiguous, and later code needs today's strides.
    as_today,
    // All the other pointers are to contiguous tensors.
    contiguous,
    unknown,
};

// For the call whose name is at that position of the survey's code.
LayoutNeed layout_need_at(size_t call, const TorchSurvey& survey);

} // namespace cudacc
