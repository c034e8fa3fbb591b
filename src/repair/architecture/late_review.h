// The search for exchanges needs a source's PTX, and a trial compile for it costs a third of the real one,
// which has PTX too. So a source that is unlikely to have an exchange is compiled first, and its output is
// searched. If that cannot rule one out, the output is deleted and the call starts again with a trial. A
// wrong guess thus costs time, and changes no result.
//
// The compile loop and the pass run in different processes, and speak through two notes in scratch.
#pragma once

#include "repair/compile_evidence.h"

namespace cudacc {

// The side of the compile loop.
class LateReview {
public:
    // Lets the pass put off its search. Nothing unless the command has one CUDA source, and makes a file that
    // nothing runs yet.
    static std::optional<LateReview> offer(const CommandLine& command, const std::string& scratch,
                                           System& system);

    // Whether the pass has taken the offer.
    bool is_due() const;
    bool clears(const std::string& output) const;
    // From then on, the pass compiles its trial.
    void withdraw() const;

private:
    LateReview(std::string scratch, System& system) : m_scratch(std::move(scratch)), m_system(&system) {}

    std::string m_scratch;
    System* m_system;
};

// The side of the pass. If this returns true, the loop will search the output.
bool put_off_warp_review(const Compilation& compilation, const CompileContext& context);

} // namespace cudacc
