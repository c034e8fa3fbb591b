#include "util/process.h"

#include "util/channel.h"
#include "util/console.h"
#include "util/error.h"
#include "util/files.h"
#include "util/log.h"
#include "util/process_tree.h"
#include "util/quoting.h"
#include "util/signals.h"

// Boost.Process 1.74 uses these without including them.
#include <algorithm>
#include <utility>

// It also turns vfork off by mistake, which would add a tenth to our time on each compile.
#define BOOST_POSIX_HAS_VFORK 1

#if __has_include(<boost/process/v1/child.hpp>)
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/extend.hpp>
#include <boost/process/v1/posix.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/child.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/posix.hpp>
namespace bp = boost::process;
#endif

#include <array>
#include <csignal>
#include <cstring>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cudacc {
namespace {

void log_start(const Process& process) {
    std::string line = "run: " + shell_command(process.command);
    if (!process.folder.empty())
        line += " in " + shell_word(process.folder);
    log_line(line);
}

// What execve takes.
class Launch {
public:
    explicit Launch(const Process& process)
        : m_program(find_program(process.command.at(0))), m_arguments(process.command) {
        if (m_program.empty())
            throw Error(fmt::format("cannot run {}: no such program", process.command[0]));
        if (!process.own_name.empty())
            m_arguments[0] = process.own_name;
        if (is_logging())
            log_start(process);
        m_argv = pointers_to(m_arguments);
        change_environment(process.environment);
    }

    const char* program() const { return m_program.c_str(); }
    char** argv() { return m_argv.data(); }
    char** envp() { return m_envp.data(); }

    // For a script without a #! line, as the shell and make would do.
    void go_through_shell() {
        m_arguments[0] = std::exchange(m_program, "/bin/sh");
        m_arguments.insert(m_arguments.begin(), m_program);
        m_argv = pointers_to(m_arguments);
    }

private:
    void change_environment(const EnvironmentChanges& changes) {
        for (const auto& [name, value] : changes)
            if (value)
                m_variables.push_back(fmt::format("{}={}", name, *value));
        for (char** entry = environ; *entry; entry++) {
            const std::string name(*entry, std::strcspn(*entry, "="));
            if (!changes.contains(name))
                m_envp.push_back(*entry);
        }
        append(m_envp, pointers_to(m_variables));
    }

    static std::vector<char*> pointers_to(Strings& words) {
        std::vector<char*> pointers;
        for (std::string& word : words)
            pointers.push_back(word.data());
        pointers.push_back(nullptr);
        return pointers;
    }

    std::string m_program;
    Strings m_arguments;
    Strings m_variables;
    std::vector<char*> m_argv;
    std::vector<char*> m_envp;
};

// Holds signals back except inside ppoll, so that none is lost between a check and the wait.
class SignalsHeld {
public:
    SignalsHeld() {
        sigset_t all;
        sigfillset(&all);
        sigprocmask(SIG_BLOCK, &all, &m_before);
    }
    SignalsHeld(const SignalsHeld&) = delete;
    SignalsHeld& operator=(const SignalsHeld&) = delete;
    ~SignalsHeld() { release(); }

    void release() const { sigprocmask(SIG_SETMASK, &m_before, nullptr); }

    void wait_for(std::array<pollfd, 2> streams) const {
        sigset_t open = m_before;
        sigdelset(&open, SIGCHLD);
        ppoll(streams.data(), streams.size(), nullptr, &open);
    }

private:
    sigset_t m_before{};
};

pid_t start(Launch& launch, const std::function<void()>& prepare_child) {
    // Boost's own argument builder drops an empty word and rewrites quoted ones.
    const auto set_command = [&](auto& executor) {
        executor.exe = launch.program();
        executor.cmd_line = launch.argv();
        executor.env = launch.envp();
    };
    try {
        bp::child child(bp::posix::use_vfork, bp::extend::on_setup(set_command),
                        bp::extend::on_exec_setup([&](auto& /*executor*/) { prepare_child(); }));
        // It reports a failed vfork only in this way.
        if (child.id() <= 0)
            throw Error(system_failure("run", launch.program()));
        // Its wait() reports death by signal N as exit code N.
        child.detach();
        return child.id();
    } catch (const std::system_error& error) {
        if (error.code().value() != ENOEXEC || launch.program() == std::string_view("/bin/sh"))
            throw Error(fmt::format("cannot run {}: {}", launch.program(), error.code().message()));
    }
    launch.go_through_shell();
    return start(launch, prepare_child);
}

// The end is the child's exit, not the pipe's: a daemon that it started may hold that for hours.
Status wait_for(pid_t child, const Process& process, const SignalsHeld& signals, Channel& out, Channel& err) {
    out.leave_writing_to_child();
    err.leave_writing_to_child();
    const auto drain = [&] {
        out.drain();
        err.drain();
    };
    std::vector<pid_t> terminated;
    int status = 0;
    for (bool running = true; running;) {
        signals.wait_for({out.readable(), err.readable()});
        const Signal signal = take_signal();
        if (signal.number && process.on_signal == OnSignal::stop) {
            stop_descendants(signal.number);
            throw Interrupted{signal.number};
        }
        if (signal.number && !signal.from_terminal)
            kill(child, signal.number);
        const pid_t ended = waitpid(child, &status, WNOHANG);
        if (ended < 0)
            throw Error(system_failure("wait for", "a process"));
        running = ended == 0;
        drain();
        if (running && terminated.empty() && process.should_stop && process.should_stop())
            terminated = terminate_tree(child);
    }
    std::erase(terminated, child);
    await_end_of(terminated, drain);
    if (WIFSIGNALED(status))
        return {.signal = WTERMSIG(status)};
    return {.code = WEXITSTATUS(status)};
}

// Writes the result or the exception's message to stdout. It must not return into its parent's callers.
[[noreturn]] void work_and_exit(const std::function<std::string()>& work) {
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    // The work handles one large text after another. Memory that went back to the kernel would fault in anew.
    constexpr int most_bytes_kept = 32 << 20;
    mallopt(M_MMAP_THRESHOLD, most_bytes_kept);
    mallopt(M_TRIM_THRESHOLD, most_bytes_kept);
    try {
        _exit(write_all(STDOUT_FILENO, work()) ? 0 : 1);
    } catch (const Interrupted& interruption) {
        die_of(interruption.signal);
    } catch (const std::exception& error) {
        write_all(STDOUT_FILENO, error.what());
        _exit(1);
    }
}

} // namespace

Status run(const Process& process) {
    Launch launch(process);
    Channel out(STDOUT_FILENO, process.on_stdout);
    Channel err(STDERR_FILENO, process.on_stderr);
    notice_ending_children();
    const SignalsHeld signals;
    throw_if_interrupted();
    const pid_t child = start(launch, [&] {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        out.attach_in_child();
        err.attach_in_child();
        if (!process.folder.empty() && chdir(process.folder.c_str()) != 0)
            _exit(127);
        signals.release();
    });
    const Status status = wait_for(child, process, signals, out, err);
    if (status.signal)
        log_line(fmt::format("{} ended with signal {}", file_name(process.command[0]), status.signal));
    else if (status.code)
        log_line(fmt::format("{} ended with status {}", file_name(process.command[0]), status.code));
    return status;
}

std::string run_isolated(const std::function<std::string()>& work) {
    std::string result;
    const Listener collect = [&](std::string_view text) { result += text; };
    const Listener inherited;
    Channel out(STDOUT_FILENO, collect);
    Channel err(STDERR_FILENO, inherited);
    notice_ending_children();
    const SignalsHeld signals;
    throw_if_interrupted();
    const pid_t child = fork();
    if (child < 0)
        throw Error(system_failure("start", "a process"));
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        out.attach_in_child();
        signals.release();
        work_and_exit(work);
    }
    const Status status = wait_for(child, Process{}, signals, out, err);
    if (status.ok())
        return result;
    if (status.signal || result.empty())
        throw Error("the analysis crashed");
    throw Error(result);
}

void replace_this_process(const Process& process) {
    Launch launch(process);
    execvpe(launch.program(), launch.argv(), launch.envp());
    throw Error(system_failure("run", launch.program()));
}

Strings places_for_program(const std::string& name) {
    if (name.empty() || contains(name, "/"))
        return {name};
    std::string path = variable("PATH");
    if (path.empty())
        path = "/usr/local/bin:/usr/bin:/bin";
    return mapped(folder_list(path), [&](const std::string& folder) { return in_folder(folder, name); });
}

std::string find_program(const std::string& name) {
    for (const std::string& place : places_for_program(name))
        if (is_program(place))
            return place;
    return "";
}

} // namespace cudacc
