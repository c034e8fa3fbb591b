// Whether a name may be joined to a definition that is spelt differently. The linker checks
// nothing, so a wrong bridge is a program that links and then corrupts memory.
#pragma once

#include "repair/link/namesakes.h"

namespace cudacc {

// Why a name stays unresolved. Those with the same cause are reported together.
struct Mismatch {
    std::string cause;
    std::string edit;
    std::string detail = {};
};

struct Judgement {
    // The definitions that are this name in another language's spelling. If none is, there is no more to say.
    std::vector<Definition> matches;
    // Unless this is set, the one match may be bridged.
    std::optional<Mismatch> mismatch = {};
    // Debug information or the mangled names show the types on both sides.
    bool types_proven = false;
    // The callers may compare or pass on its address, so a forwarding stub will not do.
    bool needs_one_address = false;
    std::string permanent = {};
};

Judgement judge_bridge(const LinkEvidence& evidence, const Need& need,
                       const std::vector<Definition>& namesakes);

} // namespace cudacc
