// nvcc rejects a host compiler that is newer than it knows. Overriding that check may miscompile,
// so we look for one that it accepts.
#include "toolchain/host_compiler.h"
#include "repair/compile_evidence.h"
#include "repair/toolchain/absent_compiler.h"
#include "toolchain/programs.h"
#include "util/paths.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// gcc, g++-4.4, or a folder such as /opt/gcc-4.4, /opt/gcc/4.9.3/bin or that of a Red Hat toolset.
bool is_plain_gcc(const std::string& named) {
    static const Regex program("^(gcc|g\\+\\+|cc|c\\+\\+)-?[0-9.]*$");
    static const Regex folder("(^|/)(gcc[-/]?[0-9.]+(/+bin)?|(dev|gcc-)toolset-[0-9]+/root/usr/bin)/*$");
    return (program.search(file_name(named)) || folder.search(named)) && !may_be_for_other_target(named);
}

// -ccbin names a compiler that is not installed. For a gcc the option is dropped, and a clang or an mpicxx is
// replaced with this machine's. A cross compiler has no replacement.
Findings replace_vanished_host_compiler(const CompileEvidence& evidence, const std::string& named) {
    const CompileContext& context = evidence.context;
    if (named.empty() || context.system.is_folder(named) || !find_program(named).empty() ||
        named != evidence.command.value(Option::host_compiler) ||
        named == preferred_host_compiler(context.settings.host_compiler))
        return {};
    Finding repair{.verdict = Verdict::repair,
                   .topic = Topic::host_compiler,
                   .reasons = {"that compiler is not installed"},
                   .errors = evidence.all_errors(),
                   .is_in_baseline = true};
    const std::vector<Argument> arguments =
        filtered(evidence.command.arguments,
                 [](const Argument& argument) { return argument.option == Option::host_compiler; });
    if (is_plain_gcc(named)) {
        repair.plan.fixes = removing(arguments);
        return {repair};
    }
    const std::string successor = successor_of_compiler(named, context.settings, context.system);
    if (successor.empty() || is_nvcc(named))
        return {};
    repair.topic = Topic::compiler_path;
    Strings words = arguments.back().words;
    words.back() = replace_all(words.back(), named, shortest_name(successor));
    repair.plan.add(ReplaceArgument{Option::host_compiler, named, words, arguments.back().words});
    return {repair};
}

std::string describe_problem(const std::string& chosen, bool is_missing) {
    std::string compiler = "the default host compiler";
    if (!chosen.empty())
        compiler = "the host compiler " + chosen;
    if (is_missing)
        return "nvcc cannot run " + compiler;
    return "nvcc does not accept " + compiler;
}

} // namespace

Findings choose_host_compiler(const CompileEvidence& evidence) {
    // Debian's and Ubuntu's toolkit has scripts named gcc and g++, which come first on nvcc's own PATH.
    const bool is_behind_script = contains(evidence.run.messages, "No supported gcc/g++ host compiler found");
    // nvcc says the same when a compiler that exists dislikes an option.
    const bool is_missing =
        is_behind_script || (evidence.error_with("Failed to preprocess host compiler properties") &&
                             contains(evidence.run.messages, "No such file or directory"));
    const Diagnostic* rejection = evidence.error_with("-- unsupported");
    if (!evidence.is_nvcc() || !(is_missing || (rejection && rejection->file.ends_with("host_config.h"))))
        return {};
    const std::string named = host_compiler_in(evidence.command);
    if (is_missing) {
        Findings replaced = replace_vanished_host_compiler(evidence, named);
        if (!replaced.empty())
            return replaced;
    }
    const std::string chosen = named.empty() ? preferred_host_compiler("") : named;

    Strings accepted;
    for (const HostCompiler& compiler : survey_host_compilers(evidence.toolkit, "", evidence.context.system))
        if (compiler.accepted)
            accepted.push_back(is_behind_script ? compiler.path : shortest_name(compiler.path));
    const std::string problem = describe_problem(chosen, is_missing);
    if (!accepted.empty() && chosen.empty())
        return {{.verdict = Verdict::repair,
                 .topic = Topic::host_compiler,
                 .reasons = {problem},
                 .plan = {.fixes = {AddOptions{{"-ccbin", accepted[0]}}}},
                 .is_in_baseline = is_missing}};
    std::string advice =
        "nvcc accepts none of the installed compilers: install an older g++, and name it with -ccbin";
    if (!accepted.empty())
        advice = fmt::format("with -ccbin, it would accept {}", some_of(accepted, 6));
    return {{Verdict::refusal, Topic::host_compiler, problem, {advice}}};
}

} // namespace cudacc
