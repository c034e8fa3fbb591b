// What cudacc's processes tell each other: a call and its stand-in for ld through files in the call's
// private folder, and an analysis and its parent through a pipe.
#pragma once

#include "finding/finding.h"
#include "link/call_facts.h"

namespace cudacc {

void write_facts(const CallFacts& facts);
// Nothing if there is no such call, or its folder cannot be read.
std::optional<CallFacts> read_facts(const std::string& folder);

void write_findings(const std::string& folder, const Findings& findings);
// Removes them, so that the next attempt starts clean.
Findings take_findings(const std::string& folder);

// A link repair of the compile phase makes the whole command run again, and so starts a new link loop. Its
// first link may succeed, and yet is not the user's own. This note tells it so.
struct EarlierLinks {
    // The linker's exit status and errors for the command as the user gave it.
    int plain_code = 0;
    std::string plain_errors = {};
    // What those links asked of the compiler.
    Findings repairs = {};
};

// Throws Error.
void write_earlier_links(const EarlierLinks& links, const std::string& scratch, System& system);
// Nothing if no link of this call has asked for the compiler.
std::optional<EarlierLinks> read_earlier_links(const std::string& scratch, System& system);

// Under nvcc --run, whatever is printed after the link is the program's.
void mark_as_linked(const std::string& folder);
bool is_marked_as_linked(const std::string& folder);

// Runs the analysis in a child process. Throws Error if it crashes or throws.
Analysis analyse_in_isolation(System& system, const std::function<Analysis()>& analyse);

} // namespace cudacc
