// A repair acts on one command, but an edit of a file reaches every source that shares it.
#pragma once

#include "wrap/patch/placement.h"
#include "wrap/patch/sources/project_sources.h"

#include <map>

namespace cudacc {

struct CallRepair {
    const RecordedCall* call;
    const Finding* finding;
};
using CallRepairs = std::vector<CallRepair>;

// Why a repair's edits cannot go into the patch.
using Objections = std::map<const Finding*, std::string>;

CallRepairs repairs_in_patch(const std::vector<Placement>& placements);
void hold_back(std::vector<Placement>& placements, const Objections& objections);

// To each edit of a name that one of these sources would go on using in the old way.
Objections objections_to_names(const CallRepairs& repairs, const SourceUnits& units, const Project& project);

// Holds back those to which a source of the build objects. It runs no compiler.
void hold_back_shared_names(std::vector<Placement>& placements, const Project& project,
                            const RecordedCalls& calls);

} // namespace cudacc
