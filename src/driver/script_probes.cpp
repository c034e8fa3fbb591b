#include "driver/script_probes.h"

#include "preload/contract.h"
#include "util/paths.h"
#include "util/pattern.h"

#include <map>
#include <span>

namespace cudacc {
namespace {

struct ScriptLine {
    std::string text;
    // Without quotes, folders and redirection signs.
    Strings words;
    // The function whose body it is in, or "".
    std::string function;
};

using ScriptLines = std::vector<ScriptLine>;

Strings bare_words(std::string text) {
    std::erase_if(text, [](char c) { return is_one_of(c, '"', '\''); });
    Strings words;
    for (const std::string& word : split(text, " \t\r`();<>&|")) {
        const bool is_assignment = contains(word, "=");
        words.push_back(is_assignment ? word : file_name(word));
    }
    return words;
}

// A function ends on its first line, or at a brace that is indented as that line is.
ScriptLines read_script(const std::string& script) {
    static const Regex header("^([ \t]*)(function +([-A-Za-z_0-9]+)|([-A-Za-z_0-9]+) *\\(\\))");
    ScriptLines lines;
    std::string function;
    std::string end_of_function;
    for (std::string text : split(replace_all(script, "\\\n", " "), "\n")) {
        if (trim(text).starts_with('#'))
            continue;
        bool ends_function = text.starts_with(end_of_function);
        std::optional<Strings> start;
        if (contains(text, "()") || contains(text, "function "))
            start = header.search(text);
        if (start) {
            function = (*start)[3] + (*start)[4];
            end_of_function = (*start)[1] + "}";
            ends_function = trim(text).ends_with('}');
            text.erase(0, (*start)[0].size());
        }
        lines.push_back({text, bare_words(text), function});
        if (ends_function)
            function.clear();
    }
    return lines;
}

bool is_compiler_word(const std::string& word) {
    static const Regex variable("^\\$\\{?([a-z_]*(cc|cxx|compiler)|fc|cpp)([^a-z_]|$)");
    if (word.starts_with('$'))
        return variable.search(lower_case(word)).has_value();
    return is_compiler_name(word.c_str());
}

bool names_cudacc(const ScriptLine& line) {
    return std::ranges::any_of(line.words,
                               [](const std::string& word) { return is_cudacc_name(word.c_str()); });
}

bool names_compiler_or_cudacc(const ScriptLine& line) {
    return std::ranges::any_of(line.words, is_compiler_word) || names_cudacc(line);
}

// `eval $command` and `$command` get the words of the last assignment above. In a function, any may be the
// last.
void add_commands_in_variables(ScriptLines& lines) {
    static const Regex assignment("^[ \t]*(local +)?([A-Za-z_][A-Za-z_0-9]*)=(.*)");
    std::map<std::string, Strings> last;
    std::map<std::string, Strings> all;
    const auto add_words = [](ScriptLine& line, const std::map<std::string, Strings>& values) {
        for (std::string word : Strings(line.words)) {
            std::erase_if(word, [](char c) { return is_one_of(c, '{', '}'); });
            if (values.contains(word) && !is_compiler_word(word))
                append(line.words, values.at(word));
        }
    };
    for (ScriptLine& line : lines) {
        add_words(line, last);
        const std::optional<Strings> found =
            contains(line.text, "=") ? assignment.search(line.text) : std::nullopt;
        if (!found)
            continue;
        const std::string variable = "$" + (*found)[2];
        ScriptLine value{"", bare_words((*found)[3]), ""};
        // `command="$command -lm"` only adds to it.
        if (is_in(variable, value.words) && last.contains(variable))
            continue;
        last.erase(variable);
        if (value.words.size() > 1 && names_compiler_or_cudacc(value)) {
            last[variable] = value.words;
            append(all[variable], value.words);
        }
    }
    for (ScriptLine& line : lines)
        if (!line.function.empty() && is_in("eval", line.words))
            add_words(line, all);
}

bool names_any_source(const ScriptLine& line) {
    return std::ranges::any_of(line.words, [](const std::string& word) {
        return kind_of_input(word) != InputKind::linker_input && !contains(word, "$");
    });
}

// `if gcc ...`, but not `if [ ... ]; then gcc ...`.
bool has_command_as_condition(const ScriptLine& line) {
    bool starts_condition = false;
    for (const std::string& word : line.words) {
        if (starts_condition && !is_one_of(word, "!", "[", "[[", "test"))
            return true;
        if (word != "!")
            starts_condition = is_one_of(word, "if", "elif");
    }
    return false;
}

// The second group of each match, such as the file after `>`.
Strings operands_in(std::string text, const Regex& sign_and_operand) {
    Strings operands;
    while (const std::optional<Strings> found = sign_and_operand.search(text)) {
        append(operands, bare_words((*found)[2]));
        text.erase(0, text.find((*found)[0]) + (*found)[0].size());
    }
    return operands;
}

class ShellScript {
public:
    explicit ShellScript(const std::string& text) : m_lines(read_script(text)) {
        add_commands_in_variables(m_lines);
        for (const ScriptLine& line : m_lines)
            if (!line.function.empty())
                add_once(m_functions, line.function);
    }

    // The lines that may be compiling this source. They point into this object.
    std::vector<const ScriptLine*> lines_that_compile(const std::string& source) const {
        std::vector<const ScriptLine*> lines = lines_where([&](const ScriptLine& line) {
            return is_in(source, line.words) && (names_compiler_or_cudacc(line) || calls_function(line));
        });
        if (!lines.empty())
            return lines;
        // The source may stand in a variable.
        lines = lines_where(
            [](const ScriptLine& line) { return names_compiler_or_cudacc(line) && !names_any_source(line); });
        const auto runs_cudacc = [](const ScriptLine* line) { return names_cudacc(*line); };
        if (!reads_other_scripts() || std::ranges::any_of(lines, runs_cudacc))
            return lines;
        // The function may come from another file.
        std::vector<const ScriptLine*> calls = lines_where(
            [&](const ScriptLine& line) { return is_in(source, line.words) && tests_status(line); });
        if (!calls.empty())
            return calls;
        return lines;
    }

    bool asks_for_result(const ScriptLine& line) const {
        return tests_status(line) || tests_files_of(line) || is_function_tested(line.function, 0) ||
               calls_checking_function(line);
    }

    // `cat > test.c` or `echo ... > $SOURCE`.
    bool writes_source_of(const ScriptLine& compile, const std::string& source) const {
        static const Regex redirection("(>) *([^ >&;]+)");
        for (const ScriptLine& line : m_lines) {
            if (!contains(line.text, ">"))
                continue;
            for (const std::string& target : operands_in(line.text, redirection)) {
                const bool is_its_variable =
                    &line != &compile && target.starts_with('$') && is_in(target, compile.words);
                if (target == source || is_its_variable)
                    return true;
            }
        }
        return false;
    }

private:
    std::vector<const ScriptLine*> lines_where(const std::function<bool(const ScriptLine&)>& fits) const {
        std::vector<const ScriptLine*> lines;
        for (const ScriptLine& line : m_lines)
            if (fits(line))
                lines.push_back(&line);
        return lines;
    }

    std::span<const ScriptLine> lines_after(const ScriptLine& line) const {
        return {&line + 1, m_lines.data() + m_lines.size()};
    }

    bool reads_other_scripts() const {
        return std::ranges::any_of(m_lines, [](const ScriptLine& line) {
            return !line.words.empty() && is_one_of(line.words[0], ".", "source");
        });
    }

    bool calls_function(const ScriptLine& line) const {
        return std::ranges::any_of(m_functions,
                                   [&](const std::string& name) { return is_in(name, line.words); });
    }

    // `|| exit 1` and `&& ./app` also occur in a plain build, so they do not count.
    bool tests_status(const ScriptLine& line) const {
        static const Regex notes_answer("(&&|\\|\\|)[ \t]*(echo |printf |[A-Za-z_][A-Za-z_0-9]*\\+?=)");
        static const Regex goes_on_anyway("\\|\\|[ \t]*(true|:)|&&[ \t]*\\{");
        static const Regex captures_errors("(\\$\\(|`)[^)`]*2>&1");
        const std::span<const ScriptLine> rest = lines_after(line);
        return has_command_as_condition(line) || notes_answer.search(line.text) ||
               goes_on_anyway.search(line.text) || captures_errors.search(line.text) ||
               contains(line.text, "$?") || (!rest.empty() && contains(rest[0].text, "$?"));
    }

    // As `[ -x test ]` and `if grep error errors.txt` do.
    bool tests_files_of(const ScriptLine& compile) const {
        static const Regex output("( -o|>) *([^ >&;]+)");
        static const Regex test("(^|[ \t;])((el)?if|test|\\[\\[?|grep)[ \t].*");
        const Strings files = operands_in(compile.text, output);
        for (const ScriptLine& line : std::span(&compile, m_lines.data() + m_lines.size())) {
            std::string text = line.text;
            // On the compile's own line, only the statements that follow count.
            if (&line == &compile)
                text.erase(0, text.find(';', text.rfind(" -o")));
            const std::optional<Strings> found = test.search(text);
            if (!found)
                continue;
            for (const std::string& word : bare_words((*found)[0]))
                if (word != "null" && is_in(word, files))
                    return true;
        }
        return false;
    }

    // A function hands its status on to its callers.
    bool is_function_tested(const std::string& function, int depth) const {
        constexpr int deepest_call = 3;
        if (function.empty() || depth == deepest_call)
            return false;
        for (const ScriptLine& line : m_lines) {
            const bool is_call = line.function != function && is_in(function, line.words);
            if (is_call && (tests_status(line) || is_function_tested(line.function, depth + 1)))
                return true;
        }
        return false;
    }

    bool exits_script(const std::string& function) const {
        return std::ranges::any_of(m_lines, [&](const ScriptLine& line) {
            return line.function == function && is_in("exit", line.words);
        });
    }

    // The function does the asking. One that runs "$@" and exits on a failure is a build's.
    bool calls_checking_function(const ScriptLine& call) const {
        for (const ScriptLine& line : m_lines) {
            if (line.function.empty() || !is_in(line.function, call.words))
                continue;
            const bool runs_arguments = is_in("$@", line.words) || is_in("eval", line.words);
            const bool compiles = std::ranges::any_of(line.words, is_compiler_word) ||
                                  (runs_arguments && !exits_script(line.function));
            if (compiles && (tests_status(line) || tests_files_of(line)))
                return true;
        }
        return false;
    }

    ScriptLines m_lines;
    Strings m_functions;
};

} // namespace

bool script_runs_as_check(const ScriptRun& script, const CommandLine& command) {
    const Strings inputs = command.values(Option::input);
    const bool is_diverted = !script.errors_file.empty();
    const bool is_discarded = script.errors_file == "null";
    if (inputs.empty() || (inputs.size() > 1 && !is_discarded))
        return false;
    // Most recipes end here, unread.
    if (!is_diverted && !contains(script.text, ">"))
        return false;
    const std::string source = file_name(inputs[0]);
    // libtool's script is long, and runs each compile of its project.
    constexpr size_t longest_read_on_suspicion = 64 << 10;
    if (!is_diverted && script.text.size() > longest_read_on_suspicion && !contains(script.text, source))
        return false;

    const ShellScript shell(script.text);
    std::vector<const ScriptLine*> lines = shell.lines_that_compile(source);
    const auto names_errors_file = [&](const ScriptLine* line) {
        return is_in(script.errors_file, line->words);
    };
    // A script that names cudacc wants its repairs.
    if (std::ranges::any_of(lines, [](const ScriptLine* line) { return names_cudacc(*line); }))
        return false;
    if (is_diverted && std::ranges::any_of(lines, names_errors_file)) {
        if (is_discarded)
            return true;
        lines = filtered(lines, names_errors_file);
    }
    for (const ScriptLine* line : lines) {
        const bool hides_errors = is_diverted && !is_in("tee", line->words);
        if ((hides_errors || shell.writes_source_of(*line, source)) && shell.asks_for_result(*line))
            return true;
    }
    return false;
}

} // namespace cudacc
