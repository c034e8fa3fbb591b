// The build files behind some calls. A build system has two jobs here: to propose edits, which may be wrong,
// and to say what it would run with them.
#pragma once

#include "wrap/patch/check/project_copy.h"
#include "wrap/patch/wishes.h"

#include <list>

namespace cudacc {

struct Proposal {
    Edits edits;
    // In the words of the build file, where those are not the command's.
    std::string headline = {};
};

// The best first.
using Proposals = std::vector<Proposal>;

class Build {
public:
    Build(Project& owner, std::string tool_name) : project(owner), tool(std::move(tool_name)) {}
    virtual ~Build() = default;

    Project& project;
    const std::string tool;
    std::list<BuildFile> files;
    std::vector<const RecordedCall*> calls;
    // The command lines that ran the tool. No edit of a file can change a value that comes from there.
    std::string given;
    // Variables that a repair gave the tool, and that the next question leaves out.
    Strings withheld;

    // Asks the tool about a copy of the project with these files changed. Throws Unanswered.
    virtual BuildGraph ask(const FileTexts& texts) = 0;
    // Null if the answer does not show the call.
    virtual const BuildStep* step_of(const RecordedCall& call, const BuildGraph& graph) const {
        return graph.step_of(call);
    }
    // Only a replay shows what these files do.
    virtual bool needs_replay() const { return false; }
    // The only check of an edit that no tool is asked about. Errs towards yes.
    virtual bool accepts_syntax(const FileTexts& /*texts*/) const { return true; }

    // Where such words could be added to the step. Throws Unplaced.
    virtual Proposals adding(const Addition& addition, const BuildStep& step) const = 0;
    // For a replacement that takes more than writing the new words. Otherwise the text is searched.
    virtual Proposals replacing(const Wish& /*wish*/) const { return {}; }
    // For a replacement whose old words are written nowhere, or cannot change where they are. A later -std
    // overrides an earlier one, and torch then leaves out its own.
    virtual Proposals overriding(const Wish& wish, const BuildStep& step) const;

    // Adds a file once. Null if it cannot be read.
    const BuildFile* read(const std::string& path, Syntax syntax);
    // With the files that it includes or reads, as far as a search in those folders finds them.
    void read_with_includes(const std::string& path, Syntax syntax, const Strings& folders);
};

// Each is for all calls that the same files led to.
std::unique_ptr<Build> make_build(Project& project, const std::vector<const RecordedCall*>& calls);
std::unique_ptr<Build> cmake_build(Project& project, const std::string& build_folder);
std::unique_ptr<Build> meson_build(Project& project, const std::string& build_folder);
std::unique_ptr<Build> script_build(Project& project, const Caller& caller);
std::unique_ptr<Build> setuptools_build(Project& project, const Caller& caller);

// The one that makes a command comes before those that ran it. `command` is what wrap ran.
std::vector<std::unique_ptr<Build>> builds_behind(const RecordedCalls& calls, Project& project,
                                                  const Strings& command);

} // namespace cudacc
