// An added header folder must supply what was missing, and change nothing else. The preprocessor cannot run
// without it, so there is no text from before to compare. But a folder can do only two other things:
//
// - Hide a header in a folder that is searched later. The compiler lists the source's headers again with the
//   folder behind all others (-idirafter), where it hides nothing. It must read the same ones.
// - Make a __has_include of the project's true, and only in the sources that get the folder. For each header
//   of the folder that a directive asks about, the compiler must find one without the folder too.
#include "command/translation.h"
#include "finding/executor.h"
#include "repair/headers/error_trial.h"
#include "repair/proof/preprocessing.h"
#include "settings/installation.h"
#include "source/directives.h"

#include <set>

namespace cudacc {
namespace {

// A folder that goes first is there to hide the toolkit's headers.
bool supplies_missing_header(const Fix& fix) {
    const auto* folder = std::get_if<AddHeaderFolder>(&fix);
    return folder && folder->rank != AddHeaderFolder::first;
}

bool adds_header_folder(const Finding& repair) {
    return std::ranges::any_of(repair.plan.fixes, supplies_missing_header);
}

// The repaired compilation, taken apart.
struct AddedFolders {
    Strings folders = {};
    Compilation without;
};

AddedFolders take_out_folders(const CompileEvidence& evidence) {
    AddedFolders added{.without = evidence.compilations.all[0]};
    Invocation invocation{evidence.compiler, evidence.context.typed};
    for (const Finding& repair : evidence.repairs) {
        Plan plan = repair.plan;
        for (const Fix& fix : take_if(plan.fixes, supplies_missing_header))
            added.folders.push_back(std::get<AddHeaderFolder>(fix).path);
        apply(plan, invocation);
    }
    for (const Compilation& compilation : Compilation::all_of(invocation))
        if (compilation.source == added.without.source)
            added.without.options = compilation.options;
    return added;
}

Compilation with_folders_last(const AddedFolders& added) {
    Compilation compilation = added.without;
    for (const std::string& folder : added.folders)
        append(compilation.options, for_host_compiler(compilation.dialect, {"-idirafter", folder}));
    return compilation;
}

// The files that the first reads, and the second does not. gcc may resolve the links in a system folder.
Strings read_only_by(const TranslationUnit& first, const TranslationUnit& second, System& system) {
    std::set<std::string> others;
    for (const std::string& path : second.paths)
        others.insert(system.real_path(path));
    return filtered(first.paths,
                    [&](const std::string& path) { return !others.contains(system.real_path(path)); });
}

// A header of the control, in whose place the unit reads one of the same name. An exact copy serves as well.
std::optional<std::string> hidden_header(const TranslationUnit& known_unit, const TranslationUnit& control,
                                         const CompileContext& context) {
    System& system = context.system;
    if (read_only_by(control, known_unit, system).empty())
        return std::nullopt;
    // The known unit may have been read before a repair forced a header or a macro.
    const TranslationUnit unit = TranslationUnit::read(system, known_unit.compilation, context.toolkit);
    const Strings substitutes = read_only_by(unit, control, system);
    for (const std::string& path : read_only_by(control, unit, system)) {
        // Our stand-ins are meant to be hidden.
        if (is_shipped_file(path))
            continue;
        const Strings same_name = filtered(
            substitutes, [&](const std::string& other) { return file_name(other) == file_name(path); });
        const auto is_copy = [&](const std::string& other) {
            return system.read_or_empty(other).bytes == system.read_or_empty(path).bytes;
        };
        if (!same_name.empty() && std::ranges::none_of(same_name, is_copy) &&
            may_read(control.compilation, path, context))
            return path;
    }
    return std::nullopt;
}

// The headers that the file may ask about. A macro may wrap __has_include or supply its operand, so each "x"
// and <x> in an #if or a #define counts.
std::vector<IncludeLine> header_questions(const SourceFile& file) {
    std::vector<IncludeLine> questions;
    for (const Directive& directive : file.directives()) {
        if (!is_one_of(directive.name, "if", "elif", "define"))
            continue;
        const Token* opening = nullptr;
        for (const Token& token : directive.arguments) {
            if (token.text.size() > 2 && token.text.starts_with('"'))
                questions.push_back({file.place_of(token), std::string(token.text)});
            else if (token.text == "<")
                opening = &token;
            else if (token.text == ">" && opening)
                questions.push_back({file.place_of(token), {opening->text.begin(), token.text.end()}});
        }
    }
    return questions;
}

bool is_found_without_folders(const IncludeLine& question, const AddedFolders& added,
                              const CompileContext& context) {

    if (question.finds_header_beside(context.system))
        return true;
    const std::string text = fmt::format("#if !__has_include({})\n#error\n#endif\n", question.written);
    const Compilation probe = with_source_text(added.without, "has-include", text, context);
    return context.system.capture(probe.process({"-M", "-w"})).status.ok();
}

std::optional<IncludeLine> flipped_question(const TranslationUnit& unit, const AddedFolders& added,
                                            const CompileContext& context) {
    bool asks_for_headers = false;
    std::vector<IncludeLine> questions;
    for (const SourceFile& file : unit.own_files) {
        const auto holds_file = [&](const std::string& folder) {
            return file.path.starts_with(folder + "/");
        };
        if (std::ranges::any_of(added.folders, holds_file))
            continue;
        asks_for_headers |= contains(file.contents.bytes, "__has_include");
        append(questions, header_questions(file));
    }
    if (!asks_for_headers)
        return std::nullopt;

    for (const IncludeLine& question : questions)
        if (folder_holding(question.header(), added.folders, context.system) &&
            !is_found_without_folders(question, added, context))
            return question;
    return std::nullopt;
}

} // namespace

Findings prove_header_folders(const CompileEvidence& evidence) {
    const Findings repairs = filtered(evidence.repairs, adds_header_folder);
    if (repairs.empty())
        return {};
    const CompileContext& context = evidence.context;
    const TranslationUnit& unit = *evidence.units()[0];
    // The compile will fail again, and this check is repeated after the next repair.
    if (!unit.is_complete && !unit.preprocessor_errors.empty())
        return {};

    const auto doubt = [&](const std::string& reason, const std::string& assumption,
                           const std::string& advice) {
        return Findings{{.verdict = Verdict::repair,
                         .topic = repairs.back().topic,
                         .headline = some_of(mapped(repairs, &Finding::headline)),
                         .reasons = {reason},
                         .assumption = assumption,
                         .lasting = Advice{advice}}};
    };
    const std::string name_it_in_order = "name the folder at its place among the others";
    const AddedFolders added = take_out_folders(evidence);
    const TranslationUnit control =
        TranslationUnit::read(context.system, with_folders_last(added), context.toolkit);
    if (!unit.is_complete || !control.is_complete)
        return doubt(
            fmt::format("the preprocessor cannot list the headers of {} with the folder searched last",
                        unit.source()),
            "the folder hides no other header", name_it_in_order);
    if (const std::optional<std::string> hidden = hidden_header(unit, control, context))
        return doubt(fmt::format("that hides {} from {}", *hidden, unit.source()),
                     "the header that takes its place is the one that is meant", name_it_in_order);
    if (const std::optional<IncludeLine> question = flipped_question(unit, added, context))
        return doubt(
            fmt::format("that makes __has_include({}) true at {}", question->written, question->place.text()),
            "no other source depends on that answer", "name the folder for every source");
    return {};
}

} // namespace cudacc
