// cudacc's own commands. Each returns the status that the process ends with.
#pragma once

#include "config/settings.h"
#include "util/process.h"

namespace cudacc {

// The exit status for bad input to cudacc itself.
constexpr int k_bad_input = 2;

enum class Format { text, json };

bool names_subcommand(const Words& arguments);
Status run_subcommand(const Words& arguments);

// Takes --dry-run and the --cudacc-* options out of the arguments.
Overrides take_own_options(Words& arguments);

Status wrap(const Words& command, bool list_all_commands, const Overrides& options);
Status doctor(const Words& paths, Format format, const Settings& settings);
Status doctor_toolchain(Format format, const Settings& settings);
Status fix(const std::string& path, const std::string& output, const Settings& settings);
Status run_preloaded(const Words& files, const Words& command, const Settings& settings);
Status help();

} // namespace cudacc
