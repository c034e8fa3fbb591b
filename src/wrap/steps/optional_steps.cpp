#include "wrap/steps/optional_steps.h"

#include "driver/callers.h"
#include "preload/contract.h"
#include "tables/builds.h"
#include "util/files.h"
#include "util/pattern.h"
#include "wrap/callers.h"
#include "wrap/steps/make_outcome.h"

#include <unistd.h>

namespace cudacc {
namespace {

bool is_launcher(const Ancestor& process) {
    return is_in(process.program, build_tables().launchers);
}

// A subshell has the arguments of its script.
bool is_subshell_of(const Ancestor& child, const Ancestor& parent) {
    return is_script_shell(child) && child.arguments == parent.arguments;
}

// Whether the first of the callers fails when its child does.
StepNeed need_of_child(const Ancestor& child, bool is_absent, std::span<const Ancestor> callers) {
    const Ancestor& caller = callers.front();
    if (is_make(caller))
        return make_may_go_on(caller, child) ? StepNeed::optional : StepNeed::needed;
    if (is_script_shell(caller))
        return need_of_step_in(script_of_first(callers), {child.arguments, is_absent});
    const bool runs_build_tool = is_in("--build", caller.arguments) || is_in("-E", caller.arguments);
    if (caller.program == "ninja" || (caller.program == "cmake" && runs_build_tool))
        return StepNeed::needed;
    if (caller.program.starts_with("python") && python_stops_at_errors(script_of(caller)))
        return StepNeed::needed;
    return StepNeed::unknown;
}

StepNeed need_among(Ancestor child, bool is_absent, std::span<const Ancestor> callers) {
    StepNeed need = StepNeed::needed;
    for (; !callers.empty() && need != StepNeed::optional; callers = callers.subspan(1)) {
        const Ancestor& caller = callers.front();
        if (!is_launcher(caller) && !is_subshell_of(child, caller) && !child.arguments.empty()) {
            need = std::max(need, need_of_child(child, is_absent, callers));
            child = caller;
            is_absent = false;
        }
        child.id = caller.id;
    }
    return need;
}

} // namespace

bool python_stops_at_errors(const std::string& script) {
    static const Regex checked_call("check_call\\(|run\\([^\n]*check *= *True");
    static const Regex other_way(
        "except|suppress|import_module|setup\\(|(system|[Pp]open|call|run|output)\\(");
    static const Regex imports("^[ \t]*(from +([^ ]+) +)?import +([^#]*)");
    // Any other module may run the child itself, or call the script's function and catch its failure.
    const auto is_plain_module = [](const std::string& name) {
        return matches(
            "@(argparse|glob|json|os|pathlib|platform|re|shlex|shutil|subprocess|sys|time|typing)?(.*)",
            split_on_space(name + " .")[0]);
    };
    for (const std::string& line : split(script, "\r\n;")) {
        const std::optional<Strings> found = imports.search(line);
        if (!found)
            continue;
        const std::string& modules = (*found)[2].empty() ? (*found)[3] : (*found)[2];
        if (!std::ranges::all_of(split(modules, ","), is_plain_module))
            return false;
    }
    return checked_call.search(script) && !other_way.search(checked_call.without_matches(script));
}

RunningScript script_of_first(std::span<const Ancestor> processes) {
    const Ancestor& shell = processes.front();
    RunningScript script{script_of(shell), fmt::format("/proc/{}/cwd", shell.id)};
    for (size_t i = 1; i < shell.arguments.size() && shell.arguments[i].starts_with('-'); i++)
        script.stops_at_errors |= matches("-*([a-zE])e*([a-zE])", shell.arguments[i]);
    script.is_outermost = std::ranges::all_of(
        processes, [&](const Ancestor& other) { return is_launcher(other) || is_subshell_of(shell, other); });
    return script;
}

StepNeed need_of_first(std::span<const Ancestor> processes) {
    return need_among(processes.front(), false, processes.subspan(1));
}

StepNeed need_of_this_step() {
    // cudacc OPTION PROGRAM ARGV...
    constexpr size_t own_words = 3;
    const std::optional<std::vector<Ancestor>> callers = callers_up_to_wrap();
    const Strings words = split(read_file("/proc/self/cmdline").value_or(""), std::string(1, '\0'));
    if (!callers || words.size() <= own_words)
        return StepNeed::unknown;
    const Ancestor step{
        .program = "cudacc", .arguments = {words.begin() + own_words, words.end()}, .id = getpid()};
    return need_among(step, words[1] == k_wrapped_absent_option, *callers);
}

bool is_optional_step() {
    return need_of_this_step() != StepNeed::needed;
}

} // namespace cudacc
