// Before CUDA 12, the toolkit had saturate(float). Where a project adds an overload, such as saturate(int), a
// call with a float still compiles, and now goes to that one.
#include "repair/compile_evidence.h"
#include "repair/proof/own_text.h"
#include "repair/proof/preprocessing.h"

namespace cudacc {
namespace {

// It takes only a float, and leaves a comment in the PTX. As a template, it loses to the project's own
// function for a float, and ties with the project's own template.
constexpr const char* k_stand_in_for_saturate = R"(
template <class Type> struct cudacc_only_float {};
template <> struct cudacc_only_float<float> { typedef float type; };
template <class Type>
__device__ typename cudacc_only_float<Type>::type saturate(Type x) {
    asm volatile("// cudacc_old_saturate");
    return x;
}
)";

} // namespace

Findings refuse_calls_of_lost_overload(const CompileEvidence& evidence) {
    const Compilation& compilation = evidence.compilations.all[0];
    const CompileContext& context = evidence.context;
    if (compilation.kind() != InputKind::cuda || compilation.dialect != Dialect::nvcc)
        return {};
    const Preprocessed& text = own_text(compilation, passes_of(compilation, context)[0], context).text;
    const auto own = text.own_callables.find("saturate");
    if (own == text.own_callables.end())
        return {};
    const std::string header = context.scratch + "/old_saturate.h";
    context.system.write_file(header, k_stand_in_for_saturate);
    const std::optional<std::string> ptx = ptx_of(compilation, {"-include", header}, context);
    if (!ptx || !contains(*ptx, "cudacc_old_saturate"))
        return {};
    return {{Verdict::refusal,
             Topic::renamed_name,
             fmt::format("a call with a float now goes to the saturate of {}", own->second.text()),
             {"it went to the toolkit's saturate(float), which CUDA 12 has removed",
              "write __saturatef there, or cast the argument if you mean your own"}}};
}

} // namespace cudacc
