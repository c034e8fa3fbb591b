#include "wrap/callers.h"

#include "buildfile/make_output.h"
#include "util/files.h"
#include "util/pattern.h"

#include <unistd.h>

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

void add_invocation(Caller& caller, const Ancestor& process) {
    caller.program = target_in_proc(process, "exe");
    caller.arguments = process.arguments;
    caller.environment =
        split(read_file(fmt::format("/proc/{}/environ", process.id)).value_or(""), std::string(1, '\0'));
}

EnvironmentChanges environment_of(const Caller& caller) {
    EnvironmentChanges changes;
    for (char** entry = environ; *entry; entry++)
        changes[split(*entry, "=").at(0)] = std::nullopt;
    for (const std::string& entry : caller.environment) {
        const size_t sign = entry.find('=');
        if (sign != std::string::npos && !entry.starts_with("CUDACC_WRAP"))
            changes[entry.substr(0, sign)] = entry.substr(sign + 1);
    }
    changes.erase("LD_PRELOAD");
    changes.erase("PWD");
    return changes;
}

std::pair<Strings, Strings> arguments_and_goals_of(const Caller& make) {
    static const Regex with_value("^(-[A-Za-z]*([CfIoW])|--(directory|file|makefile|(include-dir)))$");
    Strings kept;
    Strings goals;
    for (const std::string& file : make.files)
        append(kept, {"-f", file});
    for (size_t i = 1; i < make.arguments.size(); i++) {
        const std::string& word = make.arguments[i];
        const bool is_job_count =
            matches("+([0-9.])", word) && matches("-*@(j|l|jobs)", make.arguments[i - 1]);
        const std::optional<Strings> option = with_value.search(word);
        if (option && !matches("-[CfI]?*", word)) {
            i++;
            const bool names_include_folder = (*option)[2] == "I" || !(*option)[4].empty();
            if (names_include_folder && i < make.arguments.size())
                append(kept, {"-I", make.arguments[i]});
        } else if (matches("@(-[erR]|-I*|--include-dir=*|--no-builtin-*|[!-]*=*)", word)) {
            kept.push_back(word);
        } else if (!word.starts_with('-') && !is_job_count) {
            goals.push_back(word);
        }
    }
    return {kept, goals};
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
        add_invocation(caller, process);
        if (caller.kind == Caller::make && !callers.empty() && callers.back().kind == Caller::make)
            callers.back().environment.clear();
        callers.push_back(std::move(caller));
    }
    return callers;
}

} // namespace cudacc
