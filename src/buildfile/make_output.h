// What GNU make prints: the commands of a dry run, its database, and its errors. Any bytes are accepted.
#pragma once

#include "source/source_file.h"

#include <set>

namespace cudacc {

// One line for the shell, with its continuations.
struct PrintedCommand {
    std::string folder;
    // "" before the first recipe, and without --trace.
    std::string target = {};
    // It has no file for a built-in rule.
    Place recipe = {};
    std::string text = {};
};

struct MakeDryRun {
    std::vector<PrintedCommand> commands;
    // The path of each target that make would update.
    Strings targets;
};

// For `make -nw --trace`, started in that folder. The makes below it are included.
MakeDryRun read_make_dry_run(const std::string& output, const std::string& folder);

// What one make knows.
struct MakeDatabase {
    std::string folder = {};
    Strings makefiles = {};
    Strings targets = {};
    std::set<std::string> targets_with_recipe = {};
    // It has the pattern rule `%: %.cu`.
    bool makes_program_of_each_cuda_source = false;
};

// For `make -p`, with one for each make that ran.
std::vector<MakeDatabase> read_make_databases(const std::string& output);

// The X of "No rule to make target 'X', needed by 'Y'", or "".
std::string target_without_rule(const std::string& message);

// The name of the file that make reads there without -f, or "".
std::string default_makefile_in(const std::string& folder, System& system);

} // namespace cudacc
