#include "cache/caching_system.h"

namespace cudacc {
namespace {

constexpr size_t k_most_errors_held = 4 << 20;

} // namespace

Status CachingSystem::run(const Process& process) {
    if (!process.on_stdout || !process.on_stderr)
        return m_machine.run(process);
    Process held = process;
    // Where gcc is a link to ccache, its statistics would change with every run.
    held.environment["CCACHE_DISABLE"] = "1";
    if (const std::optional<Status> status = m_cache.recall(held))
        return *status;

    Captured answer;
    held.on_stdout = [&](std::string_view text) { answer.out += text; };
    held.on_stderr = [&](std::string_view text) {
        if (answer.err.size() < k_most_errors_held)
            answer.err += text;
    };
    const Status status = m_cache.run_trial(held);
    if (!status.ok() && m_cache.has_loader_objected())
        return m_machine.run(process);
    process.on_stdout(answer.out);
    process.on_stderr(answer.err);
    return status;
}

} // namespace cudacc
