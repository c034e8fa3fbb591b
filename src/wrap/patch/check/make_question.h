// Asks make what it would run, with -n, for the goals of the build and for every other target.
#pragma once

#include "wrap/patch/check/harmless_files.h"

#include <set>

namespace cudacc {

class MakeQuestion {
public:
    // It adds to the build the Makefiles that make has read, and tells the project which files rules make.
    explicit MakeQuestion(Build& build);

    BuildGraph ask(FileTexts texts);

private:
    struct Run {
        Process process;
        Strings goals;
        bool is_for_other_targets = false;
    };

    Captured dry_run(const ProjectCopy& copy, const Run& run, const Strings& options);
    Captured traced_run(const ProjectCopy& copy, const Run& run);
    void add_commands(BuildGraph& graph, const ProjectCopy& copy, const Run& run);
    void add_commands_of_clean_tree(BuildGraph& graph, const FileTexts& texts);
    std::set<std::string> note_generated_sources(const Run& run);
    void add_other_targets(const Run& run);
    Strings folders_of_runs() const;

    Build& m_build;
    std::vector<Run> m_runs;
    std::optional<ProjectCopy> m_copy;
    std::optional<ProjectCopy> m_clean_copy;
    // Only where make cannot be confined.
    std::optional<GuardedShell> m_shell;
    bool m_can_trace = true;
    bool m_knows_all_targets = false;
};

} // namespace cudacc
