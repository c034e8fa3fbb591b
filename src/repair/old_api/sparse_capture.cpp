// The old cuSPARSE calls of wrappers/compat wait for their stream, so they fail while it is being captured.
#include "repair/compile_evidence.h"
#include "source/name_uses.h"

namespace cudacc {

Findings review_sparse_capture(const CompileEvidence& evidence) {
    if (!is_in(Topic::legacy_cusparse, evidence.repairs, &Finding::topic))
        return {};
    const std::vector<Place> captures =
        uses_of(*evidence.units()[0], {"cudaStreamBeginCapture*", "cuStreamBeginCapture*"});
    if (captures.empty())
        return {};
    return {{.verdict = Verdict::repair,
             .topic = Topic::legacy_cusparse,
             .headline = "used cuSPARSE's old calls in a source that captures a graph",
             .reasons = {captures[0].text() + " begins a capture, during which those calls fail"},
             .assumption = "no old cuSPARSE call is made during a capture; else write it with the generic "
                           "API, such as cusparseSpMV"}};
}

} // namespace cudacc
