// nvcc rejects a host compiler that is newer than it knows. Overriding that check may miscompile,
// so we look for one that it accepts.
#include "toolchain/host_compiler.h"
#include "repair/compile/evidence.h"
#include "repair/repairs.h"
#include "toolchain/programs.h"
#include "util/pattern.h"

namespace cudacc {

Findings choose_host_compiler(CompileEvidence& evidence) {
    // nvcc says the same when a compiler that exists dislikes an option.
    const bool is_missing = evidence.error_with("Failed to preprocess host compiler properties") &&
                            contains(evidence.text, "No such file or directory");
    const Diagnostic* rejection = evidence.error_with("-- unsupported");
    if (!evidence.is_nvcc() || !(is_missing || (rejection && rejection->file.ends_with("host_config.h"))))
        return {};
    const std::string named = host_compiler_in(evidence.command);
    const std::string chosen = named.empty() ? preferred_host_compiler("") : named;

    Words accepted;
    for (const HostCompiler& compiler : survey_host_compilers(evidence.toolkit))
        if (compiler.accepted)
            accepted.push_back(shortest_name(compiler.path));
    const std::string who = chosen.empty() ? "the default host compiler" : "the host compiler " + chosen;
    const std::string problem = is_missing ? "nvcc cannot run " + who : "nvcc does not accept " + who;
    if (!accepted.empty() && chosen.empty())
        return {{.verdict = Verdict::repair,
                 .name = "host-compiler",
                 .headline = "added -ccbin " + accepted[0],
                 .evidence = {problem},
                 .plan = {.options = {"-ccbin", accepted[0]}}}};
    return {
        {Verdict::refusal,
         "host-compiler",
         problem,
         {accepted.empty() ? "no installed compiler would do: install an older g++, and name it with -ccbin"
                           : cat("with -ccbin, it would accept ", some_of(accepted, 6))}}};
}

} // namespace cudacc
