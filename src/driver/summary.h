#pragma once

#include "driver/report.h"

namespace cudacc {

enum class Commands { first_few, all };

// The end of `cudacc wrap`: each distinct finding once, then what to write so that the build no
// longer needs cudacc. Says nothing if there was nothing to mend.
void summarise(const std::vector<ReportEntry>& entries, Commands commands);

} // namespace cudacc
