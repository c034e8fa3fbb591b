// One command of a shell script, and the files that it needs and makes, as far as its words show.
#pragma once

#include "command/command_line.h"

namespace cudacc {

// Only running the script would show a part of it.
bool is_unknown_word(const std::string& word);

struct ScriptCommand {
    // Drops the words that only start the command: time, env, or the shell in front of a script.
    explicit ScriptCommand(Strings all);

    Strings words;

    std::string name() const;
    Strings arguments() const { return {words.begin() + 1, words.end()}; }
    CommandLine as_compile() const;

    bool may_be_compiler() const;
    bool starts_no_compiler() const;
    bool runs_build_files() const;
    bool looks_for_programs() const;
    bool may_build_program() const;

    // Without their folders, since the script changes its own. The command fails if any input is missing.
    Strings inputs() const;
    Strings outputs() const;
    // Errs towards yes, where its words do not show what it writes.
    bool may_write_any_of(const Strings& files) const;
};

} // namespace cudacc
