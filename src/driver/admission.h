#pragma once

#include "config/settings.h"
#include "repair/finding.h"

namespace cudacc {

// The one gate for every repair. One that is switched off, or that strict mode does not take,
// becomes a finding with the given verdict. One that was tried already is left out.
Findings admit(Findings findings, const Settings& settings, const Findings& earlier, Verdict when_declined);

} // namespace cudacc
