// glibc 2.41 declares cospi and sinpi, and 2.42 rsqrt, as noexcept. Toolkits that are older than those
// declare them too, without it. A header in front of glibc's hides its declarations from CUDA sources.
#include "repair/compile_evidence.h"
#include "settings/installation.h"
#include "util/paths.h"

namespace cudacc {

Findings hide_glibc_math(const CompileEvidence& evidence) {
    const Diagnostic* error = evidence.error_like(
        "^exception specification is incompatible with that of previous function '(cospi|sinpi|rsqrt)f?'");
    if (!error || !error->file.ends_with("bits/mathcalls.h"))
        return {};
    const std::string overlay = folder_of(folder_of(installed_file("compat/glibc/bits/mathcalls.h")));
    return {{.verdict = Verdict::repair,
             .topic = Topic::glibc_math,
             .headline = "hid glibc's cospi, sinpi and rsqrt from CUDA sources",
             .reasons = {"this glibc is newer than the toolkit, which declares them in another way"},
             .plan = {.fixes = {AddHeaderFolder{overlay, AddHeaderFolder::first}}},
             .errors = {error->number},
             .is_in_baseline = true}};
}

} // namespace cudacc
