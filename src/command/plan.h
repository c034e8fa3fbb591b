// A plan is a change to a command, as plain data. The same plan is applied to ld's command to
// mend a link, and to the user's to print the fix.
#pragma once

#include "command/command_line.h"

namespace cudacc {

// Replaces each argument that has this option and value.
struct Replacement {
    Option option = Option::unknown;
    std::string value;
    Words with;
    // If set, the argument must also be spelt like this.
    Words words = {};
};

// Makes a generated input: writes the source, if there is one, and runs the command.
struct Step {
    Words command;
    std::string source_path = {};
    Words source_lines = {};
};

struct Plan {
    std::vector<Step> steps = {};
    std::vector<Replacement> replacements = {};
    Words options = {};      // for the compiler that was called
    Words host_options = {}; // for the host compiler, also under nvcc
    Words objects = {};      // these go before every archive
    Words library_folders = {};
    Words libraries = {};      // -lname, -l:file or a path
    Words kept_libraries = {}; // likewise, but --as-needed must not drop them
    bool grouped = false;      // the libraries may need each other in any order
    Words linker_options = {};

    // Only the compiler can apply it: ld is too late.
    bool needs_compiler() const { return !options.empty() || !host_options.empty(); }
};

// Where additions go in ld's command, so that they stand where the compiler would have put them.
struct LinkPlaces {
    // The user's -L folders: ours follow them, ahead of the compiler's own.
    Words user_folders;
    // The -L that marks the end of the user's arguments, ahead of the compiler's runtime libraries.
    std::string end_marker;
};

// Every word that the plan adds, as a user would write it in that dialect.
Words added_words(const Plan& plan, Dialect dialect);

void apply(const Plan& plan, CommandLine& command, const LinkPlaces& places = {});

// The steps as lines for sh.
Words step_commands(const Plan& plan);

} // namespace cudacc
