// Where nothing can confine a build tool, it may run only commands that print something. This errs towards
// finding harm.
#pragma once

#include "wrap/patch/build.h"

namespace cudacc {

// For a line of sh. A make may be among its commands, since that gets the same shell.
bool only_prints_something(const std::string& script);

// For a Makefile, a CMake file or meson.build. What make gives to its shell is left to GuardedShell.
bool may_run_harmful_command(const BuildFile& file, Span statement);
// Throws Unanswered, and names the line.
void require_harmless_files(const Build& build);

// A SHELL for make. It sees each command as make has expanded it: those of $(shell), of + lines and of rules
// that make a Makefile. It runs the ones that have been approved, and notes the others.
class GuardedShell {
public:
    GuardedShell(const Build& build, std::string folder);

    std::string path() const { return m_folder + "/guarded-sh"; }
    // Approves what is harmless among the noted commands, and returns whether make must run again. Throws
    // Unanswered if only others were noted.
    bool approve_noted();

private:
    void update_script() const;

    std::string m_folder;
    std::string m_real_shell = "/bin/sh";
    Strings m_approved;
};

} // namespace cudacc
