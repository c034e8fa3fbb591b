// A macro that renames a name also reaches it where ## pastes it together, as in cuda(ThreadSynchronize()).
// No file spells the name there, so only the preprocessor's output shows it.
#pragma once

#include "finding/fix.h"
#include "source/preprocessed.h"

namespace cudacc {

std::vector<DefineMacro> renamings_among(const Findings& repairs);

// Whether the second tokens are the first with just these macros replaced.
bool differ_by_renaming(std::span<const Token> before, std::span<const Token> after,
                        const std::vector<DefineMacro>& renamings);

// The lines that have the name, although neither they nor the project's macros in them spell it.
std::vector<const OwnLine*> lines_that_paste(const Preprocessed& run, std::string_view name);

// The first of those on which it may be declared, or be a member. It errs towards yes.
std::optional<Place> pasted_namesake(const Preprocessed& run, std::string_view name);

} // namespace cudacc
