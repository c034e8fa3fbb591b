#include "util/signals.h"

#include "util/error.h"
#include "util/lists.h"

#include <csignal>
#include <sys/resource.h>
#include <unistd.h>

namespace cudacc {
namespace {

volatile std::sig_atomic_t g_signal = 0;
volatile std::sig_atomic_t g_from_terminal = 0;

bool is_fault(int number) {
    return is_one_of(number, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS);
}

void note_signal(int number, siginfo_t* information, void* /*context*/) {
    // After a fault of our own there is no going on. One that another process sent has a code below 1.
    if (is_fault(number) && information->si_code > 0) {
        std::signal(number, SIG_DFL);
        std::raise(number);
        return;
    }
    g_from_terminal = information->si_code == SI_KERNEL && is_one_of(number, SIGINT, SIGQUIT, SIGHUP);
    g_signal = number;
}

bool ends_process(int number) {
    return !is_one_of(number, SIGKILL, SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU, SIGCONT, SIGCHLD, SIGURG,
                      SIGWINCH);
}

} // namespace

void catch_fatal_signals() {
    struct sigaction action {};
    action.sa_sigaction = note_signal;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    for (int number = 1; number <= SIGRTMAX; number++) {
        // A sanitizer or a profiler keeps its handlers.
        struct sigaction inherited {};
        if (ends_process(number) && sigaction(number, nullptr, &inherited) == 0 &&
            inherited.sa_handler == SIG_DFL)
            sigaction(number, &action, nullptr);
    }
}

void notice_ending_children() {
    struct sigaction action {};
    action.sa_handler = [](int /*number*/) {};
    action.sa_flags = SA_RESTART | SA_NOCLDSTOP;
    sigaction(SIGCHLD, &action, nullptr);
}

Signal take_signal() {
    const Signal signal{g_signal, g_from_terminal != 0};
    if (signal.number)
        g_signal = 0;
    return signal;
}

void throw_if_interrupted() {
    if (const int number = take_signal().number)
        throw Interrupted{number};
}

void die_of(int signal) {
    // The crash, if it was one, is a child's: a core of ours would only replace that one.
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
    _exit(128 + signal);
}

} // namespace cudacc
