// Device code in a source that the host compiler reads. nvcc goes by the name, and gives it every .cpp file.
#include "repair/compile_evidence.h"
#include "source/name_uses.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

bool has_kernel_or_launch_on(const SourceFile& file, int line) {
    for (size_t i = 0; i + 2 < file.tokens.size(); i++)
        if (file.tokens[i].line == line &&
            (file.text_at(i) == "__global__" ||
             file.contents.bytes.substr(file.tokens[i].offset).starts_with("<<<")))
            return true;
    return false;
}

bool is_built_in_for_device(const std::string& name) {
    return is_one_of(name, "threadIdx", "blockIdx", "blockDim", "gridDim", "__syncthreads", "__syncwarp",
                     "__global__", "__device__", "__shared__") ||
           matches("__shfl*_sync", name);
}

// CUB and Thrust use intrinsics in their templates, which the host compiler does not know.
bool is_about_intrinsic_in_library(const Diagnostic& error) {
    return matches_any({"*/cub/*", "*/cuda/*", "*/thrust/*"}, error.file) &&
           error.unknown_name.starts_with("__") && !error.unknown_name.starts_with("__builtin_");
}

bool is_about_device_code(const Diagnostic& error, const CompileEvidence& evidence) {
    if (error.file.empty())
        return false;
    if (is_built_in_for_device(error.qualified_name()) || is_about_intrinsic_in_library(error))
        return true;
    if (contains(error.file, "thrust/") && contains(error.message, "unimplemented for this system"))
        return true;
    return error.message.starts_with("expected ") &&
           has_kernel_or_launch_on(evidence.context.file(error.file), error.line);
}

std::string advice_for(const Diagnostic& error, const std::string& source) {
    if (error.file == source)
        return fmt::format("rename {} to .cu, or compile it with nvcc -x cu", source);
    return fmt::format("keep that header out of {0} with #ifdef __CUDACC__, or compile {0} with nvcc -x cu",
                       source);
}

} // namespace

Findings compile_as_cuda(const CompileEvidence& evidence) {
    const Diagnostic* error = find_first(
        evidence.errors, [&](const Diagnostic& other) { return is_about_device_code(other, evidence); });
    if (!error)
        return {};
    const TranslationUnit* unit = evidence.unit_of(*error);
    if (!unit || unit->compilation.kind() == InputKind::cuda)
        return {};
    const std::string& source = unit->source();
    const bool has_kernel = !uses_of(*unit, {"__global__"}).empty() || error->unknown_name.empty();
    // C++ would give a C source's functions other names.
    if (!evidence.is_nvcc() || !has_kernel || unit->compilation.kind() != InputKind::cxx ||
        !unit->compilation.language.empty())
        return {{Verdict::refusal,
                 Topic::cuda_source,
                 fmt::format("{} is device code, and the host compiler is reading it", error->place()),
                 {advice_for(*error, source)}}};
    return {{.verdict = Verdict::repair,
             .topic = Topic::cuda_source,
             .reasons = {fmt::format("{} is device code, and nvcc hands {} to the host compiler",
                                     error->place(), source)},
             .plan = {.fixes = {CompileAsCuda{}}, .only_source = source},
             .errors = evidence.all_errors()}};
}

} // namespace cudacc
