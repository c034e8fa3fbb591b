// Options that nvcc rejects: those it once took, and gcc's, where nvcc is called by its own name.
#include "command/translation.h"
#include "repair/compile_evidence.h"
#include "tables/drift.h"
#include "util/pattern.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

Findings replace(const Diagnostic& error, const Argument& argument, const Strings& words,
                 const std::string& cause) {
    return {{.verdict = Verdict::repair,
             .topic = Topic::nvcc_option,
             .reasons = {cause},
             .plan = {.fixes = {ReplaceArgument{argument.option, argument.value, words, argument.words}}},
             .errors = {error.number},
             .is_in_baseline = true}};
}

// For an option whose value is a list of another tool's options: -Xptxas "-abi=no -v".
Strings without_item(const Argument& argument, const std::string& item) {
    const Strings kept = split(Regex(item).without_matches(argument.value), ", \"");
    if (kept.empty())
        return {};
    return {argument.words[0].substr(0, argument.words[0].find('=')), join(kept, ",")};
}

Strings successor_of(const Argument& argument, const RetiredOption& row) {
    if (row.item.empty())
        return row.successor;
    return without_item(argument, row.item);
}

// -m32 would change the program. nvcc regroups a link, so an option that depends on its place would lose it.
bool can_be_handed_on(const Argument& argument) {
    return argument.owner == Owner::gcc && !is_one_of(argument.words[0], "-m32", "-mx32") &&
           !matches_any({"-Wl,*whole-archive*", "-Wl,*-Bstatic*", "-Wl,*-Bdynamic*", "-Wl,*-state*"},
                        argument.words[0]);
}

// nvcc would put it ahead of that library, which the linker might then drop with its constructors.
bool is_as_needed_behind_library(const Argument& argument, const CommandLine& command) {
    const auto is_library = [](const Argument& other) {
        return other.option == Option::library || matches("*.so?(.*)", other.words[0]);
    };
    return argument.words[0] == "-Wl,--as-needed" &&
           std::any_of(command.arguments.data(), &argument, is_library);
}

} // namespace

Findings replace_rejected_options(const CompileEvidence& evidence) {
    if (!evidence.is_nvcc() || evidence.errors.empty() || !evidence.errors[0].file.empty())
        return {};
    const Diagnostic& error = evidence.errors[0];
    const std::string& message = error.message;
    for (const Argument& argument : evidence.command.arguments) {
        for (const RetiredOption& row : drift_tables().options)
            if (matches(row.option, join(argument.words)) && Regex(row.error).search(message))
                return replace(error, argument, successor_of(argument, row), row.cause);
        if (argument.words[0].starts_with("-Werror") && argument.owner == Owner::gcc &&
            contains(message, "for option 'Werror'"))
            return replace(error, argument, for_host_compiler(Dialect::nvcc, argument.words),
                           "nvcc's own -Werror takes a list of its warnings, if need be from the next word");
        const bool is_rejected =
            contains(message, fmt::format("Unknown option '{}'", argument.words[0])) ||
            (argument.option == Option::standard && contains(message, "for option 'std'")) ||
            (argument.words[0].starts_with("-O") && contains(message, "expected a number"));
        if (!is_rejected)
            continue;
        // A standard that is newer than nvcc matters only to CUDA sources.
        if (argument.option == Option::standard && !evidence.command.has_cuda_source())
            return replace(error, argument, for_host_compiler(Dialect::nvcc, {"-std=" + argument.value}),
                           "only the host compiler knows this standard");
        if (splits_host_and_device(argument, evidence.command))
            return {
                {Verdict::refusal,
                 Topic::nvcc_option,
                 fmt::format("{} would reach only the host compiler", as_typed({argument})),
                 {"host and device code would then disagree on the size of a type, or on a value",
                  "remove it, and say in the source what it stands for, as with unsigned char, enum Kind : "
                  "char or #pragma pack; if it is only meant for host code, put -Xcompiler before it"}}};
        if (is_as_needed_behind_library(argument, evidence.command))
            return replace(error, argument, {}, "nvcc would also apply it to the libraries before it");
        if (can_be_handed_on(argument))
            return replace(error, argument, translated_for_nvcc({Dialect::nvcc, {argument}}).expanded_words(),
                           "it is the host compiler's option, not nvcc's");
    }
    return {};
}

} // namespace cudacc
