#include "cache/caching_system.h"

namespace cudacc {

Status CachingSystem::run(const Process& process) {
    if (!process.on_stdout || !process.on_stderr)
        return m_machine.run(process);
    Process trial = process;
    // Where gcc is a link to ccache, its statistics would change with every run.
    trial.environment["CCACHE_DISABLE"] = "1";
    if (const std::optional<Status> status = m_cache.recall(trial))
        return *status;
    return m_cache.run_trial(trial);
}

} // namespace cudacc
