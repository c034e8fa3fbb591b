#include "source/text_changes.h"

#include <set>

namespace cudacc {
namespace {

struct MacroUse {
    // The project's own macros that differ, and the compiler's two that the project may test.
    Strings changed = {};
    bool has_installed = false;
    bool has_changed_installed = false;
};

// It errs towards yes.
bool may_expand_to_nothing(std::string_view name, const Preprocessed& run, std::set<std::string_view>& seen) {
    if (name == "_Pragma")
        return true;
    if (!seen.insert(name).second)
        return false;
    return std::ranges::any_of(run.macro(name).definitions, [&](std::string_view definition) {
        std::string_view parameters;
        if (definition.starts_with('('))
            parameters = definition.substr(0, definition.find(')') + 1);
        const std::vector<Token> body = tokenize(definition.substr(parameters.size()));
        if (body.empty() || contains(definition, "##"))
            return true;
        const std::string_view first = body[0].text;
        return first.starts_with("__VA_") || is_in(first, tokenize(parameters), &Token::text) ||
               may_expand_to_nothing(first, run, seen);
    });
}

// Whether the line is one macro and nothing else, which may leave no text. Otherwise an #if has skipped it.
bool may_leave_no_text(std::span<const Token> line, const Preprocessed& run) {
    const bool is_one_invocation =
        line.size() == 1 || (line.size() > 2 && line[1].text == "(" && line.back().text == ")");
    std::set<std::string_view> seen;
    return is_one_invocation && may_expand_to_nothing(line[0].text, run, seen);
}

class TextComparison {
public:
    TextComparison(const Preprocessed& before, const Preprocessed& after)
        : m_before(before), m_after(after) {}

    std::vector<TextChange> run() {
        for (const OwnLine& line : m_after.lines) {
            const OwnLine* twin = m_before.find(line.key);
            if (twin)
                add_lines_that_are_gone(static_cast<size_t>(twin - m_before.lines.data()));
            if (!add_if_changed(twin, &line))
                end_change(static_cast<size_t>(&line - m_after.lines.data()) + 1);
        }
        add_lines_that_are_gone(m_before.lines.size());
        end_change(m_after.lines.size());
        return std::move(m_changes);
    }

private:
    void add_lines_that_are_gone(size_t end) {
        for (; m_next_before < end; m_next_before++) {
            const OwnLine& line = m_before.lines[m_next_before];
            if (!m_after.find(line.key))
                add_if_changed(&line, nullptr);
        }
    }

    // Either may be null.
    bool add_if_changed(const OwnLine* before, const OwnLine* after) {
        const bool is_on_both_sides = before && after;
        if (is_on_both_sides && before->has_same_tokens(*after))
            return false;
        const std::span<const Token> written = (before ? before : after)->written;
        MacroUse use;
        std::set<std::string_view> seen;
        follow_macros(written, use, seen);

        bool is_explained = use.has_installed;
        if (!is_on_both_sides)
            is_explained =
                use.has_changed_installed && may_leave_no_text(written, before ? m_after : m_before);
        if (is_explained && use.changed.empty())
            return false;
        if (before)
            m_change.before.push_back(before);
        if (after)
            m_change.after.push_back(after);
        for (const std::string& macro : use.changed)
            add_once(m_change.macros, macro);
        return true;
    }

    void end_change(size_t next_position) {
        if (!m_change.before.empty() || !m_change.after.empty())
            m_changes.push_back(m_change);
        m_change = {.position = next_position};
    }

    // It goes into the project's macros, and stops at installed ones.
    void follow_macros(std::span<const Token> tokens, MacroUse& use, std::set<std::string_view>& seen) const {
        for (const Token& token : tokens) {
            const Macro& before = m_before.macro(token.text);
            const Macro& after = m_after.macro(token.text);
            if ((before.definitions.empty() && after.definitions.empty()) || !seen.insert(token.text).second)
                continue;
            const bool has_changed = before.definitions != after.definitions;
            const bool is_own = !before.own_file.empty() || !after.own_file.empty();
            if (!is_own && !is_one_of(token.text, "__cplusplus", "__STDC_VERSION__", "__CUDA_ARCH__")) {
                use.has_installed = true;
                use.has_changed_installed |= has_changed;
                continue;
            }
            if (has_changed)
                use.changed.emplace_back(token.text);
            for (const Macro* macro : {&before, &after})
                for (const std::string_view definition : macro->definitions)
                    follow_macros(tokenize(definition), use, seen);
        }
    }

    const Preprocessed& m_before;
    const Preprocessed& m_after;
    size_t m_next_before = 0;
    TextChange m_change;
    std::vector<TextChange> m_changes;
};

bool is_literal(const Token& token) {
    return is_one_of(token.kind, TokenKind::number, TokenKind::string) ||
           is_one_of(token.text, "true", "false");
}

} // namespace

std::vector<Token> tokens_of(const std::vector<const OwnLine*>& lines) {
    std::vector<Token> tokens;
    for (const OwnLine* line : lines)
        append(tokens, line->tokens);
    return tokens;
}

bool TextChange::changes_only_literals() const {
    const std::vector<Token> first = tokens_of(before);
    const std::vector<Token> second = tokens_of(after);
    const auto is_alike = [](const Token& one, const Token& other) {
        return one.text == other.text || (is_literal(one) && is_literal(other));
    };
    return std::ranges::equal(first, second, is_alike) &&
           !std::ranges::equal(first, second, {}, &Token::text, &Token::text);
}

std::vector<TextChange> changes_between(const Preprocessed& before, const Preprocessed& after) {
    // Two branches may say the same.
    return filtered(TextComparison(before, after).run(), [](const TextChange& change) {
        return !std::ranges::equal(tokens_of(change.before), tokens_of(change.after), {}, &Token::text,
                                   &Token::text);
    });
}

bool are_whole_declarations(const std::vector<const OwnLine*>& lines, const Preprocessed& run) {
    // #pragma pack reaches the declarations that follow it.
    if (lines.empty() || is_in("pack", tokens_of(lines), &Token::text))
        return lines.empty();
    const bool ends_run = lines.back() == &run.lines.back();
    return lines[0]->scope.starts_top_level && (ends_run || (lines.back() + 1)->scope.starts_top_level);
}

bool may_redirect_names(const std::vector<const OwnLine*>& lines, const Preprocessed& without) {
    const std::vector<Token> tokens = tokens_of(lines);
    const auto text_at = [&](size_t index) { return index < tokens.size() ? tokens[index].text : ""; };
    for (size_t i = 0; i < tokens.size(); i++) {
        const bool specialises = text_at(i) == "template" && text_at(i + 1) == "<" && text_at(i + 2) == ">";
        const bool specialises_in_part = is_one_of(text_at(i), "struct", "class") && text_at(i + 2) == "<";
        const bool imports_names = text_at(i) == "using" && text_at(i + 2) != "=";
        if (specialises || specialises_in_part || imports_names)
            return true;
    }
    const auto is_overload = [&](size_t index) { return without.own_callables.contains(text_at(index)); };
    return std::ranges::any_of(find_scopes(tokens).free_functions, is_overload);
}

std::vector<OwnLine> with_changes_undone(const Preprocessed& after, const std::vector<TextChange>& changes) {
    std::vector<OwnLine> lines;
    size_t next = 0;
    for (const TextChange& change : changes) {
        for (; next < change.position; next++)
            lines.push_back(after.lines[next]);
        size_t installed_before = after.installed.size();
        if (next < after.lines.size())
            installed_before = after.lines[next].installed_before;
        for (const OwnLine* line : change.before) {
            lines.push_back(*line);
            lines.back().installed_before = installed_before;
        }
        next += change.after.size();
    }
    lines.insert(lines.end(), after.lines.begin() + static_cast<long>(next), after.lines.end());
    return lines;
}

} // namespace cudacc
