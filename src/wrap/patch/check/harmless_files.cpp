#include "wrap/patch/check/harmless_files.h"

#include "buildfile/cmake_file.h"
#include "buildfile/shell_words.h"
#include "preload/contract.h"
#include "report/report.h"
#include "tables/builds.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

constexpr const char* k_cannot_confine =
    "this machine has neither Landlock nor user namespaces to confine it";
constexpr size_t k_most_approved_commands = 2000;

// The folders of the build exist in the copy, so mkdir has nothing to do.
constexpr const char* k_guarded_shell = R"sh(#!/bin/sh
for command; do :; done
case $command in
''{approved}) PATH={folder}:$PATH exec {shell} -c "mkdir() {{ :; }}; $command" ;;
esac
printf '%s\0' "$command" >> "$0.noted"
exit 1
)sh";

bool asks_compiler_about_itself(const Strings& words) {
    const auto is_query = [](const std::string& word) {
        return matches("@(--version|--help|-[vV]|-dump*version|-dumpmachine|-print-*|--list-gpu-*)", word);
    };
    return is_compiler_name(words[0].c_str()) && std::all_of(words.begin() + 1, words.end(), is_query);
}

bool is_printing_command(const Strings& words) {
    const std::string text = join(words) + " ";
    return asks_compiler_about_itself(words) || (matches_any(build_tables().printing_commands, text) &&
                                                 !matches_any(build_tables().writing_commands, text));
}

// What stands in $(...) and between backquotes.
Strings substituted_scripts(const std::string& word) {
    Strings scripts;
    for (size_t at = 0; at < word.size(); at++) {
        size_t start = at + 1;
        if (word[at] == '`')
            at = std::min(word.find('`', start), word.size());
        else if (word.compare(at, 2, "$(") == 0)
            at = closing_bracket(word, start++);
        else
            continue;
        scripts.push_back(word.substr(start, at - start));
    }
    return scripts;
}

bool cmake_runs_only_printing_commands(const BuildFile& file, Span statement) {
    std::vector<Strings> commands;
    bool is_in_command = false;
    for (const CMakeCommand& command : read_cmake_commands(file.path, file.code_of(statement))) {
        for (const Word& word : command.words) {
            if (word.text.ends_with("_FILE"))
                return false;
            if (word.text == "COMMAND")
                commands.emplace_back();
            if (matches("@(COMMAND|TIMEOUT|@(WORKING|RESULT|RESULTS|OUTPUT|ERROR)_+([A-Z_]))", word.text))
                is_in_command = word.text == "COMMAND";
            else if (is_in_command && word.text == "${GIT_EXECUTABLE}")
                commands.back().emplace_back("git");
            else if (is_in_command && matches("${@(CMAKE_*_COMPILER|*_NVCC_EXECUTABLE)}", word.text))
                commands.back().emplace_back("cc");
            else if (is_in_command)
                commands.back().push_back(word.text);
        }
    }
    return !commands.empty() && std::ranges::all_of(commands, [](const Strings& words) {
        return !words.empty() && !is_one_of(words[0], "make", "mkdir") && is_printing_command(words);
    });
}

} // namespace

bool only_prints_something(const std::string& script) {
    // The colon keeps a redirection that has no command of its own, as in (date) > file.
    for (const ShellCommand& command : shell_commands(replace_all(script, ">", " : >")))
        if (!is_one_of(join(command.outputs), "", "|"))
            return false;
    return std::ranges::all_of(shell_commands(script), [](const ShellCommand& command) {
        const Strings words = command.texts();
        // A make could be given another shell.
        return is_printing_command(words) && !contains(join(words), "--eval") &&
               std::ranges::all_of(substituted_scripts(join(words)), only_prints_something);
    });
}

bool may_run_harmful_command(const BuildFile& file, Span statement) {
    static const Regex make_acts("\\$[({](file[ \t]+>|guile[ \t])|^ *-?load |override.*SHELL");
    static const Regex acts("execute_process|exec_program|try_run|_source_runs|fetchcontent|cmake_language|"
                            "run_command|subproject|\\.run\\(|export *\\( *package|file *\\( *(down|up)load");
    static const Regex names_outside("(file|_directory) *\\(.*(\\$env|[ \"]/|\\.\\./)");
    static const Regex reads("^[ \t]*(find_file|file *\\( *(glob|read|strings|relative_path|to_))");
    const std::string_view code = file.code_of(statement);
    if (file.syntax == Syntax::make)
        return make_acts.search(std::string(code)).has_value();
    const std::string lower = lower_case(code);
    if (first_name_in(lower) == "execute_process")
        return !cmake_runs_only_printing_commands(file, statement);
    return acts.search(lower) || (names_outside.search(lower) && !reads.search(lower));
}

void require_harmless_files(const Build& build) {
    for (const BuildFile& file : build.files)
        for (const Span statement : file.statements)
            if (may_run_harmful_command(file, statement))
                throw Unanswered(fmt::format("{} may run a command, and {}",
                                             build.project.place_of(file.path, statement.offset),
                                             k_cannot_confine));
}

GuardedShell::GuardedShell(const Build& build, std::string folder) : m_folder(std::move(folder)) {
    static const Regex chooses_bash("SHELL[ \t]*:?=[^\n]*bash");
    for (const BuildFile& file : build.files)
        if (chooses_bash.search(file.code))
            m_real_shell = "bash";
    update_script();
}

bool GuardedShell::approve_noted() {
    const Strings noted = split(read_file(path() + ".noted").value_or(""), std::string(1, '\0'));
    if (noted.empty())
        return false;
    write_file(path() + ".noted", "");
    // The others may turn out harmless in the next run, once they have the output of these.
    const Strings harmless = filtered(noted, only_prints_something);
    if (harmless.empty() || m_approved.size() > k_most_approved_commands)
        throw Unanswered(fmt::format("make would run '{}', and {}",
                                     cut_to(60, join(split_on_space(noted[0]))), k_cannot_confine));
    append(m_approved, harmless);
    update_script();
    return true;
}

void GuardedShell::update_script() const {
    std::string approved;
    for (const std::string& command : m_approved)
        approved += fmt::format(" | '{}'", replace_all(command, "'", "'\\''"));
    write_script(path(),
                 fmt::format(k_guarded_shell, fmt::arg("approved", approved),
                             fmt::arg("folder", shell_word(m_folder)), fmt::arg("shell", m_real_shell)));
}

} // namespace cudacc
