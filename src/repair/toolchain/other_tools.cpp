// A sound source may have been written for another standard, toolkit or host compiler, and its errors then
// look like any mistake. A compile with the other one tells them apart. That costs as much as the compile
// itself, so each is tried only for errors that suggest it.
#include "command/standards.h"
#include "repair/proof/preprocessing.h"
#include "repair/toolchain/experiment.h"
#include "toolchain/releases.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// A mistake of the user's often shows inside a library's template.
bool is_about_instantiation(const CompileEvidence& evidence) {
    return Regex("instantiation of|required from").search(evidence.run.messages).has_value();
}

std::optional<Finding> try_later_standards(const CompileEvidence& evidence, const Experiment& failed) {
    static const Regex sign("C\\+\\+ ?[12][0-9]|c\\+\\+[12][0-9]|'std'|std::|qualified name is not allowed|"
                            "explicit type is missing|not a template|constexpr|consteval|concept|requires");
    const auto is_sign = [](const Diagnostic& error) {
        return sign.search(error.message + error.notes).has_value();
    };
    if (std::ranges::none_of(evidence.errors, is_sign))
        return std::nullopt;
    const std::optional<Standard> named = Standard::named_in(evidence.command);
    const bool has_extensions = !evidence.is_nvcc() && (!named || named->has_extensions);
    const int in_force = standard_in_force(evidence.compilations.all[0], evidence.context);
    for (const int year : {2017, 2020}) {
        if (in_force >= year)
            continue;
        const std::string option = "-std=" + Standard{year, has_extensions}.name();
        if (!failed.without(Option::standard).with_options({option}).mends(failed))
            continue;
        return Finding{Verdict::refusal,
                       Topic::language_standard,
                       fmt::format("{} needs C++{}", evidence.errors[0].place(), year % 100),
                       {fmt::format("the source compiles with {}: give that standard to every source of the "
                                    "program, in place of any earlier one",
                                    option)}};
    }
    return std::nullopt;
}

// The user wants -Werror for the project's code, but cannot edit the toolkit's headers or nvcc's output.
std::optional<Finding> try_without_werror(const CompileEvidence& evidence, const Experiment& failed) {
    static const Regex promoted("\\[-Werror(=|,-W)([-+a-z0-9]+)=?]$");
    Strings options;
    for (const Diagnostic& error : evidence.errors) {
        const std::optional<Strings> groups = promoted.search(error.message);
        if (!groups || is_in_users_code(error, evidence))
            return std::nullopt;
        add_once(options, "-Wno-error=" + groups->back());
    }
    if (evidence.is_nvcc())
        options = {"-Xcompiler", join(options, ",")};
    if (!failed.with_options(options).mends(failed))
        return std::nullopt;
    return Finding{
        Verdict::refusal,
        Topic::needs_edit,
        fmt::format("-Werror stops at a warning in {}, which is not the project's", evidence.errors[0].file),
        {fmt::format("the source compiles with {}", join(options))}};
}

bool may_be_of_other_release(const CompileEvidence& evidence, const Diagnostic& error) {
    static const Regex name("^(cu|CU|nv|NV|npp|NPP|__|cub::|thrust::|cooperative_groups::)");
    if (name.search(error.qualified_name()) || name.search(error.missing_header) ||
        matches("@(cub|thrust|cooperative_groups)/*", error.missing_header) ||
        error.message.starts_with("#error"))
        return true;
    return !error.file.empty() && !evidence.is_project_file(error.file) && !is_about_instantiation(evidence);
}

std::optional<Finding> try_other_toolkits(const CompileEvidence& evidence, const Experiment& failed) {
    const Diagnostic& error = evidence.errors[0];
    if (!evidence.is_nvcc() || !may_be_of_other_release(evidence, error))
        return std::nullopt;
    const std::optional<InstalledNvcc> other = failed.other_nvcc_that_passes();
    if (!other || failed.passes())
        return std::nullopt;
    const CudaVersion own = release_of_nvcc(evidence.compiler, evidence.context.system);
    const Topic topic = own < other->release ? Topic::toolkit_too_old : Topic::needs_edit;
    return Finding{Verdict::refusal,
                   topic,
                   fmt::format("{} compiles with CUDA {}, and {} is of CUDA {}", error.place(),
                               other->release.text(), evidence.compiler, own.text()),
                   {how_to_switch_to(*other)}};
}

bool may_be_of_other_host_compiler(const CompileEvidence& evidence, const Diagnostic& error) {
    static const Regex demand("^#error.*(GCC|gcc|g\\+\\+|GNU|[Cc]lang|[Cc]ompiler)");
    if (!error.missing_header.empty())
        return matches("?(experimental/)+([a-z_])", error.missing_header);
    if (demand.search(error.message))
        return true;
    // A compiler can read its own headers. nvcc may not.
    return evidence.is_nvcc() && matches("*/@(include/c++|lib/gcc|lib/clang|bits)/*", error.file) &&
           !is_about_instantiation(evidence);
}

// Another compiler may pass where a cross compiler or MPI's wrapper fails, but cannot do their job.
bool may_replace_compiler(const std::string& own, const std::string& other, System& system) {
    const auto processor_of = [&](const std::string& compiler) {
        const std::string target = system.capture({{compiler, "-dumpmachine"}}).out;
        return contains(target, "-linux") ? target.substr(0, target.find('-')) : target;
    };
    return !file_name(own).starts_with("mpi") && processor_of(own) == processor_of(other);
}

std::optional<Finding> try_other_host_compilers(const CompileEvidence& evidence, const Experiment& failed) {
    const Diagnostic& error = evidence.errors[0];
    if (!may_be_of_other_host_compiler(evidence, error))
        return std::nullopt;
    const std::string own = host_compiler_of(evidence);
    for (const HostCompiler& other : other_host_compilers(evidence)) {
        const Experiment changed =
            evidence.is_nvcc() ? failed.with_host_compiler(other.path) : failed.with_compiler(other.path);
        if (!may_replace_compiler(own, other.path, evidence.context.system) || !changed.mends(failed))
            continue;
        std::string step = "name that to the build as CXX; CMake needs a new build folder";
        if (evidence.is_nvcc())
            step = fmt::format("pass -ccbin {}, or set CUDAHOSTCXX for a new CMake build folder", other.path);
        return Finding{Verdict::refusal,
                       Topic::host_compiler,
                       fmt::format("{} does not compile with the host compiler {}", error.place(), own),
                       {fmt::format("with {} it does: {}", other.path, step)}};
    }
    return std::nullopt;
}

} // namespace

Findings explain_by_other_tools(const CompileEvidence& evidence) {
    if (evidence.errors.empty() || evidence.errors[0].file.empty() || evidence.compilations.all.size() != 1 ||
        evidence.compilations.all[0].kind() == InputKind::c)
        return {};
    const std::optional<Experiment> failed = experiment_for(evidence);
    if (!failed)
        return {};
    for (const auto attempt :
         {try_without_werror, try_later_standards, try_other_toolkits, try_other_host_compilers})
        if (const std::optional<Finding> finding = attempt(evidence, *failed))
            return {*finding};
    return {};
}

} // namespace cudacc
