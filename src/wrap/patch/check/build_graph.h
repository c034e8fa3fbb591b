// What a build tool says that it would run: for every target, also those that this build left alone.
#pragma once

#include "wrap/patch/edits.h"
#include "wrap/record.h"

namespace cudacc {

// One command of a compiler.
struct BuildStep {
    std::string folder;
    // What stands before the compiler, such as ccache.
    Strings launcher = {};
    std::string program = {};
    CommandLine command = {};
    // make's name for what it makes, and where make found the recipe.
    std::string target = {};
    Place recipe = {};
    // Only a target that the build did not ask for needs it, as far as the tool says.
    bool is_for_other_target = false;

    static BuildStep of(const RecordedCall& call);
    // The same for the same step under other flags.
    std::string identity() const;
    // For a message.
    std::string subject() const;
};

class ProjectCopy;

struct BuildGraph {
    std::vector<BuildStep> steps;
    // The other commands, and the files that the tool itself wrote, by a name for messages.
    FileTexts others;

    // Each adds a line for sh, or a command that is already cut into words. `context` has the folder, and
    // what make said of the recipe.
    void add_line(std::string_view line, BuildStep context, const ProjectCopy& copy);
    void add_command(const Strings& words, BuildStep context, const ProjectCopy& copy);

    // The one that is most like the call. Null if none could have been it.
    const BuildStep* step_of(const RecordedCall& call) const;
    // The places in `steps` of each identity.
    std::map<std::string, std::vector<size_t>> variants;

private:
    std::multimap<std::string, size_t> m_by_file_names;
    std::vector<size_t> m_with_shell_variables;
};

} // namespace cudacc
