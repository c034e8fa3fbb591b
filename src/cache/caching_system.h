// The machine as an analysis sees it: each tool whose output it captures goes through the cache.
#pragma once

#include "cache/trial_cache.h"

namespace cudacc {

class CachingSystem : public System {
public:
    CachingSystem(System& machine, const Settings& settings, const std::string& scratch)
        : m_machine(machine), m_cache(cache_folder(settings), scratch, machine) {}

    const TrialCache& cache() const { return m_cache; }

    Status run(const Process& process) override;

    std::string run_isolated(const std::function<std::string()>& work) override {
        return m_machine.run_isolated(work);
    }
    bool is_file(const std::string& path) override { return m_machine.is_file(path); }
    Strings list_folder(const std::string& folder) override { return m_machine.list_folder(folder); }
    Contents map_file(const std::string& path) override { return m_machine.map_file(path); }
    void write_file(const std::string& path, std::string_view text) override {
        m_machine.write_file(path, text);
    }
    bool exists(const std::string& path) override { return m_machine.exists(path); }
    bool is_folder(const std::string& path) override { return m_machine.is_folder(path); }
    bool same_file(const std::string& first, const std::string& second) override {
        return m_machine.same_file(first, second);
    }
    std::string real_path(const std::string& path) override { return m_machine.real_path(path); }
    std::string tidy_path(const std::string& path) override { return m_machine.tidy_path(path); }
    std::string relative_path(const std::string& path, const std::string& base) override {
        return m_machine.relative_path(path, base);
    }
    std::string working_folder() override { return m_machine.working_folder(); }
    int64_t modification_time(const std::string& path) override { return m_machine.modification_time(path); }
    bool is_unchanged_since(const std::string& path, int64_t time) override {
        return m_machine.is_unchanged_since(path, time);
    }
    Strings expand_wildcard(const std::string& wildcard) override {
        return m_machine.expand_wildcard(wildcard);
    }
    bool make_private_folder(const std::string& path) override { return m_machine.make_private_folder(path); }
    std::string variable(const char* name) override { return m_machine.variable(name); }

private:
    System& m_machine;
    TrialCache m_cache;
};

} // namespace cudacc
