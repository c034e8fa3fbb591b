#include "repair/age/host_code.h"

#include "binary/hash.h"
#include "command/translation.h"
#include "repair/proof/comparison.h"
#include "repair/proof/trial.h"
#include "util/pattern.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

constexpr const char* k_file_of_tokens = "cudacc-tokens";
constexpr std::string_view k_trial_has_failed = "failed";

// gcc 14 and clang 16 make errors of these.
Strings options_for_c_warnings() {
    return {"-fsyntax-only",
            "-Wimplicit-function-declaration",
            "-Wformat",
            "-Wint-conversion",
            "-Wint-to-pointer-cast",
            "-Wno-error=implicit-function-declaration",
            "-Wno-error=int-conversion",
            "-Wno-error=implicit-int",
            "-Wno-error=incompatible-pointer-types",
            "-Wno-error=return-type",
            "-Wno-return-mismatch",
            "-Wno-declaration-missing-parameter-type"};
}

// gcc's -w, which the trial drops, also hides the error for a narrowed constant.
Strings options_for_cxx_warnings(bool is_clang) {
    if (is_clang)
        return {"-Wreturn-type", "-Wswitch-enum", "-Wundefined-bool-conversion",
                "-Wtautological-undefined-compare"};
    return {"-Wreturn-type", "-Wswitch-enum", "-Wnonnull-compare", "-Wno-narrowing"};
}

// The trial drops every -W option, but a repair may have allowed an error with one of these.
Strings options_that_forgive(const Compilation& compilation) {
    Strings words = compilation.command().expanded_words();
    append(words, compilation.command().host_words());
    return filtered(words, [](const std::string& word) {
        // A list after -Xcompiler is among the words a second time, taken apart.
        return !contains(word, ",") &&
               matches("-Wno-@(error=*|*narrowing|template-body|register|return-mismatch|reserved-*)", word);
    });
}

bool sets_optimisation(const Argument& argument) {
    return argument.words[0].starts_with("-O");
}

bool may_hide_warnings(const Argument& argument) {
    return is_one_of(argument.words[0], "-w", "--disable-warnings", "-pedantic-errors") ||
           argument.words[0].starts_with("-Werror");
}

Compilation for_host_pass(const CompileEvidence& evidence) {
    const Compilation& compilation = evidence.compilations.all[0];
    return for_target(compilation, passes_of(compilation, evidence.context)[0], evidence.context.system);
}

// Nothing if the compile fails. Each look at a build is a process of its own, so the answer is kept in
// scratch.
std::optional<std::string> messages_of(const std::string& key, const CompileContext& context,
                                       const std::function<Captured()>& compile) {
    const std::string note = fmt::format("{}/{:x}.warnings", context.scratch, hash_of(key));
    if (!context.system.is_file(note)) {
        const Captured run = compile();
        context.system.write_file(note, run.status.ok() ? std::string_view(run.err) : k_trial_has_failed);
    }
    const Contents messages = context.system.read_or_empty(note);
    if (messages.bytes == k_trial_has_failed)
        return std::nullopt;
    return std::string(messages.bytes);
}

// Two characters such as << are two tokens, and must stay together.
bool may_start_line(const Token& token, const Token& previous) {
    if (token.in_directive || previous.in_directive)
        return token.starts_directive || !token.in_directive;
    const auto is_bracket = [](const Token& one) { return is_one_of(one.text, "(", ")", "{", "}", ";"); };
    return previous.text.end() != token.text.begin() || is_bracket(token) || is_bracket(previous);
}

} // namespace

std::optional<HostCode> HostCode::of(const CompileEvidence& evidence) {
    const Compilation& compilation = evidence.compilations.all.at(0);
    const PreprocessorPass host = passes_of(compilation, evidence.context)[0];
    const PreprocessorRun& run = preprocess(compilation, host, evidence.context);
    if (!run.is_whole || run.finds_errors)
        return std::nullopt;
    return HostCode(evidence, run.text);
}

HostCode::HostCode(const CompileEvidence& evidence, const Preprocessed& text)
    : m_evidence(&evidence), m_text(&text) {
    const OwnCode code = text.own_code();
    for (size_t i = 0; i < code.tokens.size(); i++) {
        if (code.tokens[i].in_directive)
            continue;
        tokens.push_back(code.tokens[i]);
        m_lines.push_back(code.line_of_token[i]);
        m_zones.push_back(code.scopes.of_token[i].zone);
    }
}

bool HostCode::installed_text_has(std::string_view part) const {
    return std::ranges::any_of(m_text->installed,
                               [&](const InstalledText& piece) { return contains(piece.text, part); });
}

// If a line has a token as often before macros are expanded as after, the nth is the nth.
std::optional<Place> HostCode::written_place(size_t index) const {
    const OwnLine& line = *m_lines[index];
    const auto is_alike = [&](const Token& token) { return token.text == tokens[index].text; };
    const std::vector<Token> expanded = filtered(line.tokens, is_alike);
    const std::vector<Token> written =
        filtered(std::vector(line.written.begin(), line.written.end()), is_alike);
    if (written.size() != expanded.size())
        return std::nullopt;
    for (size_t i = 0; i < expanded.size(); i++)
        if (expanded[i].text.data() == tokens[index].text.data())
            return Place{line.key.file, written[i].line, written[i].span()};
    return std::nullopt;
}

std::string HostCode::trial_source(const TrialInsertions& insertions) const {
    std::vector<OwnLine> pieces;
    size_t index = 0;
    for (const OwnLine& line : m_text->lines) {
        const auto start_piece = [&] {
            pieces.push_back({.key = {k_file_of_tokens, static_cast<int>(index + 1)},
                              .installed_before = line.installed_before});
        };
        for (size_t i = 0; i < line.tokens.size(); i++) {
            const Token& token = line.tokens[i];
            if (!token.in_directive && insertions.contains(index)) {
                start_piece();
                pieces.back().tokens = tokenize(insertions.at(index));
            }
            if (i == 0 || may_start_line(token, line.tokens[i - 1]))
                start_piece();
            pieces.back().tokens.push_back(token);
            index += !token.in_directive;
        }
    }
    return as_source(*m_text, pieces, {});
}

// gcc follows the flow of control only when it makes code. No question about C needs that.
Strings HostCode::trial_options(Strings options, const std::string& object) const {
    const Compilation& compilation = m_evidence->compilations.all[0];
    append(options, {"-g0", "-fno-lto", "-fdiagnostics-show-option", "-fmessage-length=0"});
    if (compilation.kind() == InputKind::c)
        append(options, options_for_c_warnings());
    else
        append(options, options_for_cxx_warnings(is_defined("__clang__")));
    append(options, options_that_forgive(compilation));
    options = for_host_compiler(compilation.dialect, options);
    append(options, {"-c", "-o", object});
    return options;
}

HostCode::Trial HostCode::compile(const TrialInsertions& insertions, const Strings& optimisation) const {
    const CompileContext& context = m_evidence->context;
    Compilation trial = without_arguments(for_host_pass(*m_evidence), sets_optimisation);
    // The text has the edits already, and only the host compiler's answer counts.
    trial.edits.clear();
    trial.launcher.clear();
    std::string source = trial_source(insertions);
    if (trial.kind() == InputKind::cuda && trial.dialect == Dialect::nvcc)
        source = "#ifndef __CUDA_ARCH__\n" + source + "#endif\n";

    const std::string key = source + join(trial.options) + join(optimisation);
    const std::string object = fmt::format("{}/{:x}.warnings.o", context.scratch, hash_of(key));
    const auto run = [&] {
        return compile_in_place_of(trial, "warnings" + extension_of(trial.source), source,
                                   trial_options(optimisation, object), context);
    };
    return {messages_of(key, context, run), object};
}

// An intrinsic that takes a constant, as _mm_srli_si128 does, may get it only once its caller is inlined.
bool HostCode::needs_optimisation() const {
    return is_defined("__OPTIMIZE__") && !compile({}, {"-O0"}).messages;
}

std::optional<std::vector<HostWarning>> HostCode::warnings(const TrialInsertions& insertions) const {
    const std::optional<std::string> messages =
        compile(insertions, {needs_optimisation() ? "-O2" : "-O0"}).messages;
    if (!messages)
        return std::nullopt;
    return filtered(parse_host_warnings(*messages),
                    [this](const HostWarning& warning) { return warning.token < tokens.size(); });
}

std::optional<ObjectFile> HostCode::object(const TrialInsertions& insertions) const {
    Strings optimisation{"-O0"};
    if (needs_optimisation())
        optimisation = {"-O1", "-fno-inline"};
    const Trial trial = compile(insertions, optimisation);
    if (!trial.messages)
        return std::nullopt;
    return ObjectFile(m_evidence->context.system.map_file(trial.object));
}

Findings HostCode::refusal_for_lack_of_trial(Topic topic, const Strings& options) const {
    const CompileContext& context = m_evidence->context;
    const Compilation trial = without_arguments(for_host_pass(*m_evidence), may_hide_warnings);
    const std::optional<std::string> messages =
        messages_of(trial.folder + join(trial.process({}).command), context, [&] {
            return run_for_target(trial, trial_options({}, context.scratch + "/warnings.o"), context.system);
        });
    if (!messages && fails_to_compile(m_evidence->compilations.all[0], context))
        return {};
    const auto is_warned_of = [&](const std::string& option) {
        return !messages || contains(*messages, "[-W" + option) ||
               may_mention(trial, "\"-W" + option, context);
    };
    if (std::ranges::none_of(options, is_warned_of))
        return {};
    return {{Verdict::refusal,
             topic,
             fmt::format("{} may not mean what it did under an old compiler", trial.source),
             {"cudacc cannot place a repair, since the preprocessed text does not compile",
              fmt::format("compile it with -W{}, and correct what it shows", join(options, " -W"))}}};
}

std::vector<HostWarning> parse_host_warnings(std::string_view messages) {
    static const Regex form(
        fmt::format("^{}:([0-9]+):([0-9]+:)? warning: .*\\[-W([-a-z+]+)=?\\]$", k_file_of_tokens));
    static const Regex long_type("long( unsigned)?( int)?'");
    std::vector<HostWarning> warnings;
    for (const std::string& line : split(without_escape_codes(messages), "\n"))
        if (const std::optional<Strings> groups = form.search(line))
            warnings.push_back({static_cast<size_t>(leading_number((*groups)[1])) - 1, groups->back(),
                                long_type.search(line).has_value()});
    return warnings;
}

std::optional<HostCode> c_code_with_64_bit_pointers(const CompileEvidence& evidence) {
    if (evidence.compilations.all[0].kind() != InputKind::c)
        return std::nullopt;
    std::optional<HostCode> code = HostCode::of(evidence);
    if (!code || !code->is_defined("__LP64__"))
        return std::nullopt;
    return code;
}

} // namespace cudacc
