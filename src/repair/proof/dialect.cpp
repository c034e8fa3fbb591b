// A source that gets another standard, language or compiler still works with files that keep the old one. If
// a header that they share takes another branch, they may disagree on a struct or a constant. And under an
// earlier standard, the source loses the branches that its author wrote for the later one.
//
// The source may not compile in the old dialect at all. So its old branches are put into the preprocessed
// text of the new one, and both texts are compiled. Their types must have the same layouts, and their code
// must be the same, since the other files have the old branches of the header's inline functions.
#include "binary/layouts.h"
#include "binary/object_file.h"
#include "command/translation.h"
#include "repair/language/default_standard.h"
#include "repair/proof/original_text.h"
#include "repair/proof/tail_padding.h"
#include "symbol/names.h"

namespace cudacc {
namespace {

constexpr const char* k_change_all = "make that change for every source of the program";

// Then nothing else can have seen its headers.
bool is_whole_program(const CommandLine& typed) {
    return typed.links() && typed.values(Option::input).size() == 1 && !typed.has(Option::shared) &&
           !typed.has(Option::library_folder) && typed.linker_words().empty();
}

// Without what only says where a function runs and whether it is inlined.
std::vector<std::string_view> words_of_layout(const std::vector<const OwnLine*>& lines) {
    constexpr size_t attribute_length = 6;
    std::vector<std::string_view> words;
    for (const OwnLine* line : lines) {
        const std::vector<Token>& tokens = line->tokens;
        for (size_t i = 0; i < tokens.size(); i++) {
            if (tokens[i].text == "__attribute__" && i + attribute_length <= tokens.size() &&
                is_one_of(tokens[i + 3].text, "host", "device", "global", "always_inline", "noinline"))
                i += attribute_length - 1;
            else if (!is_one_of(tokens[i].text, "inline", "__inline__"))
                words.push_back(tokens[i].text);
        }
    }
    return words;
}

// A source with a kernel can only be meant as CUDA, and its functions for the device have no old branch.
bool may_concern_host_files(const TextChange& change) {
    const auto is_device_statement = [](const OwnLine* line) {
        return line->scope.is_in_function_body && line->scope.zone >= Zone::host_device_function;
    };
    if (!change.after.empty() && std::ranges::all_of(change.after, is_device_statement))
        return false;
    return words_of_layout(change.before) != words_of_layout(change.after);
}

// An object for the host's pass, and PTX for a device's. Nothing if the text does not compile.
std::optional<std::string> compiled(const std::string& text, const Comparison& comparison,
                                    const PreprocessorPass& pass) {
    const CompileContext& context = comparison.evidence.context;
    const std::string output = context.scratch + "/text.out";
    Strings options{"-ptx"};
    if (pass.side == Side::host) {
        // By default, a class with virtual functions is described only in the file that has its vtable.
        std::string for_every_class = "-femit-class-debug-always";
        if (is_compiled_by_clang(comparison.after, context))
            for_every_class = "-fstandalone-debug";
        options = for_host_compiler(comparison.after.dialect, {"-g", "-O2", for_every_class});
        options.emplace_back("-c");
    }
    append(options, {"-w", "-o", output});
    if (!comparison.compile_text(text, pass, options).status.ok())
        return std::nullopt;
    return std::string(context.system.map_file(output).bytes);
}

// What differs between two results of that, or nothing.
std::optional<std::string> difference_between(const std::string& before, const std::string& after,
                                              Side side) {
    if (before == after)
        return std::nullopt;
    if (side == Side::device)
        return "the source's device code";
    const Layouts new_layouts = read_layouts(after);
    for (const auto& [name, layout] : read_layouts(before))
        if (new_layouts.contains(name) && new_layouts.at(name) != layout)
            return demangled(name);
    if (!ObjectFile(Contents{before}).has_same_code_as(ObjectFile(Contents{after})))
        return "the source's code";
    return std::nullopt;
}

bool keeps_language(const Comparison& comparison) {
    return comparison.before.kind() == comparison.after.kind();
}

// nvcc has read C++17 all along, and only the host's preprocessor had a later default. So no compile of the
// source has ever had the later branches, although other files may.
bool only_names_nvccs_default(const Comparison& comparison) {
    const CompileContext& context = comparison.evidence.context;
    return comparison.before.kind() == InputKind::cuda && comparison.before.dialect == Dialect::nvcc &&
           !Standard::named_in(comparison.before.command()) &&
           standard_in_force(comparison.before, context) > 2017 &&
           standard_in_force(comparison.after, context) == 2017;
}

// Negative for an earlier standard, and positive for a later one.
int step_of_standard(const Comparison& comparison) {
    const CompileContext& context = comparison.evidence.context;
    if (comparison.after.kind() == InputKind::c)
        return c_version_in_force(comparison.after, context) - c_version_in_force(comparison.before, context);
    if (only_names_nvccs_default(comparison))
        return 0;
    return standard_in_force(comparison.after, context) - standard_in_force(comparison.before, context);
}

// The result of the source with its old branches.
std::optional<std::string> compiled_with_old_text(const Comparison& comparison, const PreprocessorPass& pass,
                                                  const std::vector<TextChange>& changes) {
    const Preprocessed& before = comparison.run_before(pass).text;
    const Preprocessed& after = comparison.run_after(pass).text;
    std::optional<std::string> result =
        compiled(as_source(after, with_changes_undone(after, changes), {}), comparison, pass);
    if (result || keeps_language(comparison))
        return result;

    // The kernels may need what a header declares only for CUDA, so new names stay in the second try.
    std::vector<TextChange> others = changes;
    std::erase_if(others, [&](const TextChange& change) {
        return change.before.empty() && are_whole_declarations(change.after, after) &&
               !may_redirect_names(change.after, before);
    });
    if (others.size() == changes.size())
        return std::nullopt;
    return compiled(as_source(after, with_changes_undone(after, others), {}), comparison, pass);
}

// What the changes do to the source's types or code, as the end of a sentence; nothing if they do nothing.
std::optional<std::string> consequence_of(const std::vector<TextChange>& changes,
                                          const Comparison& comparison, const PreprocessorPass& pass) {
    const Preprocessed& text = comparison.run_after(pass).text;
    const std::optional<std::string> after = compiled(as_source(text, text.lines, {}), comparison, pass);
    if (!after && comparison.fails_anyway())
        return std::nullopt;
    const std::optional<std::string> before = compiled_with_old_text(comparison, pass, changes);
    if (!before || !after)
        return "the source does not compile with its old text";
    if (const std::optional<std::string> difference = difference_between(*before, *after, pass.side))
        return "with it " + *difference;
    return std::nullopt;
}

// A header's macro that has another definition now, among those that the tokens use.
std::optional<std::string> changed_header_macro(std::span<const Token> tokens, const Comparison& comparison,
                                                const PreprocessorPass& pass) {
    const Preprocessed& before = comparison.run_before(pass).text;
    const Preprocessed& after = comparison.run_after(pass).text;
    for (const Preprocessed* text : {&before, &after}) {
        for (const std::string_view name : text->own_macros_in(tokens)) {
            const std::string& file = text->macro(name).own_file;
            if (file != comparison.after.source &&
                before.macro(name).definitions != after.macro(name).definitions)
                return fmt::format("the macro {} of {}", name, file);
        }
    }
    return std::nullopt;
}

std::vector<Token> tokens_of_conditions(const SourceFile& file) {
    std::vector<Token> tokens;
    for (const Directive& directive : file.directives())
        if (is_one_of(directive.name, "if", "ifdef", "ifndef", "elif", "elifdef", "elifndef"))
            tokens.insert(tokens.end(), directive.arguments.begin(), directive.arguments.end());
    return tokens;
}

// The part of the changes that other files see too: a header's line, or a header's macro that the source
// expands or tests.
std::optional<std::string> shared_part_of(const std::vector<TextChange>& changes,
                                          const Comparison& comparison, const PreprocessorPass& pass) {
    const std::string& source = comparison.after.source;
    std::vector<Token> written = tokens_of_conditions(comparison.evidence.context.file(source));
    for (const TextChange& change : changes) {
        if (change.place().file != source)
            return "the header at " + change.place().text();
        for (const OwnLine* line : change.after)
            written.insert(written.end(), line->written.begin(), line->written.end());
        for (const OwnLine* line : change.before)
            written.insert(written.end(), line->written.begin(), line->written.end());
    }
    return changed_header_macro(written, comparison, pass);
}

// A later standard can also go to the other sources, which only the link knows. An earlier one would take
// from them what they were written for.
std::optional<Finding> leave_to_link(const Comparison& comparison) {
    const CompileContext& context = comparison.evidence.context;
    const auto is_standard = [](const Finding& repair) { return repair.topic == Topic::language_standard; };
    // No link sees PTX or a cubin.
    const bool makes_object =
        context.typed.links() || context.typed.has_flag({"-c", "--compile", "-dc", "--device-c"});
    if (!makes_object || !std::ranges::all_of(comparison.repairs, is_standard) ||
        step_of_standard(comparison) <= 0)
        return std::nullopt;
    return Finding{.verdict = Verdict::repair,
                   .topic = Topic::language_standard,
                   .headline =
                       fmt::format("marked the object of {}, so that the link gives the other sources "
                                   "that standard too",
                                   comparison.after.source),
                   .reasons = {"a header of the project depends on the standard"},
                   .lasting = Advice{k_change_all, true},
                   .plan = {.fixes = {ForceHeader{Header::shipped("raised_standard.h")}}},
                   .is_in_baseline = true};
}

std::optional<Finding> judge_constants(const std::vector<TextChange>& changes, const Comparison& comparison) {
    const bool had_old_values = keeps_language(comparison) && !only_names_nvccs_default(comparison);
    for (const TextChange& change : changes) {
        const bool is_in_header = change.place().file != comparison.after.source;
        if (change.changes_only_literals() && (had_old_values || is_in_header))
            return comparison.doubt(fmt::format("that changes a constant at {}", change.place().text()),
                                    "the new value is meant, and no other file keeps the old one",
                                    k_change_all);
    }
    return std::nullopt;
}

// `compared` holds the places of the changes that the trial of a device pass has cleared.
std::optional<Finding> judge_dialect(const Comparison& comparison, const PreprocessorPass& pass,
                                     std::vector<Place>& compared) {
    if (keeps_original_text(comparison, pass))
        return std::nullopt;
    const PreprocessorRun& before = comparison.run_before(pass);
    const PreprocessorRun& after = comparison.run_after(pass);
    if (!before.is_whole || !after.is_whole)
        return comparison.doubt_for_lack_of_text();

    std::vector<TextChange> changes = changes_between(before.text, after.text);
    if (std::optional<Finding> doubt = judge_constants(changes, comparison))
        return doubt;
    if (!keeps_language(comparison))
        changes = filtered(changes, may_concern_host_files);
    const std::vector<Place> places = mapped(changes, &TextChange::place);
    if (changes.empty() || places == compared)
        return std::nullopt;

    std::optional<std::string> shared;
    if (!is_whole_program(comparison.evidence.context.typed))
        shared = shared_part_of(changes, comparison, pass);
    // A branch for a later standard or for CUDA is what the source's author wrote for it.
    if (!shared && step_of_standard(comparison) >= 0)
        return std::nullopt;
    if (pass.side == Side::device)
        compared = places;
    const std::optional<std::string> consequence = consequence_of(changes, comparison, pass);
    if (!consequence)
        return std::nullopt;
    if (shared)
        return comparison.doubt(fmt::format("that changes {}, and {}", *shared, *consequence),
                                "every file that shares that header is compiled in the same way",
                                k_change_all);
    return comparison.doubt(
        fmt::format("that changes the branch at {}, and {}", places[0].text(), *consequence),
        "the branch for the earlier standard is meant",
        "change the code that the later standard rejects, or name the standard that is meant");
}

std::optional<Finding> judge_tail_padding(const Comparison& comparison) {
    if (is_whole_program(comparison.evidence.context.typed))
        return std::nullopt;
    const std::optional<Place> member = member_that_moves_derived_classes(comparison);
    if (!member)
        return std::nullopt;
    return comparison.doubt(
        fmt::format("that changes the layout of a class whose base has a member like the one at {}",
                    member->text()),
        "no other file uses such a class", k_change_all);
}

} // namespace

Findings prove_dialect(const CompileEvidence& evidence) {
    std::optional<Comparison> comparison = Comparison::of(TextEffect::dialect, evidence);
    if (!comparison)
        return {};
    // A source that was not CUDA had no device passes.
    if (comparison->before.kind() != InputKind::cuda)
        comparison->passes.resize(1);
    // The device passes mostly have the same changes, which need only one trial.
    std::vector<Place> compared;
    for (const PreprocessorPass& pass : comparison->passes)
        if (const std::optional<Finding> doubt = judge_dialect(*comparison, pass, compared))
            return {leave_to_link(*comparison).value_or(*doubt)};
    if (const std::optional<Finding> doubt = judge_tail_padding(*comparison))
        return {leave_to_link(*comparison).value_or(*doubt)};
    return {};
}

} // namespace cudacc
