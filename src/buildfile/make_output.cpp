#include "buildfile/make_output.h"

#include "util/pattern.h"

namespace cudacc {
namespace {

// Lines for the shell, with their continuations.
Strings printed_lines(const std::string& output) {
    Strings lines;
    for (const std::string& line : split(output, "\n")) {
        if (!lines.empty() && lines.back().ends_with('\\'))
            lines.back() += "\n" + line;
        else
            lines.push_back(line);
    }
    return lines;
}

void read_make_variable(MakeDatabase& make, const std::string& line) {
    if (line.starts_with("CURDIR := /"))
        make.folder = line.substr(line.find('/'));
    if (line.starts_with("MAKEFILE_LIST := "))
        make.makefiles = split_on_space(line.substr(line.find('=') + 1));
}

// For a line such as "app: main.o", or "app: LDLIBS += -lm".
bool declares_target(const std::string& line, const std::string& previous_line) {
    if (matches("*.@(h|hpp|cuh|c|cpp|cu):", line))
        return false;
    // A file with variables of its own may be made by a pattern rule.
    return previous_line != "# Not a target:" || contains(line, "=");
}

} // namespace

MakeDryRun read_make_dry_run(const std::string& output, const std::string& folder) {
    static const Regex folder_change("^g?make[][0-9]*: (Entering|Leaving) directory [`'](.*)'$");
    static const Regex recipe_start("^(<builtin>|([^:]+):([0-9]+)): (update )?target '([^']*)' ");
    MakeDryRun run;
    // Where each running make has got to, the innermost last.
    std::vector<PrintedCommand> makes{{folder}};
    for (const std::string& line : printed_lines(output)) {
        PrintedCommand& current = makes.back();
        // The list of prerequisites that follows can be long.
        const std::string head = line.substr(0, line.find("' ") + 2);
        if (const std::optional<Strings> change = folder_change.search(line)) {
            if ((*change)[1] == "Entering")
                makes.push_back({(*change)[2]});
            else if (makes.size() > 1)
                makes.pop_back();
        } else if (const std::optional<Strings> found = recipe_start.search(head)) {
            current.target = (*found)[5];
            current.recipe = {};
            if (!(*found)[2].empty())
                current.recipe = {in_folder(current.folder, (*found)[2]), leading_number((*found)[3])};
            run.targets.push_back(in_folder(current.folder, current.target));
        } else if (!matches("?(g)make*([][0-9]): *", line)) {
            run.commands.push_back({current.folder, current.target, current.recipe, line});
        }
    }
    return run;
}

std::vector<MakeDatabase> read_make_databases(const std::string& output) {
    std::vector<MakeDatabase> makes;
    std::string section;
    std::string previous;
    std::string target;
    for (const std::string& line : split(output, "\n")) {
        if (line.starts_with("# Make data base"))
            makes.emplace_back();
        if (is_one_of(line, "# Variables", "# Implicit Rules", "# Files") ||
            line.starts_with("# Finished Make"))
            section = line;
        if (makes.empty())
            continue;

        MakeDatabase& make = makes.back();
        if (section == "# Variables") {
            read_make_variable(make, line);
        } else if (section == "# Implicit Rules" && line.starts_with("%: %.cu")) {
            make.makes_program_of_each_cuda_source = true;
        } else if (section == "# Files" && matches("[!#\t]*:*", line)) {
            target = line.substr(0, line.find(':'));
            const bool is_repeated = !make.targets.empty() && make.targets.back() == target;
            if (declares_target(line, previous) && !is_repeated)
                make.targets.push_back(target);
        } else if (section == "# Files" && line.starts_with('\t') && !is_one_of(trim(line), "", "@:")) {
            make.targets_with_recipe.insert(target);
        }
        previous = line;
    }
    return makes;
}

std::string target_without_rule(const std::string& message) {
    static const Regex no_rule("\\*\\*\\* No rule to make target [`']([^']+)', needed by");
    return no_rule.search(message).value_or(Strings(2))[1];
}

std::string default_makefile_in(const std::string& folder, System& system) {
    for (const char* name : {"GNUmakefile", "makefile", "Makefile"})
        if (system.is_file(in_folder(folder, name)))
            return name;
    return "";
}

} // namespace cudacc
