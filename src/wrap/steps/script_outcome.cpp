#include "wrap/steps/script_outcome.h"

#include "buildfile/shell_syntax.h"
#include "buildfile/shell_variables.h"
#include "util/error.h"
#include "util/files.h"
#include "util/pattern.h"
#include "wrap/steps/script_command.h"

#include <set>

namespace cudacc {
namespace {

// What is known at one point of one path through the script. The walk keeps the set of all that are possible.
struct ShellState {
    enum Flow { running, continued, broke, returned, exited };

    Flow flow = running;
    bool has_failed = false;
    bool saved_a_failure = false;
    bool stops_at_errors = false;
    bool has_pipefail = false;
    bool has_met_step = false;

    bool has_tested_since = false;
    // PATH has changed since the step, so the compiler may now be found.
    bool has_new_path = false;
    bool has_built_program = false;
    // After a test, a command has run that may make the step's files in another way.
    bool has_run_fallback = false;

    bool lacks_steps_files() const { return has_met_step && !has_run_fallback; }
    auto operator<=>(const ShellState&) const = default;
};

using ShellStates = std::set<ShellState>;

template <class Change>
ShellStates changed(const ShellStates& states, Change change) {
    ShellStates result;
    for (ShellState state : states) {
        change(state);
        result.insert(state);
    }
    return result;
}

template <class Predicate>
ShellStates take_states(ShellStates& states, Predicate fits) {
    ShellStates taken;
    std::ranges::copy_if(states, std::inserter(taken, taken.end()), fits);
    std::erase_if(states, fits);
    return taken;
}

ShellStates united(ShellStates first, ShellStates second) {
    first.merge(second);
    return first;
}

ShellStates failing(const ShellStates& states) {
    return changed(states, [](ShellState& state) { state.has_failed = true; });
}

ShellStates succeeding(const ShellStates& states) {
    return changed(states, [](ShellState& state) { state.has_failed = false; });
}

ShellStates meeting_step(const ShellStates& states) {
    return changed(states, [](ShellState& state) { state.has_met_step = true; });
}

ShellStates having_tested(const ShellStates& states) {
    return changed(states, [](ShellState& state) { state.has_tested_since = state.has_met_step; });
}

ShellStates resuming(const ShellStates& states, ShellState::Flow flow) {
    return changed(states, [&](ShellState& state) {
        if (state.flow == flow)
            state.flow = ShellState::running;
    });
}

ShellStates take_failures(ShellStates& states) {
    return take_states(states, [](const ShellState& state) {
        return state.flow == ShellState::running && state.has_failed;
    });
}

// Whether the shell asks for a command's status.
enum class Tested { no, yes };
// Which commands may be the step, and so fail.
enum class Matching {
    by_words,
    // A step that has replaced itself with another program no longer has the words of its command.
    any_command,
    // Shows what the script does where the compiler exists.
    none,
};
enum class Likeness { other, maybe, same };

class ScriptWalk {
public:
    ScriptWalk(const RunningScript& script, const ScriptStep& step, Matching matching)
        : m_script(script), m_step(step), m_matching(matching) {}

    // How the script may end. Nothing if it cannot be followed.
    std::optional<ShellStates> follow() {
        const std::optional<ShellNode> tree = parse_shell_script(m_script.text);
        if (!tree)
            return std::nullopt;
        m_lost = ScriptCommand(m_step.words).outputs();
        try {
            return walk(*tree, {{.stops_at_errors = m_script.stops_at_errors}}, Tested::no);
        } catch (const Error&) {
            return std::nullopt;
        }
    }

    StepNeed need() {
        ShellStates ends = follow().value_or(ShellStates{});
        std::erase_if(ends, [](const ShellState& state) { return !state.has_met_step; });
        if (ends.empty())
            return StepNeed::unknown;
        const auto works = [&](const ShellState& state) {
            return !state.has_failed &&
                   (!m_script.is_outermost || state.has_tested_since || state.has_built_program);
        };
        return std::ranges::any_of(ends, works) ? StepNeed::optional : StepNeed::needed;
    }

    bool compiles_with_step() const { return m_compiles_with_step; }
    bool may_keep_paths() const { return m_may_keep_paths; }

private:
    ShellStates walk(const ShellNode& node, ShellStates states, Tested tested) {
        constexpr int most_nodes = 20'000;
        constexpr int deepest_node = 200;
        const ShellStates running =
            take_states(states, [](const ShellState& state) { return state.flow == ShellState::running; });
        if (running.empty())
            return states;
        if (++m_nodes_seen > most_nodes || ++m_depth > deepest_node)
            throw Error("the script is too long to follow");
        states.merge(walk_running(node, running, tested));
        m_depth--;
        return states;
    }

    ShellStates walk_running(const ShellNode& node, ShellStates states, Tested tested) {
        switch (node.kind) {
        case ShellNode::command:
            return stopping_at_errors(walk_command(node.words, states, tested), tested);
        case ShellNode::sequence:
            if (node.parts.empty())
                return succeeding(states);
            for (const ShellNode& part : node.parts)
                states = walk(part, states, tested);
            return states;
        case ShellNode::both:
        case ShellNode::either:
            return walk_pair(node, states, tested);
        case ShellNode::negation:
            return changed(walk(node.parts[0], states, Tested::yes),
                           [](ShellState& state) { state.has_failed ^= state.flow == ShellState::running; });
        case ShellNode::pipeline:
            return stopping_at_errors(walk_pipeline(node, states, tested), tested);
        case ShellNode::subshell:
            return stopping_at_errors(walk_subshell(node.parts[0], states, tested), tested);
        case ShellNode::background:
            return succeeding(walk_subshell(node.parts[0], states, tested));
        case ShellNode::branch:
            return walk_branch(node, states, tested);
        case ShellNode::choice:
            return walk_choice(node, states, tested);
        case ShellNode::for_loop:
            return walk_for_loop(node, states, tested);
        case ShellNode::while_loop:
            return walk_any_number_of_times(node.parts[1],
                                            having_tested(walk(node.parts[0], states, Tested::yes)), tested);
        case ShellNode::function:
            m_functions[node.words[0]] = node.parts[0];
            return succeeding(states);
        }
        return states;
    }

    static ShellStates stopping_at_errors(const ShellStates& states, Tested tested) {
        return changed(states, [&](ShellState& state) {
            if (tested == Tested::no && state.has_failed && state.stops_at_errors)
                state.flow = ShellState::exited;
        });
    }

    // For a part that only some paths run.
    ShellStates walk_maybe(const ShellNode& node, const ShellStates& states, Tested tested) {
        const ShellVariables before = m_variables;
        ShellStates after = walk(node, states, tested);
        m_variables.merge(before);
        return after;
    }

    static bool only_notes_answer(const ShellNode& node) {
        return node.kind != ShellNode::command ||
               (!node.words.empty() && matches("@(echo|export|printf|touch|*=*)", node.words[0]));
    }

    ShellStates walk_pair(const ShellNode& node, const ShellStates& states, Tested tested) {
        ShellStates others = walk(node.parts[0], states, Tested::yes);
        ShellStates failures = take_failures(others);
        if (node.kind == ShellNode::either)
            return united(others, walk_maybe(node.parts[1], having_tested(failures), tested));
        if (only_notes_answer(node.parts[1]))
            failures = having_tested(failures);
        return united(failures, walk_maybe(node.parts[1], others, tested));
    }

    ShellStates walk_subshell(const ShellNode& node, const ShellStates& states, Tested tested) {
        ShellStates after;
        for (const ShellState& before : states)
            after.merge(changed(walk_maybe(node, {before}, tested), [&](ShellState& state) {
                state.flow = ShellState::running;
                state.stops_at_errors = before.stops_at_errors;
            }));
        return after;
    }

    ShellStates walk_pipeline(const ShellNode& node, ShellStates states, Tested tested) {
        ShellStates failures;
        for (const ShellNode& part : node.parts) {
            states = walk_subshell(part, states, tested);
            failures.merge(take_states(
                states, [](const ShellState& state) { return state.has_failed && state.has_pipefail; }));
        }
        return united(states, failures);
    }

    ShellStates walk_branch(const ShellNode& node, const ShellStates& states, Tested tested) {
        ShellStates others = having_tested(walk(node.parts[0], states, Tested::yes));
        const ShellStates failures = take_failures(others);
        const ShellStates after_then = walk_maybe(node.parts[1], others, tested);
        return united(after_then, walk_maybe(node.parts[2], failures, tested));
    }

    ShellStates walk_choice(const ShellNode& node, const ShellStates& states, Tested tested) {
        ShellStates after = succeeding(having_tested(states));
        for (const ShellNode& body : node.parts)
            after.merge(walk_maybe(body, having_tested(states), tested));
        return after;
    }

    ShellStates walk_any_number_of_times(const ShellNode& body, ShellStates states, Tested tested) {
        ShellStates after = succeeding(states);
        // The second round shows what follows a failure in the first.
        for (int round = 0; round < 2; round++) {
            states = resuming(walk_maybe(body, states, tested), ShellState::continued);
            after = united(after, states);
        }
        return resuming(after, ShellState::broke);
    }

    ShellStates walk_for_loop(const ShellNode& node, ShellStates states, Tested tested) {
        constexpr size_t most_rounds = 64;
        const Strings words = m_variables.expand(node.words);
        if (words.size() < 2 || words.size() > most_rounds || std::ranges::any_of(words, is_unknown_word)) {
            if (!words.empty())
                m_variables.set(words[0], k_unknown_text);
            return walk_any_number_of_times(node.parts[0], states, tested);
        }
        for (size_t i = 1; i < words.size(); i++) {
            m_variables.set(words[0], words[i]);
            states = resuming(walk(node.parts[0], states, tested), ShellState::continued);
        }
        // It may have left the loop at any value.
        m_variables.set(words[0], k_unknown_text);
        return resuming(states, ShellState::broke);
    }

    ShellStates walk_command(const Strings& written, ShellStates states, Tested tested) {
        const bool has_substitution = meet_substitutions(written, states);
        if (std::optional<ShellStates> after = walk_assignments(written, states)) {
            if (has_substitution && tested == Tested::yes)
                return united(*after, failing(*after));
            return *after;
        }
        const Strings words = m_variables.expand(written);
        if (words.empty())
            return succeeding(states);
        const ScriptCommand command(words);
        if (m_functions.contains(command.words[0]))
            return walk_function(command, states, tested);
        if (std::optional<ShellStates> after = walk_builtin(command, states, tested))
            return *after;
        ShellStates after = walk_program(command, states, tested);
        if (words[0] == "exec" && words.size() > 1)
            return changed(after, [](ShellState& state) { state.flow = ShellState::exited; });
        return after;
    }

    // The step may run inside $(...), where its failure only leaves the result empty.
    bool meet_substitutions(const Strings& written, ShellStates& states) {
        const Strings texts = m_variables.substitutions_in(written);
        for (const std::string& text : texts) {
            const Strings names = mapped(split_on_space(text), file_name);
            const bool names_step = is_in(file_name(m_step.words[0]), names);
            const bool searches = is_in("command", names) || is_in("type", names) || is_in("hash", names);
            m_may_keep_paths |= searches && (names_step || is_unknown_word(text));
            if (names_step)
                states = meeting_step(states);
        }
        return !texts.empty();
    }

    // Nothing unless the command only assigns.
    std::optional<ShellStates> walk_assignments(const Strings& written, const ShellStates& states) {
        const auto is_assignment = [](const std::string& word) {
            return matches("+([A-Za-z_0-9])?(+)=*", word);
        };
        if (written.empty() || (!is_one_of(written[0], "declare", "export", "local", "readonly") &&
                                !std::ranges::all_of(written, is_assignment)))
            return std::nullopt;
        bool saves_status = false;
        bool sets_path = false;
        for (const std::string& word : written) {
            saves_status |= m_variables.assign(word) && contains(word, "$?");
            sets_path |= word.starts_with("PATH=");
            // That is how a script searches PATH by itself.
            m_may_keep_paths |=
                word.starts_with("IFS=") && (contains(word, ":") || contains(word, "SEPARATOR"));
        }
        return changed(states, [&](ShellState& state) {
            if (saves_status)
                state.saved_a_failure = state.has_failed;
            state.has_new_path |= sets_path && state.has_met_step;
            state.has_failed = false;
        });
    }

    ShellStates walk_function(const ScriptCommand& command, const ShellStates& states, Tested tested) {
        // The body may define the function anew.
        const ShellNode body = m_functions[command.words[0]];
        const Strings outer_arguments = m_variables.expand({"$@"});
        m_variables.set_arguments(command.arguments());
        ShellStates after = resuming(walk(body, states, tested), ShellState::returned);
        m_variables.set_arguments(outer_arguments);
        return after;
    }

    std::optional<ShellStates> walk_builtin(const ScriptCommand& command, const ShellStates& states,
                                            Tested tested) {
        static const std::map<std::string, ShellState::Flow> jumps{{"break", ShellState::broke},
                                                                   {"continue", ShellState::continued},
                                                                   {"exit", ShellState::exited},
                                                                   {"return", ShellState::returned}};
        const std::string name = command.name();
        const Strings arguments = command.arguments();
        if (jumps.contains(name))
            return changed(states, [&](ShellState& state) { jump(state, jumps.at(name), arguments); });
        if (name == "set")
            return changed(states, [&](ShellState& state) { set_options(state, arguments); });
        if (name == "shift")
            m_variables.set_arguments({k_unknown_text});
        if (name == "trap" && contains(join(arguments), "exit 0"))
            throw Error("a trap may turn a failure into success");
        if (is_one_of(name, ".", "source") && !arguments.empty())
            return walk_other_file(arguments[0], states, tested);
        if (is_one_of(name, "[", "test"))
            return walk_test(arguments, states, tested);
        if (is_one_of(name, ":", "echo", "printf", "true"))
            return succeeding(states);
        if (name == "false")
            return failing(states);
        return std::nullopt;
    }

    static void jump(ShellState& state, ShellState::Flow flow, const Strings& arguments) {
        state.flow = flow;
        if (is_one_of(flow, ShellState::broke, ShellState::continued))
            state.has_failed = false;
        else if (arguments == Strings{k_saved_status})
            state.has_failed = state.saved_a_failure;
        else if (!arguments.empty() && arguments[0] != k_last_status)
            state.has_failed = matches("?(-)[1-9]*", arguments[0]);
    }

    static void set_options(ShellState& state, const Strings& arguments) {
        bool turns_on = true;
        for (const std::string& word : arguments) {
            const bool has_letters = matches("[-+]+([a-zA-Z])", word);
            if (has_letters)
                turns_on = word.starts_with('-');
            if ((has_letters && contains(word, "e")) || word == "errexit")
                state.stops_at_errors = turns_on;
            if (word == "pipefail")
                state.has_pipefail = turns_on;
        }
        state.has_failed = false;
    }

    ShellStates walk_other_file(const std::string& path, const ShellStates& states, Tested tested) {
        if (path.starts_with('/') && !is_unknown_word(path) && !exists(path))
            return succeeding(states);
        std::optional<ShellNode> tree;
        if (const std::optional<std::string> text = read_file(in_folder(m_script.folder, path)))
            tree = parse_shell_script(*text);
        if (tree)
            return resuming(walk(*tree, states, tested), ShellState::returned);
        m_may_keep_paths = true;
        return succeeding(states);
    }

    // The answer to a test of a status, or of a file that the step has not made.
    std::optional<bool> answer_to_test(Strings words, const ShellState& state) const {
        std::erase(words, "]");
        const bool is_negated = !words.empty() && words[0] == "!";
        if (is_negated)
            words.erase(words.begin());
        if (words.size() == 2 && matches("-[efsx]", words[0]) && state.lacks_steps_files() &&
            is_in(file_name(words[1]), m_lost))
            return is_negated;
        if (words.size() != 3 || !is_one_of(words[0], k_last_status, k_saved_status) || words[2] != "0" ||
            !is_one_of(words[1], "-eq", "=", "==", "-ne", "!=", "-gt"))
            return std::nullopt;
        const bool has_failed = words[0] == k_last_status ? state.has_failed : state.saved_a_failure;
        return (has_failed == is_one_of(words[1], "-ne", "!=", "-gt")) != is_negated;
    }

    ShellStates walk_test(const Strings& arguments, const ShellStates& states, Tested tested) const {
        ShellStates after;
        for (const ShellState& state : states) {
            const std::optional<bool> answer = answer_to_test(arguments, state);
            if (answer != false)
                after.merge(succeeding({state}));
            if (answer == false || (!answer && tested == Tested::yes))
                after.merge(failing({state}));
        }
        return after;
    }

    Likeness likeness_to_absent(const std::string& word) const {
        const std::string& named = m_step.words[0];
        if (word == named || (is_unknown_word(word) && file_name(word) == file_name(named)))
            return Likeness::same;
        return is_unknown_word(file_name(word)) ? Likeness::maybe : Likeness::other;
    }

    Likeness likeness_of(const ScriptCommand& command) const {
        if (command.name() == "eval" || is_unknown_word(command.name()))
            return Likeness::maybe;
        if (m_matching == Matching::any_command)
            return command.starts_no_compiler() ? Likeness::other : Likeness::maybe;
        if (m_step.is_absent) {
            Likeness closest = likeness_to_absent(command.words[0]);
            if (command.looks_for_programs())
                for (const std::string& word : command.arguments())
                    closest = std::max(closest, likeness_to_absent(word));
            return closest;
        }
        const ScriptCommand step(m_step.words);
        if (command.name() != step.name())
            return Likeness::other;
        if (command.arguments() == step.arguments())
            return Likeness::same;
        const auto may_be_among = [&](const std::string& word) {
            return is_unknown_word(word) || is_in(word, step.words);
        };
        if (std::ranges::any_of(command.words, is_unknown_word) &&
            std::ranges::all_of(command.arguments(), may_be_among))
            return Likeness::maybe;
        return Likeness::other;
    }

    ShellStates walk_program(const ScriptCommand& command, ShellStates states, Tested tested) {
        Likeness likeness = likeness_of(command);
        if (likeness == Likeness::same && command.may_be_compiler())
            m_compiles_with_step |= command.as_compile().has(Option::input);
        if (m_matching == Matching::none)
            likeness = Likeness::other;
        const Strings outputs = command.outputs();
        const auto is_lost = [&](const std::string& file) {
            return !is_unknown_word(file) && is_in(file, m_lost);
        };
        const bool lacks_input = std::ranges::any_of(command.inputs(), is_lost);
        const bool may_be_fallback = command.may_write_any_of(m_lost);
        if (likeness == Likeness::same || lacks_input)
            append(m_lost, outputs);
        else if (likeness == Likeness::other)
            std::erase_if(m_lost, [&](const std::string& file) { return is_in(file, outputs); });

        ShellStates after;
        if (likeness != Likeness::other)
            after = failing(meeting_step(states));
        const auto must_fail = [&](const ShellState& state) {
            return (likeness == Likeness::same && !state.has_new_path) ||
                   (lacks_input && state.lacks_steps_files());
        };
        after.merge(failing(take_states(states, must_fail)));
        if (tested == Tested::yes)
            after.merge(failing(states));
        const bool builds_program = command.may_build_program();
        after.merge(changed(succeeding(states), [&](ShellState& state) {
            state.has_built_program |= builds_program;
            state.has_run_fallback |= may_be_fallback && state.has_tested_since;
        }));
        return after;
    }

    const RunningScript& m_script;
    const ScriptStep& m_step;
    Matching m_matching;
    ShellVariables m_variables;
    std::map<std::string, ShellNode> m_functions;
    // The files that do not exist once the step has failed.
    Strings m_lost;
    bool m_compiles_with_step = false;
    bool m_may_keep_paths = false;
    int m_nodes_seen = 0;
    int m_depth = 0;
};

} // namespace

StepNeed need_of_step_in(const RunningScript& script, const ScriptStep& step) {
    const StepNeed need = ScriptWalk(script, step, Matching::by_words).need();
    if (need != StepNeed::unknown)
        return need;
    return ScriptWalk(script, step, Matching::any_command).need();
}

bool script_may_get_decoy(const RunningScript& script, const std::string& compiler) {
    // The shell's own PATH has the decoys, and must not get into a file or a macro.
    static const Regex keeps_path(
        "\\$\\{?PATH([^A-Za-z_0-9\n;][^\n;]*)?>[^&]|-D[^ \n]*\\$\\{?PATH[^A-Za-z_0-9]");
    const ScriptStep step{{compiler}, true};
    if (keeps_path.search(script.text) ||
        ScriptWalk(script, step, Matching::by_words).need() != StepNeed::needed)
        return false;
    ScriptWalk with_compiler(script, step, Matching::none);
    return with_compiler.follow() && with_compiler.compiles_with_step() && !with_compiler.may_keep_paths();
}

} // namespace cudacc
