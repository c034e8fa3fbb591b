#include "driver/probes.h"

#include "driver/callers.h"
#include "driver/interpreter_probes.h"
#include "driver/script_probes.h"
#include "util/environment.h"
#include "util/files.h"
#include "util/pattern.h"

#include <unistd.h>

namespace cudacc {
namespace {

// Wildcards for the working folder, and for the name of any input or of the output.
struct Mark {
    const char* folder;
    const char* file;
    Probe probe;
};

// The first that fits decides.
constexpr Mark k_marks[] = {
    {"*", "__cmake_determine_cuda", Probe::query},
    {"*/CMakeFiles/*/CompilerIdCUDA", "*", Probe::cmake_identification},
    {"*", "CMakeCUDACompilerABI.*", Probe::compiler_test},
    {"*/CMakeFiles/CMakeScratch/*", "main.cu*", Probe::compiler_test},
    {"*/CMakeFiles/CMakeTmp*", "main.cu*", Probe::compiler_test},
    {"*/meson-private*", "sanity*.cu", Probe::compiler_test},
    {"*/CMakeFiles/*/CompilerId*", "*", Probe::check},
    {"*/CMakeFiles/CMakeScratch/*", "*", Probe::check},
    {"*/CMakeFiles/CMakeTmp*", "*", Probe::check},
    {"*/CMakeFiles/_CMakeLTOTest-*", "*", Probe::check},
    {"*/CMakeFiles/FortranCInterface*", "*", Probe::check},
    {"*/CMakeFiles/Check*", "*", Probe::check},
    {"*", "cmTC_[0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f]*", Probe::check},
    {"*/meson-private", "*", Probe::check},
    {"*/meson-private/*", "*", Probe::check},
    {"*/.conf_check_*", "*", Probe::check},
    {"*", "conftest", Probe::check},
    {"*", "conftest_+([0-9a-f])_+([0-9])*", Probe::check},
    {"*", "conftest.*", Probe::check},
    {"*", "flag_check.*", Probe::check},
    {"*", "*detect_compiler_family.c", Probe::check},
};

bool has_mark(const Mark& mark, const std::string& folder, const Strings& files) {
    const auto fits = [&](const std::string& file) { return matches(mark.file, file_name(file)); };
    return matches(mark.folder, folder) && std::ranges::any_of(files, fits);
}

// The shell writes <(command) as /dev/fd/63, which may stand in any option.
bool uses_stream(const CommandLine& command) {
    const auto names_stream = [](const std::string& word) {
        return contains(word, "/dev/fd/") || contains(word, "/proc/self/fd/") || contains(word, "/dev/stdin");
    };
    const auto has_stream = [&](const Argument& argument) {
        return std::ranges::any_of(argument.words, names_stream);
    };
    return std::ranges::any_of(command.arguments, has_stream) ||
           std::ranges::any_of(command.sources(), is_pipe) || is_one_of(command.output(), "-", "/dev/stdout");
}

bool runs_configure(const Ancestor& process) {
    if (!is_shell(process) && !is_interpreter(process))
        return false;
    return is_one_of(file_name(script_name_of(process)), "configure", "configure.sh", "configure.py",
                     "configure.pl");
}

// setuptools' has_function, and the checks in many a setup.py, compile a file that Python's tempfile has
// named. Its object gets the same path without the leading slash.
bool is_pythons_trial(const CommandLine& command, const Surroundings& surroundings) {
    static const Regex random_ending(".[a-z0-9_]{8}$");
    const Strings inputs = command.values(Option::input);
    return inputs.size() == 1 && ("/" + folder_of(inputs[0])).ends_with(surroundings.temporary_folder) &&
           random_ending.search(stem_of(inputs[0]));
}

bool is_make(const Ancestor& process) {
    return is_one_of(process.program, "make", "gmake");
}

// The shells above this process, and the first program that is none.
std::vector<Ancestor> nearest_callers(const Surroundings& surroundings) {
    constexpr size_t most_shells = 8;
    std::vector<Ancestor> callers = surroundings.ancestors(1);
    if (!callers.empty() && is_shell(callers[0]))
        callers = surroundings.ancestors(most_shells);
    const auto first_program = std::ranges::find_if_not(callers, is_shell);
    if (first_program != callers.end())
        callers.erase(first_program + 1, callers.end());
    return callers;
}

bool is_shells_check(const CommandLine& command, const std::vector<Ancestor>& callers) {
    ScriptRun script{script_of(callers.front())};
    if (contains(script.text, ">") && script_diverts_errors(callers))
        script.errors_file = file_name(link_target("/proc/self/fd/2"));
    return script_runs_as_check(script, command);
}

bool is_hand_written_check(const CommandLine& command, const Surroundings& surroundings) {
    const std::vector<Ancestor> callers = nearest_callers(surroundings);
    if (callers.empty())
        return false;
    const Ancestor& parent = callers.front();
    const Ancestor& program = callers.back();
    const bool is_direct = callers.size() == 1;
    if (std::ranges::any_of(callers, runs_configure))
        return true;
    if (is_shell(parent) && is_shells_check(command, callers))
        return true;
    if (is_make(program)) {
        const int child_of_make = is_direct ? getpid() : callers[callers.size() - 2].id;
        return make_reads_output(program, child_of_make);
    }
    if (is_direct && program.program.starts_with("python")) {
        const bool discards_only_ours = surroundings.errors_are_discarded && !program.discards_errors;
        if (discards_only_ours || is_pythons_trial(command, surroundings))
            return true;
    }
    const bool is_shell_command = callers.size() == 2 && runs_inline_script(parent);
    return is_interpreter(program) && (is_direct || is_shell_command) &&
           interpreter_runs_as_check(program, command);
}

// A recipe that discards one command's errors expects it to fail. If the whole build is silenced, or
// a person silences a single command, that says nothing.
bool caller_expects_failure(const Surroundings& surroundings) {
    constexpr size_t most_ancestors = 16;
    if (!surroundings.errors_are_discarded && !surroundings.is_under_ctest)
        return false;
    const std::vector<Ancestor> callers = surroundings.ancestors(most_ancestors);
    const auto first_program = std::ranges::find_if_not(callers, is_shell);
    if (surroundings.errors_are_discarded && first_program != callers.end() &&
        !first_program->discards_errors && (is_make(*first_program) || first_program->program == "cudacc"))
        return true;
    // A test may pass by failing to compile (WILL_FAIL), unless the test itself asks for cudacc wrap.
    const auto asks = std::ranges::find_if(
        callers, [](const Ancestor& process) { return is_one_of(process.program, "ctest", "cudacc"); });
    return surroundings.is_under_ctest && asks != callers.end() && asks->program == "ctest";
}

} // namespace

Surroundings Surroundings::of_this_process() {
    std::string temporary = variable("TMPDIR");
    temporary.resize(temporary.find_last_not_of('/') + 1);
    if (temporary.empty())
        temporary = "/tmp";
    return {working_folder(), temporary, cudacc::errors_are_discarded(),
            !variable("CTEST_INTERACTIVE_DEBUG_MODE").empty(), cudacc::ancestors};
}

Probe classify_probe(const CommandLine& command, const Surroundings& surroundings) {
    Strings files = command.values(Option::input);
    const Strings linker_words = command.linker_words();
    const bool has_inputs = !files.empty() || command.has(Option::library) ||
                            (command.has(Option::output) && !linker_words.empty());
    if (command.has(Option::query) || !has_inputs || command.is_cut_short() ||
        is_in("--version", linker_words))
        return Probe::query;
    const bool is_by_hand = is_in("-", files) || is_in("/dev/stdin", files) || is_in("/dev/null", files) ||
                            command.output() == "/dev/null";
    files.push_back(command.output());
    for (const Mark& mark : k_marks)
        if (has_mark(mark, surroundings.folder, files))
            return mark.probe;
    if (is_by_hand)
        return Probe::by_hand;
    if (uses_stream(command))
        return Probe::streaming;
    if (caller_expects_failure(surroundings) || is_hand_written_check(command, surroundings))
        return Probe::may_fail;
    return Probe::none;
}

} // namespace cudacc
