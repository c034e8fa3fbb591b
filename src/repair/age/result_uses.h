// Whether anything looks at what a function returns. It errs towards yes: only a declaration, and a call that
// is a whole statement, are known not to.
#pragma once

#include "repair/age/function_bodies.h"

namespace cudacc {

struct ResultUses {
    // The first call whose value goes somewhere.
    std::optional<size_t> call = {};
    // The name also stands where it is not called, or in a macro's definition.
    bool has_other_mentions = false;

    bool empty() const { return !call && !has_other_mentions; }
};

// The code may be preprocessed or not. Every function of that name counts.
ResultUses uses_of_result(std::string_view name, Code code);

// Whether the code declares a variable or a parameter of that name, as in `int name;`.
bool declares_variable(std::string_view name, Code code);

// For the code of another file, where a variable may have the function's name.
bool may_use_result_of(std::string_view name, const std::vector<Token>& code);

} // namespace cudacc
