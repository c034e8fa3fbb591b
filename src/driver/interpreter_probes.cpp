#include "driver/interpreter_probes.h"

#include "driver/callers.h"
#include "util/files.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

bool runs_setup_py(const Ancestor& python) {
    return matches_any({"*setup.py*", "*_in_process.py*", "*build_meta*"}, join(python.arguments));
}

// A project in such a folder has its setup.py there.
bool is_in_folder_from_mkdtemp(const std::string& path) {
    const std::string folder = folder_of(tidy_path(path));
    return matches("tmp????????", file_name(folder)) && !exists(in_folder(folder, "setup.py"));
}

// With -E or -P, CMake is a step of a build.
bool is_configuring_cmake(const Ancestor& process) {
    return process.program == "cmake" && !is_in("-E", process.arguments) && !is_in("-P", process.arguments);
}

// A script that ends at the first failed command is a build, not a check.
bool stops_at_failure(const std::string& script) {
    static const Regex raises("check *= *True|check_call|check_output|COMMAND_ERROR_IS_FATAL");
    return raises.search(script) && !contains(script, "except");
}

bool builds_program_from_source(const CommandLine& command) {
    return command.links() && !command.has_flag({"-shared", "--shared"}) && !command.sources().empty();
}

} // namespace

bool is_interpreter(const Ancestor& process) {
    if (process.program == "cmake")
        return !is_in("-E", process.arguments);
    return matches_any({"python*", "perl*", "ruby*"}, process.program);
}

bool interpreter_runs_as_check(const Ancestor& interpreter, const CommandLine& command) {
    const Strings inputs = command.values(Option::input);
    if (inputs.size() != 1)
        return false;
    const bool is_setup_py = runs_setup_py(interpreter);
    if (is_setup_py && is_in_folder_from_mkdtemp(inputs[0]))
        return true;
    if (!has_other_stderr(interpreter))
        return false;
    if (is_configuring_cmake(interpreter) || (is_setup_py && !command.has_cuda_source()))
        return true;
    // A test suite that runs cudacc by name captures its errors too.
    if (!is_unaware_of_cudacc(interpreter))
        return false;
    const bool is_generated = !command.sources().empty() && is_newer_than_process(inputs[0], interpreter);
    // waf compiles generated sources too, and its checks have a mark.
    const std::string script_name = file_name(script_name_of(interpreter));
    if (script_name == "waf" || (!is_generated && !builds_program_from_source(command)))
        return false;
    return !stops_at_failure(script_of(interpreter));
}

} // namespace cudacc
