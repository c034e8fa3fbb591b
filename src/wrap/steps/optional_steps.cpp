#include "wrap/steps/optional_steps.h"

#include "driver/callers.h"
#include "preload/contract.h"
#include "util/environment.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/system.h"
#include "wrap/recording.h"

#include <unistd.h>

namespace cudacc {
namespace {

// These commands start no compiler, so it does not matter whether make ignores them.
bool may_build(const std::string& command) {
    static const Regex harmless(
        "^[-@+!({ \t]*(/[a-z/]*/)?(\\[\\[?|test|cat|cd|chmod|command -v|cp|del|echo|find|"
        "git|grep|hash|ln|ls|mkdir|mv|printf|rm|rmdir|touch|true|type|which|"
        "\\$[({](RM|MKDIR)[A-Z_]*[)}])([ \t]|$)");
    return !trim(command).empty() && !harmless.search(command);
}

// It runs one command, and ends as that does. `wrapper` and `intercept` are bear's.
bool is_launcher(const std::string& program) {
    return is_one_of(program, "bear", "env", "flock", "intercept", "ionice", "nice", "nohup", "stdbuf",
                     "taskset", "time", "timeout", "wrapper");
}

// Then the process that make has started no longer has the words of the recipe.
bool may_become_other_program(const Strings& words, const std::string& folder) {
    static const Regex replaces_itself("(^|[ \t\n;&|])exec +[^0-9<>&]");
    constexpr size_t largest_script = 64 << 10;
    return std::ranges::any_of(words, [&](const std::string& word) {
        if (!word.ends_with(".sh") && (word != words[0] || !word.starts_with("./")))
            return false;
        const Contents script = System::real().read_or_empty(in_folder(folder, word));
        return script.bytes.size() < largest_script && replaces_itself.search(std::string(script.bytes));
    });
}

// Each word that is written out must be in the command. A variable may stand for anything.
bool recipe_may_run(const std::string& recipe, const std::string& command, const std::string& folder) {
    static const Regex unwritten("[^ \t]*\\$[({][^)}]*[)}][^ \t]*|[0-9]?[<>].*|[ \t]#.*");
    const auto fits = [&](const std::string& word) {
        return !matches("+([-+=./A-Za-z_0-9])", word) || contains(word, "=") || contains(command, word);
    };
    const auto may_be_command = [&](const std::string& statement) {
        Strings words = split_on_space(unwritten.without_matches(statement));
        if (may_become_other_program(words, folder))
            return may_build(statement);
        // A launcher's own words cannot be told from those of its command, but for the last.
        const auto starts_next = [](const std::string& word) {
            return is_launcher(file_name(word)) || is_one_of(file_name(word), "bash", "exec", "sh");
        };
        if (std::ranges::any_of(words, starts_next))
            words = {words.back()};
        // A shell may have replaced itself with any statement.
        const bool is_compound = matches("*@(for|if|while) *", statement);
        return may_build(statement) && (is_compound || std::ranges::all_of(words, fits));
    };
    return std::ranges::any_of(split(recipe, "&|;"), may_be_command);
}

// With those that it includes. A folder in a variable is mostly this one, or one above it.
std::string text_of_makefile(const std::string& folder, const std::string& name, int depth = 0) {
    constexpr int deepest_include = 4;
    static const Regex include("^ *[-s]?include +(.*)");
    static const Regex folder_in_variable("^\\$.*[)}]/*");
    const std::string own = read_file(in_folder(folder, name)).value_or("");
    std::string text = own;
    for (const std::string& line : split(own, "\r\n")) {
        const std::optional<Strings> found = include.search(line);
        if (!found || depth == deepest_include)
            continue;
        for (const std::string& included : split_on_space((*found)[1])) {
            const std::string rest = folder_in_variable.without_matches(included);
            Strings guesses{rest};
            if (rest != included)
                append(guesses, {"../" + rest, "../../" + rest, "../../../" + rest});
            for (const std::string& guess : guesses)
                text += "\n" + text_of_makefile(folder, guess, depth + 1);
        }
    }
    return text;
}

bool ignores_all_errors(const std::string& option) {
    return option == "--ignore-errors" || matches("-*([Bkrsw])i*([Bkrsw])", option);
}

bool make_may_go_on(const Ancestor& process, const Ancestor& child) {
    // make hands its flags down as the first word, without a dash.
    const std::string flags = variable("MAKEFLAGS");
    if (std::ranges::any_of(process.arguments, ignores_all_errors) ||
        ignores_all_errors("-" + flags.substr(0, flags.find(' '))) || make_reads_output(process, child.id))
        return true;
    const Caller make = as_make(process);
    return std::ranges::any_of(make.files, [&](const std::string& file) {
        return makefile_may_go_on(text_of_makefile(make.folder, file), join(child.arguments), make.folder);
    });
}

bool is_script_shell(const Ancestor& process) {
    return is_one_of(process.program, "sh", "bash", "dash");
}

bool only_hands_on(const Ancestor& process) {
    return is_launcher(process.program);
}

// A subshell has the arguments of its script.
bool is_subshell_of(const Ancestor& child, const Ancestor& parent) {
    return is_script_shell(child) && child.arguments == parent.arguments;
}

// Whether the first of the callers fails when its child does.
StepNeed need_of_child(const Ancestor& child, bool is_absent, std::span<const Ancestor> callers) {
    const Ancestor& caller = callers.front();
    if (is_one_of(caller.program, "make", "gmake"))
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
        if (!only_hands_on(caller) && !is_subshell_of(child, caller) && !child.arguments.empty()) {
            need = std::max(need, need_of_child(child, is_absent, callers));
            child = caller;
            is_absent = false;
        }
        child.id = caller.id;
    }
    return need;
}

} // namespace

bool makefile_may_go_on(const std::string& makefile, const std::string& command, const std::string& folder) {
    static const Regex ignored_recipe("^(\t|[^#=\t]*:[^=;]*;)[@+ \t]*-(.*)");
    static const Regex optional_include("^ *[-s]include +(.*)");
    static const Regex rule("^([^#=:\t]+)::?([^=;][^;]*)?(;(.*))?$");
    const Strings lines = split(replace_all(makefile, "\\\n", " "), "\r\n");
    // make goes on without a file of `-include` that it fails to make.
    Strings optional_files;
    for (const std::string& line : lines)
        if (const std::optional<Strings> found = optional_include.search(line))
            append(optional_files, split_on_space((*found)[1]));

    // One side may name it through a variable. The lists of a compiler's -M change no program.
    const auto is_optional_file = [&](const std::string& target) {
        const auto has_variable = [](const std::string& name) { return contains(name, "$"); };
        return is_in(target, optional_files) || (matches("*.@(mk|mak|make|inc|conf|config)", target) &&
                                                 std::ranges::any_of(optional_files, has_variable));
    };

    bool is_in_optional_rule = false;
    for (const std::string& line : lines) {
        std::string recipe = line.starts_with('\t') ? line : "";
        if (const std::optional<Strings> found = rule.search(line)) {
            is_in_optional_rule = std::ranges::any_of(split_on_space((*found)[1]), is_optional_file);
            recipe = (*found)[4];
        }
        if (const std::optional<Strings> found = ignored_recipe.search(line))
            recipe = (*found)[2];
        else if (!is_in_optional_rule)
            recipe.clear();
        recipe.erase(0, recipe.find_first_not_of("@+ \t"));
        if (line.starts_with(".IGNORE") || recipe_may_run(recipe, command, folder))
            return true;
    }
    return false;
}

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

std::optional<std::vector<Ancestor>> callers_up_to_wrap() {
    constexpr size_t most_ancestors = 64;
    std::vector<Ancestor> callers;
    for (const Ancestor& process : ancestors(most_ancestors)) {
        if (process.program == "cudacc" && is_in("wrap", process.arguments))
            return callers;
        callers.push_back(process);
    }
    return std::nullopt;
}

RunningScript script_of_first(std::span<const Ancestor> processes) {
    const Ancestor& shell = processes.front();
    RunningScript script{script_of(shell), fmt::format("/proc/{}/cwd", shell.id)};
    for (size_t i = 1; i < shell.arguments.size() && shell.arguments[i].starts_with('-'); i++)
        script.stops_at_errors |= matches("-*([a-zE])e*([a-zE])", shell.arguments[i]);
    script.is_outermost = std::ranges::all_of(processes, [&](const Ancestor& other) {
        return only_hands_on(other) || is_subshell_of(shell, other);
    });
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
