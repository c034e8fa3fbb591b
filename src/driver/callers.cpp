#include "driver/callers.h"

#include "preload/contract.h"
#include "util/environment.h"
#include "util/error.h"
#include "util/files.h"
#include "util/nanoseconds.h"
#include "util/pattern.h"

#include <ctime>
#include <sys/stat.h>
#include <unistd.h>

namespace cudacc {
namespace {

constexpr size_t k_largest_script = 4 << 20;
constexpr const char* k_own_stderr = "/proc/self/fd/2";

std::string in_proc(int process, std::string_view entry) {
    return fmt::format("/proc/{}/{}", process, entry);
}

// The links in /proc to the files that a process has open with that access.
Strings open_descriptors(int process, mode_t access) {
    const std::string folder = in_proc(process, "fd");
    Strings links;
    for (const std::string& number : list_folder(folder)) {
        const std::string link = in_folder(folder, number);
        struct stat status {};
        if (lstat(link.c_str(), &status) == 0 && (status.st_mode & access))
            links.push_back(link);
    }
    return links;
}

// As "pipe:[123]".
Strings pipes_of(int process, mode_t access) {
    Strings pipes;
    for (const std::string& link : open_descriptors(process, access)) {
        const std::string target = file_name(link_target(link));
        if (target.starts_with("pipe:"))
            pipes.push_back(target);
    }
    return pipes;
}

// dash redirects its own descriptors while a command runs, and so does bash for a function. They keep the
// old ones from number 10 on, where no child inherits them.
bool has_set_stderr_aside(const Ancestor& shell) {
    constexpr int first_saved_descriptor = 10;
    for (const std::string& link : open_descriptors(shell.id, S_IWUSR)) {
        const std::string number = file_name(link);
        const bool is_inherited = same_file(link, "/proc/self/fd/" + number);
        if (leading_number(number) >= first_saved_descriptor && !is_inherited &&
            !same_file(link, k_own_stderr))
            return true;
    }
    return false;
}

// The first argument that is no option, or the end. CMake's script follows -P.
size_t script_position(const Ancestor& process) {
    const Strings& words = process.arguments;
    for (size_t i = 1; i < words.size(); i++) {
        if (process.program == "cmake" && words[i - 1] != "-P")
            continue;
        const bool is_value_of_option = is_shell(process) && matches("-*o", words[i - 1]); // -eo pipefail
        if (!words[i].starts_with('-') && !is_value_of_option)
            return i;
    }
    return words.size();
}

// The script may have changed its folder, but a shell keeps it open.
std::string path_of_script(const Ancestor& process, const std::string& name) {
    for (const std::string& link : open_descriptors(process.id, S_IRUSR))
        if (file_name(link_target(link)) == file_name(name))
            return link;
    return in_folder(in_proc(process.id, "cwd"), name);
}

} // namespace

bool is_shell(const Ancestor& process) {
    return is_one_of(process.program, "sh", "ash", "bash", "dash", "ksh", "zsh", "csh", "busybox", "env",
                     "timeout", "ccache");
}

bool runs_inline_script(const Ancestor& shell) {
    for (size_t i = 1; i < script_position(shell); i++) {
        const std::string& option = shell.arguments[i];
        if (option.starts_with('-') && !option.starts_with("--") && contains(option, "c"))
            return shell.program != "cmake";
    }
    return false;
}

std::string script_name_of(const Ancestor& process) {
    const size_t position = script_position(process);
    if (position >= process.arguments.size() || runs_inline_script(process))
        return "";
    return process.arguments[position];
}

std::string script_of(const Ancestor& process) {
    const size_t position = script_position(process);
    if (position >= process.arguments.size())
        return "";
    if (runs_inline_script(process))
        return process.arguments[position];
    try {
        return read_file(path_of_script(process, process.arguments[position]), k_largest_script).value_or("");
    } catch (const Error&) {
        return "";
    }
}

bool has_other_stderr(const Ancestor& process) {
    const std::string theirs = in_proc(process.id, "fd/2");
    return exists(theirs) && !same_file(theirs, k_own_stderr);
}

bool script_diverts_errors(const std::vector<Ancestor>& callers) {
    for (const Ancestor& shell : callers) {
        // A subshell has the arguments of its script.
        if (shell.arguments != callers.front().arguments)
            break;
        if (has_other_stderr(shell) || has_set_stderr_aside(shell))
            return true;
    }
    return false;
}

bool make_reads_output(const Ancestor& make, int child) {
    // make holds both ends of the jobserver's pipe.
    const Strings written_by_make = pipes_of(make.id, S_IWUSR);
    const Strings written_by_child = filtered(
        pipes_of(child, S_IWUSR), [&](const std::string& pipe) { return !is_in(pipe, written_by_make); });
    if (written_by_child.empty())
        return false;
    const Strings read_by_make = pipes_of(make.id, S_IRUSR);
    return std::ranges::any_of(written_by_child,
                               [&](const std::string& pipe) { return is_in(pipe, read_by_make); });
}

bool is_newer_than_process(const std::string& path, const Ancestor& process) {
    // The start is in clock ticks since boot, and rounded down. It is the 20th field after the name.
    constexpr size_t start_field = 19;
    const std::string status = read_file(in_proc(process.id, "stat")).value_or("");
    const Strings fields = split_on_space(status.substr(status.rfind(')') + 1));
    if (fields.size() <= start_field || !exists(path))
        return false;
    const int64_t ticks = std::strtoll(fields[start_field].c_str(), nullptr, 10) + 1;
    timespec uptime{};
    clock_gettime(CLOCK_BOOTTIME, &uptime);
    const int64_t boot = current_time() - nanoseconds(uptime);
    return !is_unchanged_since(path, boot + ticks * (k_nanoseconds_of_second / sysconf(_SC_CLK_TCK)));
}

bool is_unaware_of_cudacc(const Ancestor& process) {
    if (!variable(k_wrap_variable).empty())
        return true;
    static const Regex chooses_cudacc("^[A-Z_]*(CC|CXX|FC|COMPILER)=(.*/)?cudacc[^/]*$");
    const std::string environment = read_file(in_proc(process.id, "environ")).value_or("");
    return std::ranges::any_of(split(environment, std::string(1, '\0')), [](const std::string& entry) {
        return chooses_cudacc.search(entry).has_value();
    });
}

bool is_prefix_of_ccache() {
    const std::vector<Ancestor> parents = ancestors(1);
    if (parents.empty() || parents[0].program != "ccache")
        return false;
    // Under `ccache cudacc gcc`, or a link to ccache with our name, cudacc is part of the cache's key.
    const Strings& words = parents[0].arguments;
    const bool is_in_key = (!words.empty() && is_cudacc_name(words[0].c_str())) ||
                           (words.size() > 1 && is_cudacc_name(words[1].c_str()));
    return !is_in_key;
}

} // namespace cudacc
