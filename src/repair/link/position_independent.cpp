// An object that was not compiled with -fPIC cannot go into a shared library.
#include "command/translation.h"
#include "repair/link/evidence.h"
#include "repair/repairs.h"
#include "util/files.h"

namespace cudacc {

Findings compile_position_independent(LinkEvidence& evidence) {
    // Every linker names the flag, in every language. The objects tell which of them are at fault.
    const std::string& messages = evidence.state.messages;
    if (evidence.state.linked || !(contains(messages, "-fPIC") || contains(messages, "-fPIE")))
        return {};
    Words sources;
    Words prebuilt;
    for (const Binary* file : evidence.resolution().objects) {
        const auto is_fixed = [&](const Reference& reference) {
            return reference.needs_fixed_address ||
                   (reference.needs_fixed_distance && evidence.command.shared);
        };
        if (std::ranges::any_of(file->object->references(), is_fixed))
            (evidence.source_of(*file).empty() ? prebuilt : sources).push_back(evidence.name_of(*file));
    }
    const auto repair = [&](const std::string& option, const std::string& reason) {
        return Findings{{.verdict = Verdict::repair,
                         .name = "position-independent",
                         .headline = "added " + join(for_host_compiler(evidence.call.dialect, {option})),
                         .evidence = {reason},
                         .plan = {.host_options = {option}}}};
    };
    if (sources.empty() && prebuilt.empty())
        return {};
    if (prebuilt.empty())
        return repair("-fPIC", cat("the code of ", some_of(sources), " must be position-independent"));
    if (!evidence.command.shared)
        return repair("-no-pie",
                      cat(some_of(prebuilt),
                          " cannot go into a position-independent program, which is now the default"));
    return {{Verdict::refusal,
             "position-independent",
             cat(some_of(prebuilt, 8), " cannot go into a shared library"),
             {"compile again with -fPIC (for nvcc, -Xcompiler -fPIC)"}}};
}

} // namespace cudacc
