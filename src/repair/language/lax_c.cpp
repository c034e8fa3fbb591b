// gcc 14 and clang 16 made errors of what C compilers had warned of for decades: a pointer of another type,
// an integer for a pointer, a missing type. As warnings again, they give the code that they always gave. But
// that code may be wrong, above all on 64 bits, where an int holds neither a pointer nor a size_t.
//
// -Wno-error=NAME lets every such place in the source pass, so each is judged first, by the compiler's own
// description of its types. That happens only once the source has no other error: a header or a prototype
// that a later repair added would bring new conversions, which nobody would look at.
#include "command/translation.h"
#include "repair/language/c_functions.h"
#include "repair/language/conversions.h"
#include "repair/language/lax_errors.h"
#include "repair/language/trial_errors.h"
#include "repair/language/type_probe.h"
#include "repair/proof/comparison.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

bool is_conversion_error(const Diagnostic& error) {
    return lax_fault_of(error) == LaxFault::conversion;
}

bool is_implicit_int_error(const Diagnostic& error) {
    return lax_fault_of(error) == LaxFault::implicit_int;
}

// The others are mended by edits.
bool may_become_warning(const Diagnostic& error) {
    return is_conversion_error(error) || is_implicit_int_error(error) ||
           lax_fault_of(error) == LaxFault::harmless;
}

// NULL in place of 0 gives this error too.
bool turns_void_pointer_to_integer(const Diagnostic& error) {
    const std::optional<Conversion> conversion = conversion_in(error);
    return warning_behind(error) == "int-conversion" && conversion && conversion->given == "void *";
}

// Judges all such errors of one source.
class LaxReview {
public:
    LaxReview(const TranslationUnit& unit, const CompileContext& context)
        : m_unit(unit), m_context(context) {}

    void judge(const std::vector<Diagnostic>& errors) {
        if (errors.size() >= k_most_errors)
            doubt(errors.back(), "more errors follow than can be read");
        std::vector<Diagnostic> conversions = without_nulls(filtered(errors, is_conversion_error));
        if (const auto defaults = filtered(errors, is_implicit_int_error); !defaults.empty())
            append(conversions, judge_implicit_ints(defaults, errors));
        judge_conversions(conversions);
    }

    Assessment worst;
    bool breaks_aliasing = false;

private:
    void doubt(const Diagnostic& error, const std::string& objection) {
        keep_worse(worst, not_proven(fmt::format("{}: {}", error.place(), objection)));
    }

    std::vector<std::string_view> names_on_line(const Diagnostic& error) const {
        std::vector<std::string_view> names;
        for (const Token& token : m_context.file(error.file).tokens)
            if (token.line == error.line && token.is_identifier())
                names.push_back(token.text);
        return names;
    }

    // The preprocessed text is compiled with 0 for each NULL. What remains is a real pointer.
    std::vector<Diagnostic> without_nulls(const std::vector<Diagnostic>& errors) const {
        std::vector<Diagnostic> others = errors;
        if (take_if(others, turns_void_pointer_to_integer).empty())
            return errors;
        const Compilation& compilation = m_unit.compilation;
        const Captured run = m_context.system.capture(compilation.process({"-E"}));
        const std::string text = replace_all(replace_all(run.out, "((void *)0)", "0"), "((void*)0)", "0");
        Strings options = options_for_all_errors(compilation, m_context);
        append(options, {"-Werror=int-conversion", "-Wsystem-headers"});
        options = for_host_compiler(compilation.dialect, options);
        append(options, {"-c", "-o", m_context.scratch + "/zeros.o"});
        const Captured trial = compile_in_place_of(compilation, "zeros.c", text, options, m_context);
        const std::vector<Diagnostic> left = parse_errors(trial.err);
        const bool has_read_all =
            trial.status.ok() || (!left.empty() && std::ranges::all_of(left, may_become_warning));
        if (!run.status.ok() || !has_read_all)
            return errors;
        append(others, filtered(left, turns_void_pointer_to_integer));
        return others;
    }

    // Without a prototype, nothing tells of a pointer that is passed to a parameter with no type.
    std::vector<ReplaceSpan> trial_prototypes(const std::vector<Diagnostic>& defaults) const {
        std::vector<ReplaceSpan> edits;
        for (const SourceFile& file : m_unit.own_files) {
            const std::vector<CFunction> functions = c_functions_in(file);
            std::map<const CFunction*, Strings> prototypes;
            for (const CFunction& function : functions) {
                const auto is_in_head = [&](const Diagnostic& error) {
                    return function.spans_line(error.line) &&
                           error.line <= file.tokens[function.opening_brace].line &&
                           m_context.system.same_file(error.file, file.path);
                };
                const auto mentions_it = [&](const CFunction& user) {
                    const std::span<const Token> tokens(file.tokens);
                    return is_in(function.name(), tokens.subspan(user.start, user.closing_brace - user.start),
                                 &Token::text);
                };
                if (function.is_old_style() && std::ranges::any_of(defaults, is_in_head))
                    prototypes[find_first(functions, mentions_it)].push_back(function.prototype());
            }
            for (const auto& [first_user, lines] : prototypes)
                edits.push_back(first_user->insertion_above(lines));
        }
        return edits;
    }

    // An error that names no variable stands on the line of its function's or variable's name.
    Strings names_without_type(const std::vector<Diagnostic>& defaults) const {
        static const Regex named("(type of|parameter|declaration of) '([^']*)'");
        Strings names;
        for (const Diagnostic& error : defaults) {
            const auto is_storage = [](std::string_view word) {
                return is_one_of(word, "static", "extern", "register", "const");
            };
            const std::vector<std::string_view> line = names_on_line(error);
            if (const std::optional<Strings> groups = named.search(error.message))
                names.push_back(groups->back());
            else if (const std::string_view* name = find_first(line, std::not_fn(is_storage)))
                names.emplace_back(*name);
        }
        return names;
    }

    // An int by default may have held a pointer. Returns the conversions that only a prototype shows.
    std::vector<Diagnostic> judge_implicit_ints(const std::vector<Diagnostic>& defaults,
                                                const std::vector<Diagnostic>& known) {
        static const Regex used_as_pointer("int-to-(void-)?pointer-cast]$|^format.*\\*'.*has type 'int'");
        const Strings names = names_without_type(defaults);
        const auto has_no_type = [&](std::string_view name) { return is_in(name, names); };
        Compilation trial = with_spans(m_unit.compilation, trial_prototypes(defaults), m_context.system);
        std::erase(trial.options, "-w");
        const Strings options{"-Werror=int-conversion", "-Werror=int-to-pointer-cast", "-Werror=format"};
        std::vector<Diagnostic> conversions;
        for (const Diagnostic& error : errors_of_trial(trial, options, m_context)) {
            const auto is_it = [&](const Diagnostic& other) {
                return other.place() == error.place() && other.message == error.message;
            };
            if (used_as_pointer.search(error.message) &&
                std::ranges::any_of(names_on_line(error), has_no_type))
                doubt(error, "a name that was declared without a type is an int, and is used as a pointer");
            else if (warning_behind(error) == "int-conversion" && std::ranges::none_of(known, is_it))
                conversions.push_back(error);
            else if (!error.message.ends_with(']'))
                doubt(error, "a call does not fit its old-style function");
        }
        return conversions;
    }

    // clang does not name the function that takes an argument.
    void find_callee(Conversion& conversion) const {
        if (!conversion.callee.empty() || !contains(conversion.error.message, "passing '"))
            return;
        for (const std::string_view name : names_on_line(conversion.error))
            if (name.starts_with("pthread_") && !name.ends_with("_t"))
                conversion.callee = name;
    }

    // The probe stands at file scope, where the name of a function's own struct may mean another one.
    bool has_local_record(const Conversion& conversion) const {
        const std::string types = conversion.given + " " + conversion.expected;
        const std::vector<Token> words = tokenize(types);
        const SourceFile& file = m_context.file(conversion.error.file);
        for (const CFunction& function : c_functions_in(file)) {
            for (size_t i = function.opening_brace; i < function.closing_brace; i++) {
                const bool is_tag =
                    is_one_of(file.text_at(i - 1), "struct", "union") && file.text_at(i + 1) == "{";
                const bool is_typedef = file.text_at(i - 1) == "}" && file.text_at(i + 1) == ";";
                if ((is_tag || is_typedef) && function.spans_line(conversion.error.line) &&
                    is_in(file.text_at(i), words, &Token::text))
                    return true;
            }
        }
        return false;
    }

    void judge_conversions(const std::vector<Diagnostic>& errors) {
        std::vector<Conversion> conversions;
        Strings values;
        for (const Diagnostic& error : errors) {
            std::optional<Conversion> conversion = conversion_in(error);
            if (!conversion) {
                doubt(error, "the compiler does not name the types");
                continue;
            }
            find_callee(*conversion);
            conversion->counts_bytes = is_in("sizeof", names_on_line(error));
            conversions.push_back(*conversion);
            values.push_back(value_of_type(probed_spelling(conversion->given)));
            values.push_back(value_of_type(probed_spelling(conversion->expected)));
        }
        if (conversions.empty())
            return;
        const auto types = probe_types(m_unit.compilation, {}, values, m_context);
        if (!types)
            return doubt(conversions[0].error,
                         "the types of this or a later conversion are local to a function");
        for (size_t i = 0; i < conversions.size(); i++)
            judge_conversion(conversions[i], (*types)[2 * i], (*types)[2 * i + 1]);
    }

    void judge_conversion(const Conversion& conversion, const TypeShape& given, const TypeShape& expected) {
        Assessment assessment = assess_conversion(conversion, given, expected);
        const auto is_record = [](const TypeShape& type) {
            return type.kind == TypeShape::pointer && type.parts[0].kind == TypeShape::record;
        };
        if ((is_record(given) || is_record(expected)) && has_local_record(conversion))
            assessment = not_proven("a struct that a function defines cannot be compared");
        assessment.objection = fmt::format("{}: {} is used as {}, and {}", conversion.error.place(),
                                           conversion.given, conversion.expected, assessment.objection);
        keep_worse(worst, assessment);
        breaks_aliasing |= breaks_aliasing_rules(given, expected);
    }

    const TranslationUnit& m_unit;
    const CompileContext& m_context;
};

const TranslationUnit* first_lax_unit(const CompileEvidence& evidence) {
    for (const LaxFault fault : {LaxFault::conversion, LaxFault::implicit_int, LaxFault::harmless})
        if (const TranslationUnit* unit = lax_errors_of(fault, evidence).unit)
            return unit;
    return nullptr;
}

} // namespace

Findings allow_lax_c(const CompileEvidence& evidence) {
    const CompileContext& context = evidence.context;
    const TranslationUnit* unit = first_lax_unit(evidence);
    if (!unit)
        return {};
    const std::vector<Diagnostic> errors = errors_of_trial(unit->compilation, {}, context);
    const auto must_stay = [&](const Diagnostic& error) {
        return !may_become_warning(error) || is_asked_for(error, context);
    };
    if (errors.empty() || std::ranges::any_of(errors, must_stay))
        return {};

    LaxReview review(*unit, context);
    review.judge(errors);
    if (review.worst.grade == Grade::contradicted)
        return {{Verdict::refusal, Topic::lax_c, review.worst.objection, {review.worst.advice}}};

    Strings options;
    for (const Diagnostic& error : errors)
        add_once(options, "-Wno-error=" + warning_behind(error));
    if (review.breaks_aliasing)
        options.emplace_back("-fno-strict-aliasing");
    Finding finding{
        .verdict = Verdict::repair,
        .topic = Topic::lax_c,
        .reasons = {fmt::format("older compilers only warned of {}, and its types agree in width",
                                errors[0].place())},
        .plan = {.fixes = {AddOptions{options, Tool::host_compiler}}, .only_source = unit->source()},
        .errors = evidence.errors_where(may_become_warning),
        .is_in_baseline = true};
    if (review.worst.grade == Grade::assumed) {
        finding.reasons = {review.worst.objection};
        finding.assumption = "the code is right as it stands, on a 64-bit machine too";
    }
    return {finding};
}

} // namespace cudacc
