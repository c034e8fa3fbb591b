// An architecture that the toolkit has retired is dropped if the others still serve every GPU that
// it would have. Otherwise the oldest supported one takes its place, whose PTX runs on all the
// later ones. The choice depends on the options alone, so every file of a build gets the same.
#include "command/architectures.h"
#include "config/knowledge.h"
#include "repair/compile/evidence.h"
#include "repair/repairs.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

class Retargeting {
public:
    explicit Retargeting(std::vector<int> supported) : m_supported(std::move(supported)) {}

    bool is_supported(const GpuCode& code) const {
        return code.number == 0 || is_in(code.number, m_supported);
    }

    // What remains of a target: its supported codes, compiled from a supported source.
    GpuTarget remainder(GpuTarget target) const {
        std::erase_if(target.codes, [this](const GpuCode& code) { return !is_supported(code); });
        if (!is_supported(target.source))
            target.source = oldest();
        return target;
    }

    bool serves_as_many(const std::vector<GpuTarget>& now, const std::vector<GpuTarget>& before) const {
        const auto serves = [](const std::vector<GpuTarget>& targets, int gpu) {
            return std::ranges::any_of(targets, [gpu](const GpuTarget& target) {
                return std::ranges::any_of(target.codes,
                                           [gpu](const GpuCode& code) { return code.runs_on(gpu); });
            });
        };
        return std::ranges::any_of(now, [](const GpuTarget& target) { return !target.codes.empty(); }) &&
               std::ranges::all_of(m_supported,
                                   [&](int gpu) { return serves(now, gpu) || !serves(before, gpu); });
    }

    GpuCode oldest() const { return {m_supported.front(), "", true}; }

    std::string range() const {
        return cat("this toolkit supports sm_", m_supported.front(), " to sm_", m_supported.back());
    }

private:
    std::vector<int> m_supported;
};

std::vector<GpuCode> unsupported_codes(const GpuTarget& target, const Retargeting& toolkit) {
    std::vector<GpuCode> codes = target.codes;
    add_once(codes, target.source);
    std::erase_if(codes, [&](const GpuCode& code) { return toolkit.is_supported(code); });
    return codes;
}

Finding retarget(const std::vector<GpuTarget>& targets, const Retargeting& toolkit, int oldest_named) {
    std::vector<GpuTarget> remainders;
    std::vector<Argument> removed;
    Words added;
    for (const GpuTarget& target : targets) {
        remainders.push_back(toolkit.remainder(target));
        if (unsupported_codes(target, toolkit).empty())
            continue;
        append(removed, target.arguments);
        if (!remainders.back().codes.empty())
            append(added, remainders.back().words());
    }
    if (!toolkit.serves_as_many(remainders, targets)) {
        const GpuCode ptx = toolkit.oldest();
        const GpuCode machine_code{ptx.number};
        const auto has_it = [&](const GpuTarget& target) { return is_in(machine_code, target.codes); };
        GpuTarget universal{ptx, {machine_code, ptx}};
        if (std::ranges::any_of(remainders, has_it))
            universal.codes = {ptx};
        const bool stands_alone =
            std::ranges::all_of(remainders, [](const GpuTarget& target) { return target.codes.empty(); });
        append(added, stands_alone ? Words{"-arch=" + machine_code.name()} : universal.words());
    }

    Finding finding{Verdict::repair, "architecture"};
    finding.plan.replacements = replacing(removed, {});
    finding.plan.options = added;
    if (added.empty()) {
        finding.headline = "dropped " + as_typed(removed);
        finding.evidence = {toolkit.range() + ", and the other architectures serve the same GPUs"};
        finding.permanent = "remove it from the build file";
        return finding;
    }
    finding.headline = cat("replaced ", as_typed(removed), " with ", shell_command(added));
    finding.evidence = {toolkit.range()};
    finding.permanent = cat("write ", shell_command(added), " in its place");
    if (oldest_named < drift_tables().lockstep_ends)
        finding.assumption =
            cat("the code does not count on a warp's threads running in lockstep, as they did before sm_",
                drift_tables().lockstep_ends, "; where they share memory, it needs __syncwarp()");
    return finding;
}

} // namespace

Findings retarget_architectures(CompileEvidence& evidence) {
    if (!evidence.is_nvcc() ||
        !(evidence.error_with("Unsupported gpu architecture") || evidence.error_with("for option 'gpu-") ||
          evidence.error_with("for option 'generate-code")))
        return {};
    const std::vector<int> supported = evidence.toolkit.architectures();
    if (supported.empty())
        return {};
    const Retargeting toolkit(supported);
    const std::vector<GpuTarget> targets = gpu_targets(evidence.command);
    std::vector<int> retired;
    for (const GpuTarget& target : targets) {
        for (const GpuCode& code : unsupported_codes(target, toolkit)) {
            if (code.number > supported.front() || !code.suffix.empty() ||
                !is_in(code.number, drift_tables().retired_architectures))
                return {{Verdict::refusal,
                         "architecture",
                         cat(code.name(), " is unknown, or too new for this toolkit"),
                         {cat(toolkit.range(), "; nvcc --list-gpu-code lists them")}}};
            retired.push_back(code.number);
        }
    }
    if (retired.empty())
        return {};
    return {retarget(targets, toolkit, std::ranges::min(retired))};
}

} // namespace cudacc
