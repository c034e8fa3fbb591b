#include "wrap/callers.h"

#include "buildfile/make_output.h"
#include "util/files.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

bool is_wrap(const Ancestor& process) {
    return process.program == "cudacc" && is_in("wrap", process.arguments);
}

std::string target_in_proc(const Ancestor& process, const std::string& entry) {
    return real_path(fmt::format("/proc/{}/{}", process.id, entry));
}

// The values of -f, --file and --makefile.
Strings named_makefiles(const Strings& arguments) {
    static const Regex separate("^(-[A-Za-z]*f|--file|--makefile)$");
    static const Regex joined("^(-f|--file=|--makefile=)(.+)");
    Strings files;
    for (size_t i = 1; i < arguments.size(); i++) {
        if (separate.search(arguments[i]) && i + 1 < arguments.size())
            files.push_back(arguments[i + 1]);
        else if (const std::optional<Strings> found = joined.search(arguments[i]))
            files.push_back((*found)[2]);
    }
    return files;
}

// The script may have changed its folder, but the shell keeps it open.
Caller as_shell(const Ancestor& process) {
    const Strings operands =
        filtered(process.arguments, [](const std::string& word) { return !word.starts_with('-'); });
    if (operands.size() < 2 || is_in("-c", process.arguments))
        return {};
    for (const std::string& descriptor : list_folder(fmt::format("/proc/{}/fd", process.id))) {
        const std::string script = target_in_proc(process, "fd/" + descriptor);
        if (file_name(script) == file_name(operands[1]))
            return {Caller::shell, folder_of(script), {script}};
    }
    return {};
}

// pip runs setup.py inside a script of its own, in the project's folder.
Caller as_python(const Ancestor& process) {
    Caller python{Caller::python, target_in_proc(process, "cwd")};
    if (is_file(python.folder + "/setup.py"))
        python.files = {"setup.py"};
    if (process.arguments.size() > 1 && process.arguments[1].ends_with(".py") &&
        !contains(process.arguments[1], "site-packages"))
        add_once(python.files, process.arguments[1]);
    return python;
}

// It has no files if the process reads none that a patch could edit.
Caller as_caller(const Ancestor& process) {
    if (is_make(process))
        return as_make(process);
    if (is_script_shell(process))
        return as_shell(process);
    if (process.program.starts_with("python"))
        return as_python(process);
    return {};
}

} // namespace

bool is_make(const Ancestor& process) {
    return is_one_of(process.program, "make", "gmake");
}

bool is_script_shell(const Ancestor& process) {
    return is_one_of(process.program, "sh", "bash", "dash");
}

std::optional<std::vector<Ancestor>> callers_up_to_wrap() {
    constexpr size_t most_ancestors = 64;
    std::vector<Ancestor> callers;
    for (const Ancestor& process : ancestors(most_ancestors)) {
        if (is_wrap(process))
            return callers;
        callers.push_back(process);
    }
    return std::nullopt;
}

Caller as_make(const Ancestor& process) {
    Caller make{Caller::make, target_in_proc(process, "cwd"), named_makefiles(process.arguments)};
    if (!make.files.empty())
        return make;
    if (const std::string name = default_makefile_in(make.folder, System::real()); !name.empty())
        make.files = {name};
    return make;
}

std::vector<Caller> callers_with_build_files() {
    constexpr size_t most_ancestors = 32;
    std::vector<Caller> callers;
    for (const Ancestor& process : ancestors(most_ancestors)) {
        if (is_wrap(process))
            break;
        Caller caller = as_caller(process);
        if (caller.files.empty())
            continue;
        caller.program = target_in_proc(process, "exe");
        caller.arguments = process.arguments;
        caller.environment =
            split(read_file(fmt::format("/proc/{}/environ", process.id)).value_or(""), std::string(1, '\0'));
        if (caller.kind == Caller::make && !callers.empty() && callers.back().kind == Caller::make)
            callers.back().environment.clear();
        callers.push_back(std::move(caller));
    }
    return callers;
}

} // namespace cudacc
