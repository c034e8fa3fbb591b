#include "wrap/failures/missing_nvcc.h"

#include "preload/watch_nvcc.h"
#include "toolchain/programs.h"
#include "toolchain/toolkit.h"
#include "util/files.h"
#include "util/process.h"

namespace cudacc {

Findings explain_missing_nvcc(const std::string& log, const RecordedCalls& calls, const Settings& settings) {
    const Strings programs = split(read_file(log + k_lacks_nvcc_suffix).value_or(""), "\n");
    // The build has then found an nvcc after all, or has another reason to fail.
    const auto tells_otherwise = [](const RecordedCall& call) {
        return is_nvcc(call.program) || (!call.succeeded && !call.is_test);
    };
    if (programs.empty() || !find_program("nvcc").empty() || std::ranges::any_of(calls, tells_otherwise))
        return {};
    const std::string installed = find_nvcc(settings.nvcc);
    std::string advice = "install the CUDA toolkit, or load its module; the driver has no nvcc";
    if (!installed.empty())
        advice = fmt::format("put {} on PATH", folder_of(installed));
    return {{Verdict::refusal,
             Topic::missing_tool,
             fmt::format("{} runs nvcc, which is not on PATH", programs.back()),
             {advice}}};
}

} // namespace cudacc
