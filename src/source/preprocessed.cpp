#include "source/preprocessed.h"

#include "source/line_markers.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

// Removes the first line from the text, and returns it with its newline.
std::string_view take_line(std::string_view& text) {
    const size_t end = std::min(text.find('\n'), text.size() - 1);
    const std::string_view line = text.substr(0, end + 1);
    text.remove_prefix(line.size());
    return line;
}

// Removes everything up to the next line marker from the text, and returns it.
std::string_view take_until_marker(std::string_view& text) {
    const std::string_view whole = text;
    for (std::string_view rest = text; !rest.empty() && !is_line_marker(take_line(rest));)
        text = rest;
    return whole.substr(0, whole.size() - text.size());
}

// Macros are kept apart, and the pragmas among these change no result.
bool is_ignored_directive(std::span<const Token> directive) {
    const auto word = [&](size_t index) { return index < directive.size() ? directive[index].text : ""; };
    return word(1) != "pragma" || word(3) == "diagnostic" || contains(word(2), "diag") ||
           is_one_of(word(2), "unroll", "once", "message", "warning");
}

// The index of the first token of each line, where open parentheses join lines.
std::vector<size_t> joined_line_starts(const SourceFile& file) {
    std::vector<size_t> starts;
    int parentheses = 0;
    for (size_t i = 0; i < file.tokens.size(); i++) {
        const Token& token = file.tokens[i];
        if (token.in_directive && !token.starts_directive)
            continue;
        const bool is_at_directive = i == 0 || token.in_directive || file.tokens[i - 1].in_directive;
        if (is_at_directive)
            parentheses = 0;
        if (is_at_directive ||
            (parentheses == 0 && token.text != "(" && token.line > file.tokens[i - 1].line))
            starts.push_back(i);
        parentheses = std::max(0, parentheses + (token.text == "(") - (token.text == ")"));
    }
    return starts;
}

void write_own_line(const OwnLine& line, std::string& source) {
    source += fmt::format("\n# {} \"{}\"\n", line.key.line, with_backslashes(line.key.file, "\\\""));
    const Token* previous = nullptr;
    for (const Token& token : line.tokens) {
        if (token.starts_directive || (previous && previous->in_directive && !token.in_directive))
            source += '\n';
        else if (previous && previous->text.end() != token.text.begin())
            source += ' ';
        source += token.text;
        previous = &token;
    }
}

// The marker loses the flags for entering and leaving a file, which no longer pair up.
void write_installed_text(const InstalledText& piece, const Insertions& insertions, std::string& source) {
    const size_t flags = piece.marker.rfind('"') + 1;
    source += fmt::format("\n# {} {}", std::max(1, leading_number(piece.marker.substr(2))),
                          file_in_marker(piece.marker));
    // The flag of a system header.
    if (contains(piece.marker.substr(flags), "3"))
        source += " 3";
    source += '\n';
    for (std::string_view rest = piece.text; !rest.empty();) {
        std::string_view line = take_line(rest);
        if (is_macro_directive(line))
            continue;
        for (auto next = insertions.upper_bound(line.begin()); next != insertions.upper_bound(line.end());
             ++next) {
            source.append(line.begin(), next->first).append(next->second);
            line = {next->first, line.end()};
        }
        source += line;
    }
}

} // namespace

bool OwnLine::has_same_tokens(const OwnLine& other) const {
    return std::ranges::equal(tokens, other.tokens, {}, &Token::text, &Token::text);
}

Preprocessed::Preprocessed(Contents output, const OwnFileLookup& own_file) : m_output(std::move(output)) {
    std::map<std::string_view, const SourceFile*> known_files;
    std::string_view source_name;
    std::string_view rest = m_output.bytes;
    take_until_marker(rest);
    while (!rest.empty()) {
        const std::string_view marker = take_line(rest);
        const std::string_view name = file_in_marker(marker);
        const std::string_view text = take_until_marker(rest);

        // The first marker names the source. The next that does comes after the forced headers.
        if (source_name.empty()) {
            source_name = name;
        } else if (name == source_name && !has_source) {
            has_source = true;
            forced_text = {m_output.bytes.begin(), marker.begin()};
        }

        if (!known_files.contains(name))
            known_files[name] = own_file(unquoted_file(name));
        const SourceFile* own = known_files[name];
        read_macros(text, own ? own->path : "");
        if (own)
            read_own_text(text, leading_number(marker.substr(2)), *own);
        else if (!text.empty())
            installed.push_back({marker, text, !has_source});
    }
    read_scopes();
}

void Preprocessed::read_macros(std::string_view text, const std::string& own_file) {
    constexpr std::string_view directive = "#define ";
    while (!text.empty()) {
        std::string_view line = take_line(text);
        if (!line.starts_with(directive))
            continue;
        line.remove_prefix(directive.size());
        const size_t end_of_name = std::min(line.find_first_of("( \n"), line.size());
        Macro& defined = macros[line.substr(0, end_of_name)];
        add_once(defined.definitions, trim(line.substr(end_of_name)));
        if (!own_file.empty())
            defined.own_file = own_file;
    }
}

std::span<const Token> Preprocessed::written_line(const SourceFile& file, int line) {
    if (!m_line_starts.contains(&file))
        m_line_starts[&file] = joined_line_starts(file);
    const std::vector<size_t>& starts = m_line_starts[&file];
    const auto next =
        std::ranges::upper_bound(starts, line, {}, [&](size_t start) { return file.tokens[start].line; });
    if (next == starts.begin())
        return {};
    const size_t end = next == starts.end() ? file.tokens.size() : *next;
    return std::span(file.tokens).subspan(next[-1], end - next[-1]);
}

void Preprocessed::read_own_text(std::string_view text, int first_line, const SourceFile& file) {
    const std::vector<Token> tokens = tokenize(text);
    bool is_ignored = false;
    for (size_t i = 0; i < tokens.size(); i++) {
        const Token& token = tokens[i];
        if (token.starts_directive || !token.in_directive)
            is_ignored = token.starts_directive && is_ignored_directive(std::span(tokens).subspan(i));
        if (is_ignored)
            continue;

        const int number = first_line + token.line - 1;
        const std::span<const Token> written = written_line(file, number);
        OwnLine::Key key{file.path, number};
        if (!written.empty())
            key.line = written[0].line;
        const bool continues_line = !lines.empty() && lines.back().key.line == key.line &&
                                    lines.back().key.file == key.file &&
                                    lines.back().installed_before == installed.size();
        if (!continues_line) {
            while (m_index.contains(key))
                key.inclusion++;
            m_index[key] = lines.size();
            lines.push_back({.key = key, .written = written, .installed_before = installed.size()});
        }
        lines.back().tokens.push_back(token);
    }
}

OwnCode Preprocessed::own_code() const {
    OwnCode code;
    for (const OwnLine& line : lines) {
        append(code.tokens, line.tokens);
        code.line_of_token.resize(code.tokens.size(), &line);
    }
    code.scopes = find_scopes(code.tokens);
    return code;
}

const Macro& Preprocessed::macro(std::string_view name) const {
    static const Macro undefined;
    const auto found = macros.find(name);
    return found == macros.end() ? undefined : found->second;
}

std::vector<std::string_view> Preprocessed::own_macros_in(std::span<const Token> tokens) const {
    std::vector<std::string_view> names;
    std::vector<Token> pending(tokens.begin(), tokens.end());
    while (!pending.empty()) {
        const std::string_view name = pending.back().text;
        pending.pop_back();
        if (macro(name).own_file.empty() || is_in(name, names))
            continue;
        names.push_back(name);
        for (const std::string_view definition : macro(name).definitions)
            append(pending, tokenize(definition));
    }
    return names;
}

void Preprocessed::read_scopes() {
    const auto [tokens, line_of_token, scopes] = own_code();
    size_t first = 0;
    for (OwnLine& line : lines) {
        line.scope = scopes.of_token[first];
        for (size_t i = first; i < first + line.tokens.size(); i++) {
            // The semicolon behind a function's brace belongs to nothing.
            if (i == first || tokens[i].text != ";")
                line.scope.zone = std::min(line.scope.zone, scopes.of_token[i].zone);
        }
        first += line.tokens.size();
    }

    std::vector<size_t> callables = scopes.classes;
    std::ranges::set_difference(scopes.free_functions, scopes.c_functions, std::back_inserter(callables));
    for (const size_t index : callables)
        own_callables.emplace(tokens[index].text, line_of_token[index]->place());
}

const OwnLine* Preprocessed::find(const OwnLine::Key& key) const {
    const auto found = m_index.find(key);
    return found == m_index.end() ? nullptr : &lines[found->second];
}

bool Preprocessed::has(const OwnLine& line) const {
    const OwnLine* twin = find(line.key);
    return twin && twin->has_same_tokens(line);
}

std::string as_source(const Preprocessed& run, const std::vector<OwnLine>& lines,
                      const Insertions& insertions) {
    std::string source;
    size_t written = 0;
    for (const OwnLine& line : lines) {
        for (; written < line.installed_before; written++)
            write_installed_text(run.installed[written], insertions, source);
        write_own_line(line, source);
    }
    for (; written < run.installed.size(); written++)
        write_installed_text(run.installed[written], insertions, source);
    return source + "\n";
}

} // namespace cudacc
