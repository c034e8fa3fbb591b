// A lost include does not always show as an unknown name:
//     std::array<int, 3> sizes;        another header has only declared it, so the type is incomplete
//     std::remove(first, last, 0);     <cstdio> has a remove too, so the arguments are blamed
//     enum class Kind : uint8_t {};    the parser gives up before it looks the name up
//     sort(v.begin(), v.end());        only the arguments would have led to std or thrust
//     namespace n {                    the header's guard is set, and its names are in the namespace
//     #include <assert.h>
// So the wording of the error is not relied on. Each library name on its line suggests a header, and a trial
// compile says which of them the error was about.
#pragma once

#include "repair/headers/error_trial.h"
#include "repair/headers/library_headers.h"

namespace cudacc {

struct LostName {
    // Its unknown name and owner are the name as the source writes it.
    Diagnostic error;
    // With its namespace.
    std::string name;
    DeclaringHeader declared;
    // The project includes the header, but inside a namespace.
    bool is_enclosed = false;
};

// The candidates whose header, forced by those fixes, removes their error.
std::vector<LostName> confirmed_by_trial(std::vector<LostName> candidates, ErrorTrial trial,
                                         const std::function<Fixes(const std::string& header)>& forcing);

// The names whose header removes one of the errors of that unit.
std::vector<LostName> find_hidden_includes(const TranslationUnit& unit, const std::vector<Diagnostic>& errors,
                                           const CompileEvidence& evidence);

} // namespace cudacc
