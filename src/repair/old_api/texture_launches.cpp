// A texture's attributes count at the launch, and one that is changed from C or with memcpy reaches the
// driver only then. So the launches of files without texture_references.h must pass through it too.
#include "finding/executor.h"
#include "link/device_code.h"
#include "repair/explain/wording.h"
#include "repair/link_evidence.h"

namespace cudacc {
namespace {

bool has_texture_header(const Binary& file) {
    return !file.section("cudacc_textures").empty();
}

// The calls by which an object without the header may launch a kernel that reads a reference: any kernel by
// its address or, with -rdc, one of its own that calls into another file.
Strings unwatched_launches(const Binary& file) {
    if (has_texture_header(file))
        return {};
    Strings calls{"cudaLaunchCooperativeKernel", "cudaLaunchCooperativeKernel_ptsz"};
    // Before CUDA 13, the code for <<< >>> has these too.
    const std::vector<CudaVersion> makers = file.makers();
    if (makers.empty() || makers.back().generation >= 13)
        append(calls, {"cudaLaunchKernel", "cudaLaunchKernel_ptsz"});
    if (!relocatable_code_of(file).empty())
        calls.emplace_back("__cudaPopCallConfiguration");
    return filtered(calls, [&](const std::string& call) {
        return std::ranges::any_of(file.object->symbols(), [&](const Symbol& symbol) {
            return !symbol.defined && symbol.name == call;
        });
    });
}

} // namespace

Findings watch_texture_launches(const LinkEvidence& evidence) {
    const LinkModel& link = evidence.link;
    if (!evidence.loading || !has_texture_header(*evidence.loading->files[0]))
        return {};
    AddOptions options{.tool = Tool::linker};
    Strings launchers;
    for (const Binary* file : link.own_objects()) {
        for (const std::string& call : unwatched_launches(*file)) {
            if (is_in(call, link.command.wrapped_symbols))
                continue;
            add_once(options.words, "--wrap=" + call);
            add_once(launchers, name_of(link, *file));
        }
    }
    if (launchers.empty())
        return {};
    return {{.verdict = Verdict::repair,
             .topic = Topic::texture_launches,
             .reasons = {fmt::format("kernels are launched in {}, where a texture's latest attributes "
                                     "would not reach them",
                                     some_of(launchers))},
             .plan = {Phase::link, {options}}}};
}

} // namespace cudacc
