// A build tool, with the answers that it has given. No question is asked twice, and all share one time limit.
#pragma once

#include "wrap/patch/build.h"
#include "wrap/patch/check/graph_comparison.h"
#include "wrap/patch/check/unbuilt_sources.h"

namespace cudacc {

class Inquiry {
public:
    Inquiry(Build& asked, UnbuiltSources& sources, Mode chosen)
        : build(asked), unbuilt(sources), mode(chosen) {}

    Build& build;
    UnbuiltSources& unbuilt;
    const Mode mode;

    // What the tool would run with these edits. Throws Unanswered.
    const BuildGraph& answer_for(const Edits& edits);
    // Leaves out what differs with any edit of that file, as a date or `git describe --dirty` does.
    Effects effects_in(const BuildGraph& after, GraphComparison& comparison, const std::string& edited_file);

private:
    std::map<FileTexts, BuildGraph> m_answers;
    std::map<FileTexts, std::string> m_failures;
    int64_t m_time_spent = 0;
};

// The files that the edits change, as they then are.
FileTexts texts_after(const Edits& edits, const Project& project);

} // namespace cudacc
