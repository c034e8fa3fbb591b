// A header declares more than the source asked for. If the project has a function of such a name, a call may
// now prefer the header's, though not a token has changed: remove("notes") then deletes a file.
//
// The preprocessor shows which names both declare. To learn where the calls go, the header's functions are
// marked deprecated in the preprocessed text, and the compiler warns of each call that reaches one.
#pragma once

#include "repair/proof/comparison.h"

namespace cudacc {

struct RivalFunction {
    std::string name;
    // The project's declaration.
    Place own;
    std::string reason;
};

// Whether these repairs could declare a rival for any function of the project's text. It errs towards yes.
bool may_have_rivals(const Findings& repairs, const Preprocessed& text);

// Nothing if the forced headers take no call that could be meant for the project's function.
std::optional<RivalFunction> find_rival_function(const Comparison& comparison);

} // namespace cudacc
