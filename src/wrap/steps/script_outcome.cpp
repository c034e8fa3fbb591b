#include "wrap/steps/script_outcome.h"

#include "buildfile/shell_syntax.h"
#include "buildfile/shell_variables.h"
#include "command/command_line.h"
#include "preload/contract.h"
#include "toolchain/programs.h"
#include "util/error.h"
#include "util/files.h"
#include "util/pattern.h"

#include <set>

namespace cudacc {
namespace {

// All that is remembered of one way through the script.
struct Course {
    enum Flow { running, continued, broke, returned, exited };

    Flow flow = running;
    bool has_failed = false;
    bool saved_a_failure = false;
    bool stops_at_errors = false;
    bool heeds_whole_pipelines = false;
    bool has_met_step = false;
    // It has tested something since.
    bool has_reacted = false;
    // It has changed PATH since, so the compiler may now be found.
    bool has_new_path = false;
    bool has_built_program = false;

    auto operator<=>(const Course&) const = default;
};

using Courses = std::set<Course>;

template <class Change>
Courses changed(const Courses& courses, Change change) {
    Courses result;
    for (Course course : courses) {
        change(course);
        result.insert(course);
    }
    return result;
}

template <class Predicate>
Courses take_courses(Courses& courses, Predicate fits) {
    Courses taken;
    std::ranges::copy_if(courses, std::inserter(taken, taken.end()), fits);
    std::erase_if(courses, fits);
    return taken;
}

Courses united(Courses first, Courses second) {
    first.merge(second);
    return first;
}

Courses failing(const Courses& courses) {
    return changed(courses, [](Course& course) { course.has_failed = true; });
}

Courses succeeding(const Courses& courses) {
    return changed(courses, [](Course& course) { course.has_failed = false; });
}

Courses meeting_step(const Courses& courses) {
    return changed(courses, [](Course& course) { course.has_met_step = true; });
}

Courses reacting(const Courses& courses) {
    return changed(courses, [](Course& course) { course.has_reacted = course.has_met_step; });
}

Courses resuming(const Courses& courses, Course::Flow flow) {
    return changed(courses, [&](Course& course) {
        if (course.flow == flow)
            course.flow = Course::running;
    });
}

Courses take_failures(Courses& courses) {
    return take_courses(
        courses, [](const Course& course) { return course.flow == Course::running && course.has_failed; });
}

// CMake's output, which its build tools need.
constexpr const char* k_build_files = "CMakeCache.txt";

bool is_unknown_word(const std::string& word) {
    return contains(word, k_unknown_text);
}

bool is_shell_name(const std::string& word) {
    return is_one_of(file_name(word), "sh", "bash", "dash");
}

bool starts_no_compiler(const std::string& name) {
    return is_one_of(name, "[", ":", "cat", "cd", "chmod", "cp", "echo", "grep", "ln", "ls", "mkdir", "mv",
                     "popd", "printf", "pushd", "rm", "tee", "test", "touch", "true", "wait");
}

// A command without what only starts it: time, env, or the shell in front of a script.
struct ScriptCommand {
    Strings words;

    explicit ScriptCommand(Strings all) : words(std::move(all)) {
        while (words.size() > 1 && !words[1].starts_with('-') && only_starts_next(words[0]))
            words.erase(words.begin());
    }

    static bool only_starts_next(const std::string& word) {
        return is_one_of(file_name(word), "command", "env", "exec", "nice", "sudo", "time") ||
               is_cache_name(word.c_str()) || is_shell_name(word) || matches("+([A-Za-z_0-9])=*", word);
    }

    std::string name() const { return file_name(words[0]); }
    Strings arguments() const { return {words.begin() + 1, words.end()}; }
    bool may_be_compiler() const { return is_compiler_name(words[0].c_str()) || is_unknown_word(name()); }
    bool runs_build_files() const {
        return is_one_of(name(), "make", "gmake", "ninja") || (name() == "cmake" && is_in("--build", words));
    }
    bool looks_for_programs() const {
        return is_one_of(name(), "hash", "type", "which") ||
               (name() == "command" && (is_in("-v", words) || is_in("-V", words)));
    }

    CommandLine as_compile() const {
        // The file may not be written yet.
        const Strings plain = filtered(arguments(), [](const std::string& word) {
            return !word.starts_with('@') && !matches("-*@(optf|options-file)*", word);
        });
        return CommandLine::parse(is_nvcc(name()) ? Dialect::nvcc : Dialect::gcc, plain);
    }

    // By their names alone, since the script changes folders.
    Strings outputs() const {
        if (name() == "cmake" && !runs_build_files())
            return {k_build_files};
        if (name() == "ar" && words.size() > 2)
            return {file_name(words[2])};
        if (is_one_of(name(), "cp", "mv", "touch"))
            return {file_name(words.back())};
        if (!may_be_compiler())
            return {};
        const CommandLine compile = as_compile();
        if (compile.has(Option::output) || compile.links())
            return {file_name(compile.output())};
        return mapped(compile.sources(), [](const std::string& source) { return stem_of(source) + ".o"; });
    }

    // It fails without any of these.
    Strings inputs() const {
        if (runs_build_files())
            return {k_build_files};
        if (may_be_compiler())
            return mapped(as_compile().values(Option::input), file_name);
        if (is_one_of(name(), "cp", "mv") && words.size() > 2)
            return mapped(Strings(words.begin() + 1, words.end() - 1), file_name);
        if (is_one_of(name(), "ar", "chmod", "strip"))
            return mapped(words, file_name);
        return {name()};
    }

    bool may_build_program() const {
        if (may_be_compiler())
            return as_compile().links() && as_compile().has(Option::input);
        const auto is_other_goal = [](const std::string& word) {
            return is_one_of(word, "check", "clean", "distclean", "install", "run", "test");
        };
        if (runs_build_files())
            return std::ranges::none_of(words, is_other_goal);
        return matches("@(*.sh|*.py|*sh|pip*|python*|ar|ld|cargo|rustc|go|meson|scons)", name());
    }
};

// Whether the shell asks for a command's status.
enum class Tested { no, yes };
// Which commands may be the step, and so fail.
enum class Matching {
    by_words,
    any_command, // a step that has replaced itself with another program no longer has the words of its
                 // command
    none,        // to see what the script does where the compiler exists
};
enum class Likeness { other, maybe, same };

class ScriptWalk {
public:
    ScriptWalk(const RunningScript& script, const ScriptStep& step, Matching matching)
        : m_script(script), m_step(step), m_matching(matching) {}

    // How the script may end. Nothing if it cannot be followed.
    std::optional<Courses> follow() {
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
        Courses ends = follow().value_or(Courses{});
        std::erase_if(ends, [](const Course& course) { return !course.has_met_step; });
        if (ends.empty())
            return StepNeed::unknown;
        const auto works = [&](const Course& course) {
            return !course.has_failed &&
                   (!m_script.is_outermost || course.has_reacted || course.has_built_program);
        };
        return std::ranges::any_of(ends, works) ? StepNeed::optional : StepNeed::needed;
    }

    bool compiles_with_step() const { return m_compiles_with_step; }
    bool may_keep_paths() const { return m_may_keep_paths; }

private:
    Courses walk(const ShellNode& node, Courses courses, Tested tested) {
        constexpr int most_nodes = 20'000;
        constexpr int deepest_node = 200;
        const Courses running =
            take_courses(courses, [](const Course& course) { return course.flow == Course::running; });
        if (running.empty())
            return courses;
        if (++m_nodes_seen > most_nodes || ++m_depth > deepest_node)
            throw Error("the script is too long to follow");
        courses.merge(walk_running(node, running, tested));
        m_depth--;
        return courses;
    }

    Courses walk_running(const ShellNode& node, Courses courses, Tested tested) {
        switch (node.kind) {
        case ShellNode::command:
            return stopping_at_errors(walk_command(node.words, courses, tested), tested);
        case ShellNode::sequence:
            courses = node.parts.empty() ? succeeding(courses) : courses;
            for (const ShellNode& part : node.parts)
                courses = walk(part, courses, tested);
            return courses;
        case ShellNode::both:
        case ShellNode::either:
            return walk_pair(node, courses, tested);
        case ShellNode::negation:
            return changed(walk(node.parts[0], courses, Tested::yes),
                           [](Course& course) { course.has_failed ^= course.flow == Course::running; });
        case ShellNode::pipeline:
            return stopping_at_errors(walk_pipeline(node, courses, tested), tested);
        case ShellNode::subshell:
            return stopping_at_errors(walk_subshell(node.parts[0], courses, tested), tested);
        case ShellNode::background:
            return succeeding(walk_subshell(node.parts[0], courses, tested));
        case ShellNode::branch:
            return walk_branch(node, courses, tested);
        case ShellNode::choice:
            return walk_choice(node, courses, tested);
        case ShellNode::for_loop:
            return walk_for_loop(node, courses, tested);
        case ShellNode::while_loop:
            return walk_any_number_of_times(node.parts[1],
                                            reacting(walk(node.parts[0], courses, Tested::yes)), tested);
        case ShellNode::function:
            m_functions[node.words[0]] = node.parts[0];
            return succeeding(courses);
        }
        return courses;
    }

    static Courses stopping_at_errors(const Courses& courses, Tested tested) {
        return changed(courses, [&](Course& course) {
            if (tested == Tested::no && course.has_failed && course.stops_at_errors)
                course.flow = Course::exited;
        });
    }

    // For a part that not every course takes.
    Courses walk_maybe(const ShellNode& node, const Courses& courses, Tested tested) {
        const ShellVariables before = m_variables;
        Courses after = walk(node, courses, tested);
        m_variables.merge(before);
        return after;
    }

    static bool only_notes_answer(const ShellNode& node) {
        return node.kind != ShellNode::command ||
               (!node.words.empty() && matches("@(echo|export|printf|touch|*=*)", node.words[0]));
    }

    Courses walk_pair(const ShellNode& node, const Courses& courses, Tested tested) {
        Courses others = walk(node.parts[0], courses, Tested::yes);
        const Courses failures = take_failures(others);
        if (node.kind == ShellNode::either)
            return united(others, walk_maybe(node.parts[1], reacting(failures), tested));
        return united(only_notes_answer(node.parts[1]) ? reacting(failures) : failures,
                      walk_maybe(node.parts[1], others, tested));
    }

    Courses walk_subshell(const ShellNode& node, const Courses& courses, Tested tested) {
        Courses after;
        for (const Course& before : courses)
            after.merge(changed(walk_maybe(node, {before}, tested), [&](Course& course) {
                course.flow = Course::running;
                course.stops_at_errors = before.stops_at_errors;
            }));
        return after;
    }

    Courses walk_pipeline(const ShellNode& node, Courses courses, Tested tested) {
        Courses failures;
        for (const ShellNode& part : node.parts) {
            courses = walk_subshell(part, courses, tested);
            failures.merge(take_courses(courses, [](const Course& course) {
                return course.has_failed && course.heeds_whole_pipelines;
            }));
        }
        return united(courses, failures);
    }

    Courses walk_branch(const ShellNode& node, const Courses& courses, Tested tested) {
        Courses others = reacting(walk(node.parts[0], courses, Tested::yes));
        const Courses failures = take_failures(others);
        const Courses after_then = walk_maybe(node.parts[1], others, tested);
        return united(after_then, walk_maybe(node.parts[2], failures, tested));
    }

    Courses walk_choice(const ShellNode& node, const Courses& courses, Tested tested) {
        Courses after = succeeding(reacting(courses));
        for (const ShellNode& body : node.parts)
            after.merge(walk_maybe(body, reacting(courses), tested));
        return after;
    }

    Courses walk_any_number_of_times(const ShellNode& body, Courses courses, Tested tested) {
        Courses after = succeeding(courses);
        // The second round shows what follows a failure in the first.
        for (int round = 0; round < 2; round++) {
            courses = resuming(walk_maybe(body, courses, tested), Course::continued);
            after = united(after, courses);
        }
        return resuming(after, Course::broke);
    }

    Courses walk_for_loop(const ShellNode& node, Courses courses, Tested tested) {
        constexpr size_t most_rounds = 64;
        const Strings words = m_variables.expand(node.words);
        if (words.size() < 2 || words.size() > most_rounds || std::ranges::any_of(words, is_unknown_word)) {
            if (!words.empty())
                m_variables.set(words[0], k_unknown_text);
            return walk_any_number_of_times(node.parts[0], courses, tested);
        }
        for (size_t i = 1; i < words.size(); i++) {
            m_variables.set(words[0], words[i]);
            courses = resuming(walk(node.parts[0], courses, tested), Course::continued);
        }
        // It may have left the loop at any value.
        m_variables.set(words[0], k_unknown_text);
        return resuming(courses, Course::broke);
    }

    Courses walk_command(const Strings& written, Courses courses, Tested tested) {
        const bool has_substitution = meet_substitutions(written, courses);
        if (std::optional<Courses> after = walk_assignments(written, courses)) {
            if (has_substitution && tested == Tested::yes)
                return united(*after, failing(*after));
            return *after;
        }
        const Strings words = m_variables.expand(written);
        if (words.empty())
            return succeeding(courses);
        const ScriptCommand command(words);
        if (m_functions.contains(command.words[0]))
            return walk_function(command, courses, tested);
        if (std::optional<Courses> after = walk_builtin(command, courses, tested))
            return *after;
        Courses after = walk_program(command, courses, tested);
        if (words[0] == "exec" && words.size() > 1)
            return changed(after, [](Course& course) { course.flow = Course::exited; });
        return after;
    }

    // The step may run inside $(...), where its failure only leaves the result empty.
    bool meet_substitutions(const Strings& written, Courses& courses) {
        const Strings texts = m_variables.substitutions_in(written);
        for (const std::string& text : texts) {
            const Strings names = mapped(split_on_space(text), file_name);
            const bool names_step = is_in(file_name(m_step.words[0]), names);
            const bool searches = is_in("command", names) || is_in("type", names) || is_in("hash", names);
            m_may_keep_paths |= searches && (names_step || is_unknown_word(text));
            if (names_step)
                courses = meeting_step(courses);
        }
        return !texts.empty();
    }

    // Nothing unless the command only assigns.
    std::optional<Courses> walk_assignments(const Strings& written, const Courses& courses) {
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
        return changed(courses, [&](Course& course) {
            if (saves_status)
                course.saved_a_failure = course.has_failed;
            course.has_new_path |= sets_path && course.has_met_step;
            course.has_failed = false;
        });
    }

    Courses walk_function(const ScriptCommand& command, const Courses& courses, Tested tested) {
        // The body may define the function anew.
        const ShellNode body = m_functions[command.words[0]];
        const Strings outer_arguments = m_variables.expand({"$@"});
        m_variables.set_arguments(command.arguments());
        Courses after = resuming(walk(body, courses, tested), Course::returned);
        m_variables.set_arguments(outer_arguments);
        return after;
    }

    std::optional<Courses> walk_builtin(const ScriptCommand& command, const Courses& courses, Tested tested) {
        static const std::map<std::string, Course::Flow> jumps{{"break", Course::broke},
                                                               {"continue", Course::continued},
                                                               {"exit", Course::exited},
                                                               {"return", Course::returned}};
        const std::string name = command.name();
        const Strings arguments = command.arguments();
        if (jumps.contains(name))
            return changed(courses, [&](Course& course) { jump(course, jumps.at(name), arguments); });
        if (name == "set")
            return changed(courses, [&](Course& course) { set_options(course, arguments); });
        if (name == "shift")
            m_variables.set_arguments({k_unknown_text});
        if (name == "trap" && contains(join(arguments), "exit 0"))
            throw Error("a trap may turn a failure into success");
        if (is_one_of(name, ".", "source") && !arguments.empty())
            return walk_other_file(arguments[0], courses, tested);
        if (is_one_of(name, "[", "test"))
            return walk_test(arguments, courses, tested);
        if (is_one_of(name, ":", "echo", "printf", "true"))
            return succeeding(courses);
        if (name == "false")
            return failing(courses);
        return std::nullopt;
    }

    static void jump(Course& course, Course::Flow flow, const Strings& arguments) {
        course.flow = flow;
        if (is_one_of(flow, Course::broke, Course::continued))
            course.has_failed = false;
        else if (arguments == Strings{k_saved_status})
            course.has_failed = course.saved_a_failure;
        else if (!arguments.empty() && arguments[0] != k_last_status)
            course.has_failed = matches("?(-)[1-9]*", arguments[0]);
    }

    static void set_options(Course& course, const Strings& arguments) {
        bool turns_on = true;
        for (const std::string& word : arguments) {
            const bool has_letters = matches("[-+]+([a-zA-Z])", word);
            if (has_letters)
                turns_on = word.starts_with('-');
            if ((has_letters && contains(word, "e")) || word == "errexit")
                course.stops_at_errors = turns_on;
            if (word == "pipefail")
                course.heeds_whole_pipelines = turns_on;
        }
        course.has_failed = false;
    }

    Courses walk_other_file(const std::string& path, const Courses& courses, Tested tested) {
        if (path.starts_with('/') && !is_unknown_word(path) && !exists(path))
            return succeeding(courses);
        std::optional<ShellNode> tree;
        if (const std::optional<std::string> text = read_file(in_folder(m_script.folder, path)))
            tree = parse_shell_script(*text);
        if (tree)
            return resuming(walk(*tree, courses, tested), Course::returned);
        m_may_keep_paths = true;
        return succeeding(courses);
    }

    // The answer to a test of a status, or of a file that the step has not made.
    std::optional<bool> answer_to_test(Strings words, const Course& course) const {
        std::erase(words, "]");
        const bool is_negated = !words.empty() && words[0] == "!";
        if (is_negated)
            words.erase(words.begin());
        if (words.size() == 2 && matches("-[efsx]", words[0]) && course.has_met_step &&
            is_in(file_name(words[1]), m_lost))
            return is_negated;
        if (words.size() != 3 || !is_one_of(words[0], k_last_status, k_saved_status) || words[2] != "0" ||
            !is_one_of(words[1], "-eq", "=", "==", "-ne", "!=", "-gt"))
            return std::nullopt;
        const bool has_failed = words[0] == k_last_status ? course.has_failed : course.saved_a_failure;
        return (has_failed == is_one_of(words[1], "-ne", "!=", "-gt")) != is_negated;
    }

    Courses walk_test(const Strings& arguments, const Courses& courses, Tested tested) const {
        Courses after;
        for (const Course& course : courses) {
            const std::optional<bool> answer = answer_to_test(arguments, course);
            if (answer != false)
                after.merge(succeeding({course}));
            if (answer == false || (!answer && tested == Tested::yes))
                after.merge(failing({course}));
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
            return starts_no_compiler(command.name()) ? Likeness::other : Likeness::maybe;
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

    Courses walk_program(const ScriptCommand& command, Courses courses, Tested tested) {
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
        if (likeness == Likeness::same || lacks_input)
            append(m_lost, outputs);
        else
            std::erase_if(m_lost, [&](const std::string& file) {
                return likeness == Likeness::other && is_in(file, outputs);
            });

        Courses after;
        if (likeness != Likeness::other)
            after = failing(meeting_step(courses));
        after.merge(failing(take_courses(courses, [&](const Course& course) {
            return (likeness == Likeness::same && !course.has_new_path) ||
                   (lacks_input && course.has_met_step);
        })));
        if (tested == Tested::yes)
            after.merge(failing(courses));
        const bool builds_program = command.may_build_program();
        return united(after, changed(courses, [&](Course& course) {
                          course.has_failed = false;
                          course.has_built_program |= builds_program;
                      }));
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
