// cudacc in the place of ld: it runs the real linker, and repairs the link if that fails or is proven broken.
#pragma once

#include "finding/finding.h"
#include "link/call_facts.h"
#include "toolchain/invocation.h"
#include "util/spool.h"

namespace cudacc {

// One run of the linker.
struct LinkAttempt {
    Status status;
    std::shared_ptr<const Spool> out;
    std::shared_ptr<const Spool> err;
};

struct LinkOutcome {
    // The one whose output and messages count.
    LinkAttempt attempt;
    Findings findings;
};

// Links, and while the result is not sound, plans repairs and links again. The output is left as a draft.
LinkOutcome run_link_loop(const CallFacts& call, Invocation ld, System& system);

// Stands in for the linker of that name. Only the last link's messages are passed on; the findings go
// to the call that we are part of.
Status stand_in_for_linker(const std::string& name, const Strings& arguments,
                           const std::function<void()>& on_lost_findings);

} // namespace cudacc
