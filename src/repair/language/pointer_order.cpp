// Up to gcc 10, `pointer > 0` compared the address with a null pointer. It still does when it is written
// `pointer > (void*)0`.
//
// `pointer != 0` would read better, but it also compiles for a number, as in another instance of a template,
// and means something else there. The cast compiles only beside a pointer, so the compiler checks each edit.
#include "repair/language/trial_errors.h"

namespace cudacc {
namespace {

using Casts = std::vector<ReplaceSpan>;

bool orders_pointer_and_zero(const Diagnostic& error) {
    return contains(error.message, "ordered comparison") && contains(error.message, "pointer") &&
           contains(error.message, "zero");
}

bool is_ordering(std::string_view token) {
    return is_one_of(token, "<", ">", "<=", ">=");
}

// Whether the zero at that index is a whole operand of such a comparison, unlike that in `x > 0 + y`.
bool is_ordered_zero(const SourceFile& file, size_t index) {
    if (!is_one_of(file.text_at(index), "0", "0L", "0x0", "NULL", "nullptr"))
        return false;
    const std::string_view before = file.text_at(index - 1);
    const std::string_view after = file.text_at(index + 1);
    if (is_ordering(before))
        return is_one_of(after, ")", ";", ",", "?", ":", "&&", "||", "==", "!=");
    return is_ordering(after) && is_one_of(before, "(", ";", ",", "?", ":", "&&", "||", "=", "return");
}

Casts casts_on_line(const SourceFile& file, int line) {
    Casts casts;
    for (size_t i = 0; i < file.tokens.size(); i++) {
        const Token& zero = file.tokens[i];
        if (zero.line == line && is_ordered_zero(file, i))
            casts.push_back({file.place_of(zero), std::string(zero.text), "(void*)0"});
    }
    return casts;
}

// With -fpermissive, gcc would let a number be compared with the cast.
std::vector<Diagnostic> errors_with_casts(const Casts& casts, const Compilation& compilation,
                                          const CompileContext& context) {
    return errors_of_trial(with_spans(compilation, casts, context.system), {"-fno-permissive"}, context);
}

// A line may compare numbers with zero too. nvcc's host compile names no column, so each zero is tried.
Casts casts_beside_pointers(const Diagnostic& error, const Compilation& compilation,
                            const CompileContext& context) {
    Casts casts = casts_on_line(context.file(error.file), error.line);
    if (casts.size() < 2)
        return casts;
    const auto is_new_fault = [&](const Diagnostic& other) {
        return other.place() == error.place() && !orders_pointer_and_zero(other);
    };
    return filtered(casts, [&](const ReplaceSpan& cast) {
        return std::ranges::none_of(errors_with_casts({cast}, compilation, context), is_new_fault);
    });
}

} // namespace

Findings order_pointers_against_null(const CompileEvidence& evidence) {
    const std::vector<Diagnostic> errors = filtered(evidence.errors, [&](const Diagnostic& error) {
        return orders_pointer_and_zero(error) && evidence.is_project_file(error.file);
    });
    if (errors.empty())
        return {};
    const TranslationUnit* unit = evidence.unit_of(errors[0]);
    if (!unit || unit->compilation.kind() == InputKind::c)
        return {};

    Casts casts;
    Strings places;
    for (const Diagnostic& error : errors) {
        if (is_in(error.place(), places) || evidence.unit_of(error) != unit)
            continue;
        places.push_back(error.place());
        append(casts, casts_beside_pointers(error, unit->compilation, evidence.context));
    }
    const auto is_on_those_lines = [&](const Diagnostic& error) { return is_in(error.place(), places); };
    if (casts.empty() ||
        std::ranges::any_of(errors_with_casts(casts, unit->compilation, evidence.context), is_on_those_lines))
        return {{Verdict::refusal,
                 Topic::language_standard,
                 some_of(places) + ": a pointer can no longer be ordered against 0",
                 {"for a pointer p, write p != 0 in place of p > 0; p < 0 was never true"}}};
    return {{.verdict = Verdict::repair,
             .topic = Topic::language_standard,
             .headline = "made a null pointer of the 0 at " + some_of(places),
             .reasons = {"a pointer can no longer be ordered against 0, which meant a null pointer"},
             .plan = {.fixes = Fixes(casts.begin(), casts.end()), .only_source = unit->source()},
             .errors = evidence.errors_where(is_on_those_lines)}};
}

} // namespace cudacc
