// C++11 forbids narrowing inside braces, which old tables such as char bytes[] = {200} rely on. It is
// allowed again only where the compiler's own errors show that no value loses a bit.
#include "command/standards.h"
#include "command/translation.h"
#include "repair/proof/preprocessing.h"
#include "util/pattern.h"

#include <cmath>

namespace cudacc {
namespace {

enum class Loss { none, unknown, certain };

// The first word that a type has gives its bits, so `long` stands before `int`.
constexpr std::pair<const char*, int> k_integer_widths[] = {
    {"bool", 1},   {"wchar_t", 32}, {"char16_t", 16}, {"char32_t", 32}, {"char", 8},
    {"short", 16}, {"long", 64},    {"int", 32},      {"unsigned", 32},
};

int width_of(const std::string& type) {
    for (const auto& [word, bits] : k_integer_widths)
        if (is_in(word, split_on_space(type)))
            return bits;
    return 0;
}

bool has_decimal_literal(const std::string& digits, const TranslationUnit& unit) {
    const auto is_it = [&](const Token& token) {
        return token.kind == TokenKind::number &&
               token.text.substr(0, token.text.find_first_of("uUlL")) == digits;
    };
    return std::ranges::any_of(
        unit.own_files, [&](const SourceFile& file) { return std::ranges::any_of(file.tokens, is_it); });
}

Loss loss_in(const std::string& message, const TranslationUnit& unit) {
    static const Regex value_form("(conversion of '|evaluates to )(-?[0-9][-+.0-9e]*)[a-z]*[' ]");
    // The last quoted type is the target, behind any typedef.
    static const Regex type_form("'([^']*)'[^']*$");
    const auto value_text = value_form.search(message);
    const auto type = type_form.search(message);
    if (!value_text || !type)
        return Loss::unknown;
    const long double value = std::strtold((*value_text)[2].c_str(), nullptr);
    const std::string& target = (*type)[1];
    if (target == "float")
        return static_cast<float>(value) == value ? Loss::none : Loss::certain;
    if (target == "double")
        return static_cast<double>(value) == value ? Loss::none : Loss::certain;
    const int bits = width_of(target);
    if (bits == 0)
        return Loss::unknown;
    // Signed or unsigned, the bits are the same.
    const bool fits =
        value == std::trunc(value) && value >= -std::ldexp(1.0L, bits - 1) && value < std::ldexp(1.0L, bits);
    // 0xffffffff in an int is a mask, but 44100 in a short is a number that turns negative.
    const bool turns_negative =
        bits > 8 && value >= std::ldexp(1.0L, bits - 1) && !contains(target, "unsigned");
    if (!fits)
        return Loss::certain;
    if (turns_negative && has_decimal_literal((*value_text)[2], unit))
        return Loss::unknown;
    return Loss::none;
}

bool is_narrowing(const Diagnostic& error) {
    return contains(error.message, "[-Wnarrowing]") || contains(error.message, "[-Wc++11-narrowing]");
}

// Asks for each as a warning. Nothing if the source has other errors too.
std::optional<std::vector<Diagnostic>> all_narrowings(const Compilation& compilation,
                                                      const CompileContext& context) {
    Compilation trial = compilation;
    std::erase(trial.options, "-w");
    std::string as_warning = "-Wno-error=narrowing";
    if (is_compiled_by_clang(compilation, context))
        as_warning = "-Wno-error=c++11-narrowing";
    const Strings options = for_host_compiler(compilation.dialect, {as_warning});
    const Captured run =
        context.system.capture(trial.process_for_object(context.scratch + "/narrowing.o", options));
    if (!run.status.ok())
        return std::nullopt;
    std::vector<Diagnostic> found;
    for (const std::string& line : split(run.err, "\n"))
        append(found, filtered(parse_errors(replace_all(line, ": warning: ", ": error: ")), is_narrowing));
    return found;
}

bool may_be_cut_short(const CompileEvidence& evidence) {
    const auto is_printed = [&](std::string_view text) { return contains(evidence.run.messages, text); };
    return evidence.errors.size() >= k_most_errors ||
           std::ranges::any_of(Strings{"too many errors", "-fmax-errors", "-Wfatal-errors", "fatal error"},
                               is_printed);
}

} // namespace

Findings allow_narrowing(const CompileEvidence& evidence) {
    std::vector<Diagnostic> errors = filtered(evidence.errors, is_narrowing);
    // Do not relax diagnostics if the user passed -std or asked for strict ones.
    if (errors.empty() || Standard::named_in(evidence.context.typed) ||
        contains(join(evidence.command.words()), "-pedantic-errors"))
        return {};
    const TranslationUnit* unit = evidence.unit_of(errors[0]);
    if (!unit)
        return {};
    // A compile that stopped early has not shown them all, and another error may hide some. The source's
    // other repairs then come first.
    if (errors.size() < evidence.errors.size() || may_be_cut_short(evidence)) {
        const std::optional<std::vector<Diagnostic>> all =
            all_narrowings(unit->compilation, evidence.context);
        if (!all || all->size() < errors.size())
            return {};
        errors = *all;
    }

    const auto with_loss = [&](Loss loss) {
        return find_first(errors,
                          [&](const Diagnostic& error) { return loss_in(error.message, *unit) == loss; });
    };
    if (const Diagnostic* error = with_loss(Loss::certain))
        return {{Verdict::refusal, Topic::language_standard,
                 fmt::format("{}: the value does not fit its type, so narrowing is not allowed again",
                             error->place())}};
    Finding finding{.verdict = Verdict::repair,
                    .topic = Topic::language_standard,
                    .reasons = {"the code narrows inside braces, as C++ allowed before 2011"},
                    .plan = {.fixes = {AddOptions{{"-Wno-narrowing"}, Tool::host_compiler}},
                             .only_source = unit->source()},
                    .errors = evidence.errors_where(is_narrowing)};
    if (const Diagnostic* error = with_loss(Loss::unknown))
        finding.assumption = fmt::format("the value at {} fits its type", error->place());
    return {finding};
}

} // namespace cudacc
