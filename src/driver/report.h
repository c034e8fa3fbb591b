// A finding as the user reads it, and as a line of JSON. docs/settings.md describes the format.
#pragma once

#include "repair/finding.h"

namespace cudacc {

// Set by `cudacc wrap`: a report from which it makes its summary.
constexpr const char* k_wrap_log_variable = "CUDACC_WRAP_LOG";

// Of a repair.
enum class Effect {
    applied,
    tried,   // and the build failed all the same
    proposed // in a dry run, or in explain mode
};

struct ReportEntry {
    Finding finding; // without its plan, once it has been read back
    Effect effect = Effect::applied;
    std::string permanent;
    Words flags;
    // The flags, at the end of the link command, are the whole repair.
    bool flags_end_link = false;
    std::string folder;
    std::string output;
    Words command;
    Words fixed_commands;
};

// On stderr. The note follows the headline.
void tell(const ReportEntry& entry, const std::string& note = "");

// In one write, so that it is safe under make -j. Throws Error.
void append_to_report(const std::string& path, const std::vector<ReportEntry>& entries);
// Passes over lines that it cannot read.
std::vector<ReportEntry> read_report(const std::string& path);

} // namespace cudacc
