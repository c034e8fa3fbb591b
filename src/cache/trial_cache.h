// Remembers what tools have answered, so that a repair is paid for once.
//
// It remembers runs, never findings. A run is recalled only if its command, its environment and every path
// that it used (footprint.h) are as they were. The passes then reason as ever, from the same answers. So a
// warm build says and does what a cold one would, and no pass needs to know of the cache.
#pragma once

#include "cache/file_states.h"
#include "cache/store.h"
#include "settings/settings.h"
#include "util/system.h"

namespace cudacc {

// The user's cache, or "" if this call is to leave nothing behind.
std::string cache_folder(const Settings& settings);

class TrialCache {
public:
    // With "" for a folder, it lasts as long as the scratch folder.
    TrialCache(const std::string& folder, const std::string& scratch, System& machine);

    // Gives the process's listeners what it would print, and writes its files in scratch. Nothing if it has
    // to run.
    std::optional<Status> recall(const Process& process);

    // Runs it, and remembers that if it can. It cannot if the run leaves a file outside scratch.
    Status run_trial(const Process& process);
    // Likewise, but only a failure is remembered, and none of its files. So after it is recalled, there must
    // be a real compile, of the repaired command or of this one.
    Status run_compile(const Process& process, const std::string& output);

    // The loader of a 32-bit program, of another C library or in a container may object to our library. Its
    // lines are kept from the listener, but they may be why the last run has failed.
    bool has_loader_objected() const { return m_has_loader_objected; }

    // Whether every run so far was recalled, or could be traced.
    bool has_followed_all_tools() const { return m_has_followed_all; }

private:
    struct TracedRun {
        std::string key;
        // Nothing if the run must not be remembered.
        std::optional<Footprint> footprint = {};
        int64_t started_at = 0;
    };

    std::string key_of(const Process& process);
    std::optional<Process> with_tracing(Process process) const;
    Listener without_objections(Listener listener);
    // The process's listeners must fill `result` with what it prints.
    TracedRun run_traced(const Process& process, Captured& result);
    void remember(TracedRun traced, Captured result);

    Store m_store;
    std::string m_scratch;
    std::string m_trace;
    System& m_machine;
    FileStates m_states;
    bool m_has_followed_all = true;
    bool m_has_loader_objected = false;
};

} // namespace cudacc
