// The written tokens of a source and its headers that an edit might change.
#pragma once

#include "repair/torch/token_runs.h"
#include "source/translation_unit.h"

namespace cudacc {

// Returns the tokens that are worth a look because of this one: mostly itself, or none.
using TokenPicker = std::function<std::vector<WrittenToken>(const WrittenToken&)>;

// Of the picked ones, those that are code or a macro's text and have no edit yet, in their order. A `/`
// counts only in a file that names PyTorch or its tensors.
std::vector<WrittenToken> editable_candidates(const TranslationUnit& unit, const TokenPicker& pick,
                                              System& system);

// A picker for the tokens that fit.
TokenPicker picking(std::function<bool(const WrittenToken&)> fits);

} // namespace cudacc
