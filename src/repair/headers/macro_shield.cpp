#include "repair/headers/macro_shield.h"

#include "command/response_file.h"
#include "command/translation.h"
#include "repair/headers/error_trial.h"
#include "repair/proof/preprocessing.h"
#include "source/text_changes.h"
#include "tables/headers.h"

namespace cudacc {
namespace {

// Where installed headers that have the name are read while the macro is defined.
struct Exposure {
    // The project's #include lines.
    std::vector<Place> includes;
    // A header that the command or nvcc forces.
    bool has_forced_header = false;
    // A header that defines the macro, or asks about it.
    std::optional<Place> test;
};

std::optional<Place> directive_about(const std::string& macro, const SourceFile& file) {
    for (const Directive& directive : file.directives()) {
        std::span<const Token> operands = directive.arguments;
        if (directive.name == "define")
            operands = operands.first(std::min<size_t>(operands.size(), 1));
        else if (!directive.name.starts_with("if") && !directive.name.starts_with("elif"))
            continue;
        if (is_in(macro, operands, &Token::text))
            return file.place_of(operands[0]);
    }
    return std::nullopt;
}

// Follows the line markers and the definitions in the output of -E -dD.
class ExposureReader {
public:
    ExposureReader(const std::string& macro, const Compilation& compilation, const CompileEvidence& evidence)
        : m_macro(macro), m_compilation(compilation), m_evidence(evidence) {}

    Exposure read(std::string_view output) {
        for (const std::string& line : split(output, "\n")) {
            if (!line.starts_with('#'))
                continue;
            const Strings words = split(line, " (");
            if (words.size() >= 2 && is_one_of(words[0], "#define", "#undef") && words[1] == m_macro)
                m_is_defined = words[0] == "#define";
            else if (words.size() >= 3 && words[0] == "#")
                read_marker(line);
        }
        return m_exposure;
    }

private:
    // # 12 "file" 1 enters a file, and the flag 2 returns to one.
    void read_marker(const std::string& marker) {
        const Strings words = split_response_file(marker, Dialect::gcc);
        if (words.size() < 4 || !is_one_of(words[3], "1", "2"))
            return;
        const bool is_file = !words[2].starts_with('<');
        const std::string path = m_compilation.path_of(words[2]);
        if (words[3] == "1") {
            if (is_file && m_is_defined && !m_evidence.is_project_file(path))
                enter_header(path);
        } else if (m_has_met_name && (!is_file || m_evidence.is_project_file(path))) {
            m_has_met_name = false;
            if (is_file)
                add_once(m_exposure.includes, {path, leading_number(words[1]) - 1});
            else
                m_exposure.has_forced_header = true;
        }
    }

    void enter_header(const std::string& path) {
        const CompileContext& context = m_evidence.context;
        if (!contains(context.system.read_or_empty(path).bytes, m_macro))
            return;
        const SourceFile& header = context.file(path);
        if (!is_in(m_macro, header.tokens, &Token::text))
            return;
        m_has_met_name = true;
        if (!m_exposure.test)
            m_exposure.test = directive_about(m_macro, header);
    }

    const std::string& m_macro;
    const Compilation& m_compilation;
    const CompileEvidence& m_evidence;
    Exposure m_exposure;
    bool m_is_defined = false;
    // Since the last line of the project's.
    bool m_has_met_name = false;
};

Exposure exposure_to(const std::string& macro, const Compilation& compilation,
                     const CompileEvidence& evidence) {
    System& system = evidence.context.system;
    const Compilation single = for_target(compilation, passes_of(compilation, evidence.context)[0], system);
    Strings options = for_host_compiler(compilation.dialect, {"-dD", "-Wno-fatal-errors"});
    append(options, {"-E", "-w"});
    return ExposureReader(macro, compilation, evidence).read(run_for_target(single, options, system).out);
}

bool includes_installed_header(const Directive& directive, const TranslationUnit& unit) {
    if (directive.name != "include" || directive.arguments.size() != 1 ||
        directive.arguments[0].kind != TokenKind::header_name)
        return false;
    const std::string_view quoted = directive.arguments[0].text;
    const std::string ending = "/" + std::string(quoted.substr(1, quoted.size() - 2));
    return std::ranges::none_of(unit.own_files,
                                [&](const SourceFile& own) { return ("/" + own.path).ends_with(ending); });
}

// The first and the last of neighbouring #include lines.
struct IncludeBlock {
    const Token* start;
    const Token* last_name;
};

// The block does not depend on which of its lines needs it, so all sources of a header make the same edit.
std::optional<IncludeBlock> block_around(int line, const SourceFile& file, const TranslationUnit& unit) {
    std::optional<IncludeBlock> block;
    for (const Directive& directive : file.directives()) {
        if (!includes_installed_header(directive, unit))
            continue;
        const Token* start = &file.tokens[directive.position];
        if (block && block->last_name + 1 == start)
            block->last_name = directive.arguments.data();
        else if (start->line <= line)
            block = IncludeBlock{start, directive.arguments.data()};
    }
    if (!block || block->last_name->line < line)
        return std::nullopt;
    return block;
}

std::string_view newline_of(const SourceFile& file) {
    return contains(file.contents.bytes, "\r\n") ? "\r\n" : "\n";
}

ReplaceSpan line_after(const SourceFile& file, const Token& token, const std::string& line) {
    const std::string_view bytes = file.contents.bytes;
    const size_t end_of_token = token.offset + token.text.size();
    size_t offset = std::min(bytes.find_first_of("\r\n", end_of_token), bytes.size());
    // A comment may go on in the next line.
    const std::string_view rest = bytes.substr(end_of_token, offset - end_of_token);
    if ((contains(rest, "/*") && !trim(rest).ends_with("*/")) || rest.ends_with('\\'))
        offset = end_of_token;
    return {{file.path, token.line, {offset, 0}}, "", fmt::format("{}{}", newline_of(file), line)};
}

// The first line of the project's that the edits would change.
std::optional<Place> change_of_own_code(const Compilation& compilation, const Fixes& edits,
                                        const CompileContext& context) {
    const Compilation edited = with_fixes(compilation, edits);
    for (const PreprocessorPass& pass : passes_of(compilation, context)) {
        const PreprocessorRun& before = preprocess(compilation, pass, context);
        const PreprocessorRun& after = preprocess(edited, pass, context);
        if (!before.is_whole || !after.is_whole)
            return Place{compilation.source, 1};
        const std::vector<TextChange> changes = changes_between(before.text, after.text);
        if (!changes.empty())
            return changes[0].place();
    }
    return std::nullopt;
}

} // namespace

std::optional<ReplaceSpan> lines_before(const SourceFile& file, const Token& token, const Strings& lines) {
    const std::string_view before = file.contents.bytes.substr(0, token.offset);
    const size_t offset = before.find_last_not_of(" \t") + 1;
    const std::string_view earlier = before.substr(0, offset);
    if (offset > 0 && (!earlier.ends_with('\n') || earlier.ends_with("\\\n") || earlier.ends_with("\\\r\n")))
        return std::nullopt;
    const std::string_view newline = newline_of(file);
    return ReplaceSpan{{file.path, token.line, {offset, 0}}, "", join(lines, newline) + std::string(newline)};
}

MacroShield shield_headers_from(const std::string& macro, const TranslationUnit& unit,
                                const CompileEvidence& evidence) {
    const Exposure exposure = exposure_to(macro, unit.compilation, evidence);
    if (exposure.includes.empty()) {
        if (exposure.has_forced_header)
            return {.obstacle = "that header is read before the first line of the source"};
        return {};
    }
    if (is_in(macro, header_tables().redefined_keywords))
        return {.obstacle =
                    fmt::format("{} is a keyword, so the macro may be meant for the header too", macro)};
    if (exposure.test)
        return {.obstacle = fmt::format("{} tests or defines it, so it may be meant for that header",
                                        exposure.test->text())};

    const Strings hiding{fmt::format("#pragma push_macro(\"{}\")", macro), "#undef " + macro};
    const std::string restoring = fmt::format("#pragma pop_macro(\"{}\")", macro);
    MacroShield shield;
    for (const Place& include : exposure.includes) {
        const SourceFile& file = evidence.context.file(include.file);
        const std::optional<IncludeBlock> block = block_around(include.line, file, unit);
        std::optional<ReplaceSpan> opening;
        if (block)
            opening = lines_before(file, *block->start, hiding);
        if (!block || !opening)
            return {.obstacle = fmt::format("cannot hide it from the #include at {}", include.text())};
        add_once(shield.edits, *opening);
        add_once(shield.edits, line_after(file, *block->last_name, restoring));
        add_once(shield.places, opening->place.text());
    }
    if (const std::optional<Place> change =
            change_of_own_code(unit.compilation, shield.edits, evidence.context))
        return {.obstacle =
                    fmt::format("hiding it from the header may change the code at {}", change->text())};
    return shield;
}

} // namespace cudacc
