// Objects compiled with -dc need a device link, which only nvcc does by itself. Without one, each
// lacks a function named __cudaRegisterLinkedBinary_*.
#include "binary/fatbin.h"
#include "repair/link/evidence.h"
#include "repair/repairs.h"
#include "toolchain/programs.h"
#include "util/files.h"

namespace cudacc {
namespace {

constexpr std::string_view k_registration = "__cudaRegisterLinkedBinary_";

std::vector<Fatbin> relocatable_code(const Binary& file) {
    return read_fatbins(section_of(file.contents.bytes, k_relocatable_device_section));
}

// The host link may take no member of an archive that only device code needs.
bool has_unlinked_device_code(const Binary& archive, LinkEvidence& evidence) {
    bool has_code = false;
    for (const Binary* member : archive.members()) {
        if (relocatable_code(*member).empty())
            continue;
        if (is_in(member, evidence.resolution().objects))
            return false;
        has_code = true;
    }
    return has_code;
}

Words link_command(const LinkEvidence& evidence, const std::vector<Fatbin>& fatbins,
                   const std::vector<GpuCode>& architectures) {
    Words command{shortest_name(evidence.toolkit.nvcc), "-dlink"};
    append(command, gencode_words(architectures));
    if (std::ranges::any_of(fatbins, &Fatbin::needs_lto))
        command.emplace_back("-dlto");
    if (!evidence.call.host_compiler.empty())
        append(command, {"-ccbin", evidence.call.host_compiler});
    if (evidence.command.shared)
        append(command, {"-Xcompiler", "-fPIC"});
    return command;
}

} // namespace

Findings add_device_link(LinkEvidence& evidence) {
    Words inputs;
    Words holdings;
    std::vector<Fatbin> fatbins;
    for (const Need* need : evidence.needs()) {
        if (!need->name.text.starts_with(k_registration) || !need->from_object)
            continue;
        evidence.settle(*need);
        const Binary& user = *need->users[0];
        add_once(inputs, user.path);
        for (const Fatbin& fatbin : relocatable_code(user)) {
            fatbins.push_back(fatbin);
            holdings.push_back(
                cat(evidence.name_of(user), " has relocatable device code for ", describe(fatbin.codes)));
        }
    }
    if (inputs.empty())
        return {};
    for (const NamedLibrary& library : evidence.resolution().libraries)
        if (library.file->archive && library_name_of(library.file->path) != "cudadevrt" &&
            evidence.is_users_own(*library.file) && has_unlinked_device_code(*library.file, evidence))
            add_once(inputs, library.file->path);

    const std::vector<GpuCode> architectures = common_architectures(fatbins);
    const Verdict failure = evidence.state.verdict_on_fault();
    if (evidence.toolkit.nvcc.empty())
        return {{failure, "device-link",
                 "the objects need a device link (nvcc -dlink), and no nvcc is installed",
                 shortened(holdings, 3)}};
    if (architectures.empty())
        return {{failure, "device-link",
                 "no device link is possible: compile these files again for one -arch", shortened(holdings)}};

    const std::string object = evidence.generated_file("dlink", ".o");
    Step step{link_command(evidence, fatbins, architectures)};
    append(step.command, inputs);
    append(step.command, {"-o", object});
    return {{.verdict = Verdict::repair,
             .name = "device-link",
             .headline = cat("added a device link (nvcc -dlink) for ", describe(architectures)),
             .evidence = shortened(holdings, 3),
             .plan = {.steps = {step}, .objects = {object}}}};
}

} // namespace cudacc
