// What a call and its stand-in for ld tell each other, through files in the call's private folder.
#pragma once

#include "repair/link/evidence.h"

namespace cudacc {

// Names that folder to the stand-in.
constexpr const char* k_call_variable = "CUDACC_CALL";

void write_facts(const CallFacts& facts);
// Nothing if there is no such call, or its folder cannot be read.
std::optional<CallFacts> read_facts(const std::string& folder);

void write_findings(const std::string& folder, const Findings& findings);
// Nothing if no link was reached. Removes them, so that the next attempt starts clean.
std::optional<Findings> take_findings(const std::string& folder);

} // namespace cudacc
