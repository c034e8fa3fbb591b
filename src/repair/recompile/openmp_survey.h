// Which parts of a program -fopenmp would change: those with a pragma, or with a test of _OPENMP. The sources
// are searched as text, in every branch, so this errs towards finding one.
//
// The option also changes parts whose own text shows nothing: through an installed header or a file that
// Fortran includes, and by moving Fortran's large local arrays from static memory to each thread's stack.
// There the source is compiled both ways.
#pragma once

#include "repair/link_evidence.h"

namespace cudacc {

// An object, an archive's member or a shared library that was compiled without the option.
struct SerialPart {
    const Binary* file;
    // A sentence on the first thing in it that the option would change.
    std::string reason;
};

struct OpenmpSurvey {
    // They need the option.
    std::vector<SerialPart> forgotten = {};
    // The names of the parts that stay without it, and are not proven to be the same with it.
    Strings doubtful = {};
    // If there are such parts: a header whose types may differ between them and the parts with the option.
    std::optional<std::string> changing_header = {};
};

OpenmpSurvey survey_openmp(const LinkEvidence& evidence);

// A function of OpenMP's runtime, which the user or the compiler calls.
bool is_openmp_call(std::string_view name);

} // namespace cudacc
