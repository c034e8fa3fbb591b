// Device code may call into another file only if both are compiled as relocatable.
#include "link/device_code.h"
#include "link/library_search.h"
#include "repair/compile_evidence.h"
#include "repair/device_code/device_definers.h"
#include "symbol/names.h"

namespace cudacc {
namespace {

// Sources that are compiled apart have left the command that links.
bool has_source_without_rdc(const CompileEvidence& evidence) {
    return evidence.context.typed.has_cuda_source() &&
           evidence.command.value(Option::relocatable_device_code) != "true";
}

bool asks_for_rdc(const Diagnostic& error) {
    return contains(error.message, "requires separate compilation mode") ||
           contains(error.message, "Unresolved extern function");
}

// With a -L folder, a repair of the link may yet add a library of the user's.
bool sources_are_whole_program(const CommandLine& typed) {
    return typed.links() && typed.values(Option::input) == typed.sources() && !typed.has(Option::library) &&
           !typed.has(Option::library_folder) && typed.linker_words().empty();
}

// Only templates and inline functions, members among them, may be defined in two sources and still link.
bool may_have_rival_definitions(const CompileEvidence& evidence) {
    if (evidence.context.typed.sources().size() == 1)
        return false;
    const auto is_sign = [](const Token& token) {
        return is_one_of(token.text, "template", "inline", "__inline__", "struct", "class");
    };
    // Sources that are compiled apart are not among the units.
    if (evidence.command.sources() != evidence.context.typed.sources())
        return true;
    for (const TranslationUnit* unit : evidence.units())
        for (const SourceFile& file : unit->own_files)
            if (std::ranges::any_of(file.tokens, is_sign))
                return true;
    return false;
}

// A program loads such a file itself, and would have to link it first.
bool writes_only_device_code(const CommandLine& typed) {
    return typed.has_flag({"-cubin", "--cubin", "-fatbin", "--fatbin", "-ptx", "--ptx"});
}

Finding relocate_sources(const CompileEvidence& evidence, const std::string& reason) {
    const CommandLine& typed = evidence.context.typed;
    if (writes_only_device_code(typed))
        return {.verdict = Verdict::refusal,
                .topic = Topic::relocatable_device_code,
                .headline = "with -rdc=true, the output could not be loaded without a device link",
                .reasons = {reason,
                            "compile with -dc, and make the file with nvcc -dlink -cubin or -dlink -fatbin"},
                .errors = evidence.errors_where(asks_for_rdc)};
    Finding finding = add_marked_rdc(typed.sources(), reason);
    finding.errors = evidence.errors_where(asks_for_rdc);
    // Then the link has nothing to check, and needs no mark.
    if (sources_are_whole_program(typed) && !may_have_rival_definitions(evidence)) {
        finding.plan = {.fixes = std::get<CompileWith>(finding.lasting).fixes};
        finding.lasting = AsPlanned{};
    }
    return finding;
}

// nvcc's device link has failed, so ld, which would tell us the files, has not run.
Findings repair_device_link(const CompileEvidence& evidence) {
    const Strings symbols = undefined_device_symbols(evidence.run.messages);
    if (symbols.empty())
        return {};
    if (has_source_without_rdc(evidence))
        return {relocate_sources(
            evidence, fmt::format("device code uses {}, which is in another file", demangled(symbols[0])))};
    Binaries binaries(evidence.context.system);
    const LibrarySearch search(binaries, evidence.command.values(Option::library_folder), Machine::host());
    std::vector<const Binary*> inputs;
    std::map<std::string, std::vector<ReplaceArgument>> mentions;
    for (const Option option : {Option::input, Option::library}) {
        for (const std::string& name : evidence.command.values(option)) {
            if (const Binary* file = search.find(LinkItem{option, name})) {
                inputs.push_back(file);
                mentions[file->path].push_back({option, name});
            }
        }
    }
    const auto mentions_of = [&](const std::string& path) { return mentions.at(path); };
    return {make_definers_relocatable(symbols, inputs, evidence.origins, binaries, mentions_of,
                                      {evidence.context.scratch, evidence.repairs}, Mark::added)};
}

// Without another input nothing could define the function. A lone compile leaves that to the link,
// which needs the journal to compile the other file again.
bool may_be_defined_elsewhere(const CompileEvidence& evidence) {
    const CommandLine& typed = evidence.context.typed;
    if (typed.values(Option::input).size() + typed.values(Option::library).size() > 1)
        return true;
    return typed.has_flag({"-c", "--compile"}) && Journal::for_settings(evidence.context.settings).is_kept();
}

} // namespace

Findings relocate_device_code(const CompileEvidence& evidence) {
    if (evidence.error_with("requires separate compilation mode"))
        return {relocate_sources(evidence, "a kernel that launches a kernel needs relocatable device code")};
    const Diagnostic* error = evidence.error_with("Unresolved extern function '");
    if (!error)
        return repair_device_link(evidence);
    const std::string function = demangled(split(error->message, "'").at(1));
    if (!may_be_defined_elsewhere(evidence))
        return {{Verdict::refusal,
                 Topic::relocatable_device_code,
                 fmt::format("device code calls {}, which is defined in no source of this command", function),
                 {fmt::format(
                     "compile {} and the file that defines it with -dc (-rdc=true), and link them together",
                     some_of(evidence.command.sources()))}}};
    return {
        relocate_sources(evidence, fmt::format("device code calls {}, which is in another file", function))};
}

} // namespace cudacc
