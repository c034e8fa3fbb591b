// What doctor finds, and its two ways of printing it. docs/loading.md describes the JSON.
#pragma once

#include "cli/subcommands.h"
#include "loader/cuda_traps.h"

namespace cudacc {

enum class Health { sound, faulty, unknown };

struct Problem {
    std::string name;
    std::string message;
    Words details = {};
    // Otherwise it is only worth knowing.
    bool is_fault = true;
};

Problem note(const std::string& name, const std::string& message);
Problem problem_of(const Trap& trap);

struct Examination {
    std::string subject;
    Health health = Health::sound;
    std::vector<Problem> problems = {};
    // Each way to mend it, and the command.
    std::vector<std::pair<std::string, std::string>> commands = {};
    // As ldd -r would list them; a symbol comes with the file that needs it.
    Words missing_libraries = {};
    std::vector<std::pair<std::string, std::string>> missing_symbols = {};
};

Health health_of(const std::vector<Problem>& problems);

// Returns doctor's exit status: 1 if any has a fault, else 2 if any could not be examined.
Status print_examinations(const std::vector<Examination>& examinations, Format format);

} // namespace cudacc
