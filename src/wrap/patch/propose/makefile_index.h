// Where the Makefiles have their compiler commands, rules and assignments. It goes by the look of each line,
// and may be wrong: make checks every edit that is based on it.
#pragma once

#include "wrap/patch/propose/written_commands.h"

#include <set>

namespace cudacc {

class MakefileIndex {
public:
    struct Assignment {
        const BuildFile* file;
        Span statement;
    };

    // The list may grow between calls, and must outlive the index.
    void add_new_files(const std::list<BuildFile>& files);

    const std::list<WrittenCommand>& commands() const { return m_commands; }
    // The compiler commands of the rule that has that line.
    WrittenCommands recipe_at(const Place& place) const;
    // Outside any conditional, and other than ?=. Null if there is none.
    const Assignment* last_assignment_of(const std::string& variable) const;
    bool is_prerequisite(const std::string& word) const { return m_prerequisites.contains(word); }

private:
    void add_file(const BuildFile& file);

    size_t m_file_count = 0;
    std::list<WrittenCommand> m_commands;
    // By the file and the line of the rule.
    std::map<std::pair<std::string, int>, WrittenCommands> m_recipes;
    std::map<std::string, Assignment> m_assignments;
    std::set<std::string> m_prerequisites;
};

} // namespace cudacc
