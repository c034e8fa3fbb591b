// Code from one major version of CUDA must not get the libraries of another. link/toolkit_choice.h finds the
// right toolkit; this pass refuses when there is none, so that later passes add no library.
#include "link/toolkit_choice.h"
#include "repair/explain/wording.h"
#include "repair/toolchain/runtime_structs.h"
#include "util/paths.h"

namespace cudacc {
namespace {

bool needs_toolkit(const Need* need) {
    // The removed fields of cudaDeviceProp are filled by a wrapper of the runtime's call.
    if (need->name.text.starts_with("__real_cuda"))
        return true;
    const std::vector<const Family*> families = families_for_symbol(need->name.text);
    return need->from_object && !families.empty() && families[0]->is_tied_to_release();
}

bool misses_toolkit_library(const UnusableInput& input) {
    const Family* family = family_of_library(input.item.name);
    return family && family->is_tied_to_release();
}

bool names_runtime(const LinkItem& item) {
    const std::string name = item.kind == Option::library ? item.name : library_name_of(item.name);
    return is_one_of(name, "cudart", "cudart_static");
}

// The major version of the runtime that the command names, or 0.
int version_of_linked_runtime(const LinkModel& link) {
    const LinkItem* item = find_first(link.command.items, names_runtime);
    if (!item)
        return 0;
    const Binary* runtime = link.search.find(*item);
    if (!runtime)
        return 0;
    return runtime_version_in(folder_of(link.system().real_path(runtime->path)));
}

// Reads only the output, as a sound link must cost little.
bool output_is_mixed(const LinkEvidence& evidence) {
    if (!evidence.loading)
        return false;
    const std::vector<CudaVersion> makers = evidence.loading->files[0]->makers();
    if (makers.size() != 1)
        return makers.size() > 1;
    return !is_one_of(version_of_linked_runtime(evidence.link), 0, makers[0].generation);
}

Finding describe_mismatch(const LinkEvidence& evidence, const std::vector<CompiledWith>& releases,
                          int other_runtime) {
    const LinkModel& link = evidence.link;
    const int wanted = releases[0].release.generation;
    Finding finding{verdict_on_fault(evidence.last_link), Topic::toolkit_mismatch};
    for (const auto& [object, release] : releases)
        finding.reasons.push_back(
            fmt::format("{} was compiled with CUDA {}", name_of(link, *object), release.text()));
    if (releases.size() > 1) {
        finding.headline =
            "the objects come from different major versions of CUDA, and no single runtime fits them all";
        finding.reasons.emplace_back("compile them all again with one toolkit, and link with that");
    } else if (other_runtime) {
        const Toolkit fitting = Toolkit::for_release(releases[0].release);
        finding.headline =
            fmt::format("code from CUDA {} is linked with the runtime of CUDA {}", wanted, other_runtime);
        if (fitting.is_installed())
            finding.reasons.push_back(
                fmt::format("link with -L{} in front, or compile it again", fitting.library_folders[0]));
        else
            finding.reasons.push_back(fmt::format("compile it again, or link with CUDA {}", wanted));
    } else {
        finding.headline =
            fmt::format("the objects need the libraries of CUDA {}, which is not installed", wanted);
        finding.reasons.emplace_back(
            "those of another major version would not fit: compile them again, or name "
            "that toolkit with -L or CUDACC_NVCC");
    }
    return finding;
}

Findings refuse_other_releases(const LinkEvidence& evidence) {
    const LinkModel& link = evidence.link;
    const Needs needs = filtered(evidence.needs, needs_toolkit);
    const bool lacks_libraries =
        !needs.empty() ||
        (!evidence.linked() && std::ranges::any_of(link.resolution().unusable, misses_toolkit_library));
    if (!lacks_libraries && !output_is_mixed(evidence))
        return {};
    std::vector<CompiledWith> releases = releases_in(link);
    // nvcc has just made the object of the device link, so it says nothing about the user's objects.
    std::erase_if(releases, [&](const CompiledWith& made) {
        return link.call.dialect == Dialect::nvcc && made.object->path.ends_with("_dlink.o");
    });
    if (releases.empty())
        return {};
    const int wanted = releases[0].release.generation;
    const int linked = version_of_linked_runtime(link);
    const int other_runtime = linked == wanted ? 0 : linked;
    // Libraries in the user's own -L folders need no toolkit around them.
    const auto is_unmet = [&](const Need* need) {
        return !link.families.find(need->name, Linkage::prefer_shared).file;
    };
    const bool is_gone = lacks_libraries && !linked && !link.toolkit.is_installed() &&
                         (needs.empty() || std::ranges::any_of(needs, is_unmet));
    if (releases.size() == 1 && !other_runtime && !is_gone)
        return {};
    Finding finding = describe_mismatch(evidence, releases, other_runtime);
    finding.symbols = symbols_of(needs);
    return {finding};
}

} // namespace

Findings refuse_other_toolkits(const LinkEvidence& evidence) {
    Findings findings = refuse_other_releases(evidence);
    if (!findings.empty() || evidence.linked() || evidence.needs.empty())
        return findings;
    // The link has failed. If a later pass repaired it, cudacc would have made the broken program.
    if (const std::optional<std::string> sign = sign_of_older_struct(evidence.link))
        findings.push_back(
            {.verdict = Verdict::refusal,
             .topic = Topic::toolkit_mismatch,
             .headline = "an object's cudaDeviceProp or cudaPointerAttributes differs from this toolkit's",
             .reasons = {*sign, "compile it again, or link with the toolkit that compiled it"},
             .symbols = symbols_of(evidence.needs)});
    return findings;
}

} // namespace cudacc
