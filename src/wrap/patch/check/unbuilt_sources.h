// A retired architecture makes every target that shares it fail. With a new one they all compile, also a
// kernel that counts on warp lockstep, which this build has not examined and the patch does not protect.
#pragma once

#include "toolchain/compilation.h"
#include "wrap/patch/build.h"

namespace cudacc {

class UnbuiltSources {
public:
    UnbuiltSources(const Project& project, const Settings& settings,
                   const std::vector<Placement>& placements);

    // Why the step must go on failing. Nothing if it may have other GPUs, as in `now`.
    std::optional<std::string> objection_to_retargeting(const BuildStep& before, const BuildStep& now);

    // The same for the sources that the files name under a condition that does not hold in this build.
    std::optional<std::string> objection_for_other_options(const Build& build, const BuildGraph& graph,
                                                           const BuildStep& before, const BuildStep& now);

private:
    bool may_need_lockstep(const Compilation& compilation, const CommandLine& typed) const;

    const Project& m_project;
    const Settings& m_settings;
    // A source that does not compile now may do so with these.
    bool m_patch_edits_headers;
    std::map<Strings, bool> m_answers;
};

} // namespace cudacc
