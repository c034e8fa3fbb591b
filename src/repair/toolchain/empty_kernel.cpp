// If nvcc cannot compile an empty kernel either, the source is not at fault. Experiments on that kernel find
// the cause, at less than a second each. This also serves a build system's test of the compiler, whose own
// message seldom names a cause.
#include "repair/toolchain/experiment.h"
#include "repair/toolchain/old_toolkit.h"
#include "tables/machine.h"
#include "toolchain/compiler_parts.h"
#include "toolchain/nvcc_profile.h"
#include "toolchain/releases.h"
#include "util/pattern.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

struct EmptyKernel {
    const CompileEvidence& evidence;
    System& system;
    // The failing compile of the empty kernel, and what it printed.
    Experiment experiment;
    std::string messages;
};

Finding broken(std::string headline, Strings advice) {
    return {Verdict::refusal, Topic::broken_toolchain, std::move(headline), std::move(advice)};
}

// follow_link_to_nvcc repairs this, but not in a test of the compiler.
std::optional<Finding> blame_link(const EmptyKernel& kernel) {
    const std::string& nvcc = kernel.evidence.compiler;
    const std::string real = nvcc_beside_profile(nvcc, kernel.system);
    if (real == nvcc || !kernel.experiment.with_compiler(real).passes())
        return std::nullopt;
    return broken(
        fmt::format("nvcc does not find its toolkit through the link {}", nvcc),
        {fmt::format("put {} first on PATH, or name the nvcc there to the build", folder_of(real))});
}

std::optional<Finding> blame_missing_part(const EmptyKernel& kernel) {
    const Toolkit& toolkit = kernel.evidence.toolkit;
    for (const auto& [path, part] : machine_tables().toolkit_parts) {
        const std::string name = replace_all(replace_all(file_name(path), ".", "\\."), "+", "\\+");
        const Regex complaint(
            fmt::format("[/ ]{}(: (command )?not found|: No such file|' file not found)", name));
        if (!complaint.search(kernel.messages) || kernel.system.is_file(in_folder(toolkit.root(), path)))
            continue;
        const CudaVersion release = release_of_nvcc(toolkit.nvcc, kernel.system);
        return broken(fmt::format("the toolkit of {} lacks {}: it has no {}", toolkit.nvcc, part, path),
                      {"to complete it: " + how_to_install_release(toolkit, release)});
    }
    return std::nullopt;
}

std::optional<Finding> blame_cross_compiler(const EmptyKernel& kernel) {
    const std::string compiler = host_compiler_of(kernel.evidence);
    const std::string target(trim(kernel.system.capture({{compiler, "-dumpmachine"}}).out));
    if (!matches("*-@(mingw|windows|cygwin|darwin)*", target))
        return std::nullopt;
    return broken(
        fmt::format("the host compiler {} builds for {}, and this nvcc only for Linux", compiler, target),
        {"build the CUDA code on that system, or switch CUDA off for this cross build"});
}

std::optional<Finding> blame_variable(const EmptyKernel& kernel) {
    for (const std::string& name : machine_tables().compiler_variables)
        if (!kernel.system.variable(name.c_str()).empty() &&
            kernel.experiment.without_variable(name).passes())
            return broken(fmt::format("the variable {} keeps nvcc from compiling even an empty kernel", name),
                          {fmt::format("without it nvcc does: correct it, or run unset {}", name)});
    return std::nullopt;
}

// Bisects for the first argument that makes the compile fail.
std::optional<Argument> first_harmful_argument(const Experiment& failing) {
    std::vector<Argument> suspects = failing.arguments();
    const std::vector<Argument> kept = take_if(suspects, [](const Argument& argument) {
        return is_one_of(argument.option, Option::host_compiler, Option::forward_unknown);
    });
    const auto passes_with_first = [&](size_t count) {
        std::vector<Argument> arguments = kept;
        arguments.insert(arguments.end(), suspects.begin(), suspects.begin() + static_cast<ptrdiff_t>(count));
        return failing.with_arguments(arguments).passes();
    };
    if (suspects.empty() || !passes_with_first(0))
        return std::nullopt;
    size_t passing = 0;
    size_t failed = suspects.size();
    while (failed - passing > 1) {
        const size_t middle = (passing + failed) / 2;
        if (passes_with_first(middle))
            passing = middle;
        else
            failed = middle;
    }
    return suspects[passing];
}

std::optional<Finding> blame_argument(const EmptyKernel& kernel) {
    const std::optional<Argument> harmful = first_harmful_argument(kernel.experiment);
    if (!harmful)
        return std::nullopt;
    // It may only have lacked a later argument, as -code lacks -arch.
    const auto is_other = [&](const Argument& argument) { return argument.words != harmful->words; };
    const bool is_only_one =
        kernel.experiment.with_arguments(filtered(kernel.experiment.arguments(), is_other)).passes();
    if (std::optional<Finding> newer =
            explain_newer_option(*harmful, kernel.experiment, kernel.evidence.compiler, kernel.system)) {
        if (is_only_one)
            newer->reasons.emplace_back("or remove that option from the build");
        return newer;
    }
    if (!is_only_one)
        return std::nullopt;
    Finding finding = broken(
        fmt::format("with {}, this nvcc cannot compile even an empty kernel", shell_command(harmful->words)),
        {"without it nvcc can: correct it, or do not pass it to nvcc"});
    if (const std::optional<InstalledNvcc> other = kernel.experiment.other_nvcc_that_passes())
        finding.reasons.push_back("or " + how_to_switch_to(*other));
    return finding;
}

std::optional<Finding> blame_host_compiler(const EmptyKernel& kernel) {
    const CompileEvidence& evidence = kernel.evidence;
    const std::vector<HostCompiler> others = other_host_compilers(evidence);
    const HostCompiler* sound = find_first(others, [&](const HostCompiler& other) {
        return kernel.experiment.with_host_compiler(other.path).passes();
    });
    if (!sound)
        return std::nullopt;
    const std::string problem = fmt::format(
        "with the host compiler {}, nvcc cannot compile even an empty kernel", host_compiler_of(evidence));
    return Finding{
        Verdict::refusal,
        Topic::host_compiler,
        problem,
        {fmt::format("with {0} it can: pass -ccbin {0}, or set CUDAHOSTCXX for a new CMake build folder",
                     sound->path)}};
}

std::optional<Finding> blame_toolkit(const EmptyKernel& kernel) {
    const std::optional<InstalledNvcc> other = kernel.experiment.other_nvcc_that_passes();
    if (!other)
        return std::nullopt;
    return broken(fmt::format("{} cannot compile even an empty kernel here", kernel.evidence.compiler),
                  {how_to_switch_to(*other)});
}

} // namespace

Findings explain_failing_toolchain(const CompileEvidence& evidence) {
    if (!evidence.is_nvcc() || (!evidence.errors.empty() && is_in_users_code(evidence.errors[0], evidence)))
        return {};
    const std::optional<Experiment> failed = experiment_for(evidence);
    if (!failed)
        return {};
    const Experiment empty = failed->on_empty_source();
    const Captured run = empty.run();
    if (run.status.ok())
        return {};
    const EmptyKernel kernel{evidence, evidence.context.system, empty, run.err};
    // The smallest change comes first.
    for (const auto blame : {blame_link, blame_missing_part, blame_cross_compiler, blame_variable,
                             blame_argument, blame_host_compiler, blame_toolkit})
        if (const std::optional<Finding> finding = blame(kernel))
            return {*finding};
    return {};
}

} // namespace cudacc
