#include "wrap/steps/script_command.h"

#include "buildfile/shell_variables.h"
#include "preload/contract.h"
#include "toolchain/programs.h"
#include "util/paths.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// CMake's output, which its build tools need.
constexpr const char* k_build_files = "CMakeCache.txt";

bool only_starts_next(const std::string& word) {
    return is_one_of(file_name(word), "bash", "command", "dash", "env", "exec", "nice", "sh", "sudo",
                     "time") ||
           is_cache_name(word.c_str()) || matches("+([A-Za-z_0-9])=*", word);
}

} // namespace

bool is_unknown_word(const std::string& word) {
    return contains(word, k_unknown_text);
}

ScriptCommand::ScriptCommand(Strings all) : words(std::move(all)) {
    while (words.size() > 1 && !words[1].starts_with('-') && only_starts_next(words[0]))
        words.erase(words.begin());
}

std::string ScriptCommand::name() const {
    return file_name(words[0]);
}

bool ScriptCommand::may_be_compiler() const {
    return is_compiler_name(words[0].c_str()) || is_unknown_word(name());
}

bool ScriptCommand::runs_build_files() const {
    return is_one_of(name(), "make", "gmake", "ninja") || (name() == "cmake" && is_in("--build", words));
}

bool ScriptCommand::looks_for_programs() const {
    return is_one_of(name(), "hash", "type", "which") ||
           (name() == "command" && (is_in("-v", words) || is_in("-V", words)));
}

CommandLine ScriptCommand::as_compile() const {
    // The file may not be written yet.
    const Strings plain = filtered(arguments(), [](const std::string& word) {
        return !word.starts_with('@') && !matches("-*@(optf|options-file)*", word);
    });
    return CommandLine::parse(is_nvcc(name()) ? Dialect::nvcc : Dialect::gcc, plain);
}

Strings ScriptCommand::outputs() const {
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

bool ScriptCommand::may_write_any_of(const Strings& files) const {
    const Strings written = outputs();
    if (written.empty())
        return !starts_no_compiler() || is_one_of(name(), "cat", "ln", "tee");
    return std::ranges::any_of(
        written, [&](const std::string& file) { return is_unknown_word(file) || is_in(file, files); });
}

Strings ScriptCommand::inputs() const {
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

bool ScriptCommand::may_build_program() const {
    if (may_be_compiler())
        return as_compile().links() && as_compile().has(Option::input);
    const auto is_other_goal = [](const std::string& word) {
        return is_one_of(word, "check", "clean", "distclean", "install", "run", "test");
    };
    if (runs_build_files())
        return std::ranges::none_of(words, is_other_goal);
    return matches("@(*.sh|*.py|*sh|pip*|python*|ar|ld|cargo|rustc|go|meson|scons)", name());
}

bool ScriptCommand::starts_no_compiler() const {
    return is_one_of(name(), "[", ":", "cat", "cd", "chmod", "cp", "echo", "grep", "ln", "ls", "mkdir", "mv",
                     "popd", "printf", "pushd", "rm", "tee", "test", "touch", "true", "wait");
}

} // namespace cudacc
