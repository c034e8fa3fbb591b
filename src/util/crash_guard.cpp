#include "util/crash_guard.h"

#include "util/error.h"

#include <array>
#include <csetjmp>
#include <csignal>
#include <map>

namespace cudacc {
namespace {

// While it lives, a crash jumps to `landing`.
class CrashHandlers {
public:
    static inline sigjmp_buf landing;

    CrashHandlers() {
        // A stack of its own, in case the crash is an overflow.
        static std::array<char, 65536> memory;
        const stack_t stack{memory.data(), 0, memory.size()};
        sigaltstack(&stack, nullptr);
        struct sigaction action {};
        action.sa_handler = [](int number) { siglongjmp(landing, number); };
        action.sa_flags = SA_ONSTACK;
        for (auto& [number, before] : m_before)
            sigaction(number, &action, &before);
    }
    CrashHandlers(const CrashHandlers&) = delete;
    CrashHandlers& operator=(const CrashHandlers&) = delete;
    ~CrashHandlers() {
        for (const auto& [number, before] : m_before)
            sigaction(number, &before, nullptr);
    }

private:
    std::map<int, struct sigaction> m_before{
        {SIGSEGV, {}}, {SIGBUS, {}}, {SIGFPE, {}}, {SIGILL, {}}, {SIGABRT, {}}};
};

} // namespace

void run_guarded(const std::function<void()>& work) {
    const CrashHandlers handlers;
    if (sigsetjmp(CrashHandlers::landing, 1) != 0)
        throw Error("the analysis crashed");
    work();
}

} // namespace cudacc
