#include "repair/device_code/relocating.h"

#include "command/architectures.h"
#include "repair/old_api/old_code.h"
#include "repair/warp/exchanges.h"
#include "settings/installation.h"
#include "tables/drift.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

Fixes rdc_options(Mark mark) {
    Fixes fixes{AddOptions{{"-rdc=true"}}};
    if (mark == Mark::added)
        fixes.emplace_back(ForceHeader{Header::shipped("added_rdc.h")});
    return fixes;
}

// Before CUDA 13, an architecture before sm_70 gives lockstep without any repair, and so does the default.
bool is_compiled_for_lockstep(const Origin& origin, const Toolkit& toolkit, System& system) {
    if (!origin.compilation.launcher.empty() || is_in(row_of(Topic::warp_lockstep).name, origin.repairs))
        return true;
    const std::vector<GpuTarget> targets = gpu_targets(origin.compilation.command());
    if (targets.empty())
        return std::ranges::any_of(toolkit.architectures(system), runs_in_lockstep);
    return std::ranges::any_of(
        targets, [&](const GpuTarget& target) { return runs_in_lockstep(target.source.number); });
}

// One for each architecture, or none if the compile fails. -ptx would reject several architectures.
Strings relocatable_ptx(const Origin& origin, System& system, const std::string& folder) {
    system.make_private_folder(folder);
    const Process process = origin.compilation.process_for_object(
        folder + "/trial.o", {"-rdc=true", "-w", "--keep", "--keep-dir", folder});
    Strings texts;
    if (!system.capture(process).status.ok())
        return texts;
    for (const std::string& name : system.list_folder(folder))
        if (name.ends_with(".ptx"))
            texts.emplace_back(system.read_or_empty(in_folder(folder, name)).bytes);
    return texts;
}

bool takes_part_in_call(const std::string& ptx, const Strings& called_from_outside) {
    const Regex call("(^|[[:space:]{;])call(\\.uni)?([[:space:]]|$)");
    for (const std::string& line : split(ptx, "\n")) {
        const auto is_defined_here = [&](const std::string& name) { return contains(line, name + "("); };
        if (contains(line, ".func") && std::ranges::any_of(called_from_outside, is_defined_here))
            return true;
        if (contains(line, "call") && call.search(line))
            return true;
    }
    return false;
}

} // namespace

AddOptions defining_mark(std::string_view mark) {
    return {{fmt::format("--defsym={}=cudacc_link_is_checked", mark)}, Tool::linker};
}

Finding add_marked_rdc(const Strings& sources, const std::string& reason) {
    return {.verdict = Verdict::repair,
            .topic = Topic::relocatable_device_code,
            .headline = "added -rdc=true",
            .reasons = {reason},
            .lasting = CompileWith{sources, rdc_options(Mark::omitted)},
            .plan = {.fixes = rdc_options(Mark::added)}};
}

std::optional<std::string> obstacle_to_relocating(const Binary& object, const Origins& origins,
                                                  Binaries& binaries) {
    const Origin* origin = origins.of(object);
    if (origin && origin->compilation.dialect != Dialect::nvcc)
        return "it was not compiled by nvcc";
    return obstacle_to_recompiling(object, origins, binaries);
}

Finding relocate_objects(const std::vector<const Binary*>& objects, Mark mark, const Origins& origins,
                         const ArchiveMentions& mentions, GeneratedFiles& files) {
    Finding finding =
        recompile(Topic::relocatable_device_code, objects, rdc_options(mark), origins, mentions, files);
    // The mark belongs in no build file.
    auto& lasting = std::get<CompileWith>(finding.lasting);
    lasting.fixes = rdc_options(Mark::omitted);
    finding.headline =
        fmt::format("compiled {} again with -rdc=true, for this link only", some_of(lasting.sources));
    return finding;
}

std::optional<std::string> lockstep_assumption(const std::vector<const Binary*>& objects,
                                               const Strings& called_from_outside, const Origins& origins,
                                               System& system, GeneratedFiles& files) {
    const auto has_call = [&](const std::string& ptx) {
        return takes_part_in_call(ptx, called_from_outside) && evidently_needs_lockstep(read_ptx(ptx));
    };
    for (const Binary* object : objects) {
        const Origin& origin = *origins.of(*object);
        if (!is_compiled_for_lockstep(origin, origins.toolkit(), system))
            continue;
        const Strings texts = relocatable_ptx(origin, system, files.name("lockstep", ".kept"));
        if (texts.empty() || std::ranges::any_of(texts, has_call))
            return fmt::format("in {}, {}", origin.source(), k_relocatable_lockstep_assumption);
    }
    return std::nullopt;
}

} // namespace cudacc
