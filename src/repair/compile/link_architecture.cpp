// A device link for an architecture that an object lacks only warns, and leaves its kernels out.
#include "binary/fatbin.h"
#include "repair/compile/evidence.h"
#include "repair/repairs.h"
#include "symbols/binaries.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

std::vector<Fatbin> fatbins_in(const Binary& file, std::string_view section) {
    std::vector<Fatbin> fatbins = read_fatbins(section_of(file.contents.bytes, section));
    for (const Binary* member : file.members())
        append(fatbins, fatbins_in(*member, section));
    return fatbins;
}

// The output of a whole link holds the relocatable code of just the objects that went into it.
std::vector<Fatbin> relocatable_code(const CompileEvidence& evidence) {
    std::vector<Fatbin> fatbins;
    for (const std::string& path :
         evidence.command.links() ? Words{evidence.output} : evidence.command.values(Option::input))
        append(fatbins, fatbins_in(Binary(path), k_relocatable_device_section));
    return fatbins;
}

} // namespace

Findings match_link_architecture(CompileEvidence& evidence) {
    if (evidence.output.empty() || !evidence.is_nvcc())
        return {};
    const std::vector<Fatbin> parts = relocatable_code(evidence);
    if (parts.empty())
        return {};
    std::vector<GpuCode> linked;
    for (const Fatbin& fatbin : fatbins_in(Binary(evidence.output), k_linked_device_section))
        append(linked, fatbin.codes);
    const auto is_left_out = [&](const Fatbin& part) {
        return std::ranges::none_of(linked, [&](const GpuCode& code) { return part.runs_on(code.number); });
    };
    const auto lost = std::ranges::find_if(parts, is_left_out);
    if (linked.empty() || lost == parts.end())
        return {};

    const std::string problem = cat("an object has device code for ", describe(lost->codes),
                                    ", so a device link for ", describe(linked), " leaves its kernels out");
    // The command's own sources will be compiled for whatever we choose.
    std::vector<Fatbin> prebuilt = parts;
    if (evidence.command.has_cuda_source())
        std::erase_if(prebuilt, std::not_fn(is_left_out));
    const std::vector<GpuCode> wanted = common_architectures(prebuilt);
    if (wanted.empty())
        return {{Verdict::warning,
                 "link-architecture",
                 problem,
                 {"the objects share no architecture: compile them all for one -arch"}}};
    Finding finding{.verdict = Verdict::repair,
                    .name = "link-architecture",
                    .headline = "linked the device code for " + describe(wanted),
                    .evidence = {problem},
                    .plan = {.options = gencode_words(wanted)}};
    for (const GpuTarget& target : gpu_targets(evidence.command))
        append(finding.plan.replacements, replacing(target.arguments, {}));
    finding.permanent = "link with " + shell_command(finding.plan.options);
    return {finding};
}

} // namespace cudacc
