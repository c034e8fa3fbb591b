#include "repair/compile/sources.h"

#include "util/files.h"
#include "util/pattern.h"

#include <cctype>

namespace cudacc {
namespace {

constexpr size_t k_most_files = 500;

bool is_word_character(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) || c == '_';
}

size_t length_up_to(std::string_view text, std::string_view end, size_t from) {
    return std::min(text.find(end, from), text.size() - end.size()) + end.size();
}

size_t literal_length(std::string_view text) {
    size_t end = 1;
    while (end < text.size() && text[end] != text[0] && text[end] != '\n')
        end += text[end] == '\\' ? 2 : 1;
    return std::min(end + 1, text.size());
}

size_t token_length(std::string_view text) {
    if (text.starts_with("//"))
        return length_up_to(text, "\n", 0);
    if (text.starts_with("/*"))
        return length_up_to(text, "*/", 2);
    if (text[0] == '"' || text[0] == '\'')
        return literal_length(text);
    if (text.starts_with("->") || text.starts_with("::"))
        return 2;
    return std::max<size_t>(
        1, static_cast<size_t>(std::ranges::find_if_not(text, is_word_character) - text.begin()));
}

} // namespace

Sources::Sources(const Words& files, const Words& include_folders) {
    for (const std::string& file : files)
        if (!is_among(file, m_files))
            m_files.push_back(file);
    for (size_t i = 0; i < m_files.size() && i < k_most_files; i++)
        read(read_file(m_files[i]).value_or(""), i, include_folders);
}

void Sources::read(std::string_view text, size_t file, const Words& include_folders) {
    Words folders{folder_of(m_files[file])};
    append(folders, include_folders);
    bool in_directive = false;
    for (int line = 1; !text.empty();) {
        std::string_view token = text.substr(0, token_length(text));
        if (token == "include" && !m_tokens.empty() && m_tokens.back().text == "#") {
            token = text.substr(0, text.find('\n'));
            const Words pieces = split(token, "<>\"");
            const std::string header = pieces.size() > 1 ? pieces[1] : "";
            add_once(m_includes, header);
            const auto folder = std::ranges::find_if(
                folders, [&](const std::string& f) { return is_file(in_folder(f, header)); });
            if (folder != folders.end() && !is_among(in_folder(*folder, header), m_files))
                m_files.push_back(in_folder(*folder, header));
        } else if (!trim(token).empty() && !token.starts_with("//") && !token.starts_with("/*")) {
            in_directive |= token == "#";
            m_tokens.push_back({std::string(token), file, line, in_directive});
        }
        if (token.ends_with('\n') && !m_tokens.empty() && m_tokens.back().text != "\\")
            in_directive = false;
        line += static_cast<int>(std::ranges::count(token, '\n'));
        text.remove_prefix(token.size());
    }
}

std::string Sources::place_of(const Token& token) const {
    return cat(m_files[token.file], ":", token.line);
}

bool Sources::defines_any(const Words& wildcards) const {
    for (size_t i = 1; i < m_tokens.size(); i++)
        if (is_one_of(m_tokens[i - 1].text, "define", "undef") && matches_any(wildcards, m_tokens[i].text))
            return true;
    return false;
}

Words Sources::places_of(const Words& words) const {
    Words places;
    for (const Token& token : m_tokens)
        if (is_in(token.text, words))
            add_once(places, place_of(token));
    return places;
}

// Whether the token at this index may be the type of a declaration that the next one names.
bool Sources::may_be_type(size_t index) const {
    static const Words keywords{"return",  "else",   "do",     "case",    "throw",    "sizeof",
                                "defined", "define", "undef",  "ifdef",   "ifndef",   "const",
                                "static",  "inline", "extern", "typedef", "volatile", "constexpr"};
    const Token& token = m_tokens[index];
    const Token& next = m_tokens[index + 1];
    const bool names_macro = index > 0 && m_tokens[index - 1].text == "define";
    // A macro that stands alone on its line, as START_TIMER does, is a statement.
    const bool is_statement =
        token.line != next.line &&
        std::ranges::none_of(token.text, [](unsigned char c) { return std::islower(c); });
    return (is_word_character(token.text[0]) || token.text == "*") && !is_in(token.text, keywords) &&
           !names_macro && !is_statement && token.in_directive == next.in_directive;
}

bool Sources::is_member(size_t index) const {
    return is_one_of(m_tokens[index - 1].text, ".", "->");
}

std::optional<std::string> Sources::own_declaration(std::string_view name) const {
    for (size_t i = 1; i < m_tokens.size(); i++)
        if (m_tokens[i].text == name && (is_member(i) || may_be_type(i - 1)))
            return place_of(m_tokens[i]);
    return std::nullopt;
}

std::optional<std::string> Sources::use_beyond_field(std::string_view name) const {
    for (size_t i = 1; i < m_tokens.size(); i++)
        if (m_tokens[i].text == name && !is_member(i))
            return place_of(m_tokens[i]);
    return std::nullopt;
}

} // namespace cudacc
