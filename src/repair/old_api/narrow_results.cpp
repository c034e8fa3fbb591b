// Sizes and device addresses were once 32 bits wide, in the driver's calls, NPP and other libraries:
//
//     unsigned int free, total;
//     cuMemGetInfo(&free, &total);
//
// C++ rejects that now. C only warns, and the library writes 8 bytes into each int.
#include "repair/compile_evidence.h"
#include "repair/language/conversions.h"
#include "repair/language/trial_errors.h"
#include "repair/proof/preprocessing.h"
#include "source/name_uses.h"
#include "source/structure.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

constexpr const char* k_functions_of_toolkit =
    "@(cu?(da|blas|dnn|fft|rand|solver|sparse)|npp?([is])|nv@(jpeg|ml|rtc))[A-Z]*";

bool hides_all_warnings(const Argument& argument) {
    return is_one_of(argument.words[0], "-w", "--disable-warnings", "--no-warnings");
}

// The toolkit's function that the error is about, if it would write a 64-bit integer through an int*.
std::optional<std::string> writer_beyond_int(const Diagnostic& error, const CompileContext& context) {
    const std::optional<Conversion> conversion = conversion_in(error);
    if (!conversion || !is_one_of(conversion->given, "int *", "unsigned int *") ||
        !matches("*long*([a-z ])[*]", conversion->expected) || contains(conversion->expected, "const"))
        return std::nullopt;
    // clang does not name the function.
    Strings callees{conversion->callee};
    if (conversion->callee.empty())
        callees = calls_around(context.file(error.file), error.line);
    for (const std::string& callee : callees)
        if (matches(k_functions_of_toolkit, callee))
            return callee.substr(0, callee.find('/'));
    return std::nullopt;
}

} // namespace

Findings refuse_narrow_results(const CompileEvidence& evidence) {
    const Compilation& compilation = evidence.compilations.all[0];
    const CompileContext& context = evidence.context;
    if (compilation.kind() != InputKind::c ||
        uses_of(context.unit(compilation), {k_functions_of_toolkit}).empty())
        return {};

    for (const Diagnostic& error : errors_of_trial(without_arguments(compilation, hides_all_warnings),
                                                   {"-Werror=incompatible-pointer-types"}, context))
        if (const std::optional<std::string> function = writer_beyond_int(error, context))
            return {{Verdict::refusal,
                     Topic::changed_signature,
                     fmt::format("{}: {} would write 8 bytes into an int", error.place(), *function),
                     {"declare that variable with the parameter's type, such as size_t or CUdeviceptr"}}};
    return {};
}

} // namespace cudacc
