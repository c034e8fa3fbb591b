// A Makefile or a script names a compiler by a path that does not work: one that this machine lacks, or a
// symbolic link, through which nvcc does not find its toolkit. Only wrap sends such commands here.
#include "repair/compile_evidence.h"
#include "repair/toolchain/absent_compiler.h"
#include "toolchain/nvcc_profile.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

Finding replacing_compiler(Topic topic, const std::string& named, const std::string& installed,
                           const std::string& reason) {
    return {.verdict = Verdict::repair,
            .topic = topic,
            .headline = fmt::format("replaced {} with {}", named, installed),
            .reasons = {reason},
            .plan = {.fixes = {ReplaceCompiler{.program = installed, .absent = named}}},
            .is_in_baseline = true};
}

} // namespace

Findings follow_link_to_nvcc(const CompileEvidence& evidence) {
    static const Regex lacks_own_part(
        "cuda_runtime\\.h|: (command )?not found|cudadevrt|cudart|libdevice|link\\.stub");
    const std::string& link = evidence.compiler;
    if (!evidence.is_nvcc())
        return {};
    const std::string nvcc = nvcc_beside_profile(link, evidence.context.system);
    if (nvcc == link || !lacks_own_part.search(evidence.run.messages))
        return {};
    Finding repair = replacing_compiler(Topic::nvcc_path, link, nvcc,
                                        "nvcc does not find its toolkit through the link " + link);
    repair.lasting =
        Advice{fmt::format("put {} on PATH in place of the link, or name that nvcc", folder_of(nvcc)), true};
    return {repair};
}

Findings replace_vanished_nvcc(const CompileEvidence& evidence) {
    const CompileContext& context = evidence.context;
    const std::string& named = evidence.compiler;
    if (context.system.is_file(named))
        return {};
    if (!evidence.is_nvcc()) {
        const std::string installed = successor_of_compiler(named, context.settings, context.system);
        if (installed.empty())
            return {};
        return {replacing_compiler(Topic::compiler_path, named, installed, "that compiler is not installed")};
    }
    const std::string installed = find_nvcc(context.settings.nvcc);
    if (installed.empty())
        return {};
    const char* reason = contains(named, "/") ? "that toolkit is not installed" : "it is not on PATH";
    return {replacing_compiler(Topic::nvcc_path, named, installed, reason)};
}

} // namespace cudacc
