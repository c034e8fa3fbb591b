#include "util/pattern.h"

#include "util/error.h"

#include <fnmatch.h>

namespace cudacc {
namespace {

bool may_start_pattern(char c) {
    switch (c) {
    case '*':
    case '?':
    case '[':
    case '\\':
    case '@':
    case '+':
    case '!':
        return true;
    default:
        return false;
    }
}

} // namespace

bool matches(const std::string& wildcard, std::string_view text) {
    // Most wildcards start with a literal, which settles most cases without a copy of the text.
    for (size_t i = 0; i < wildcard.size() && !may_start_pattern(wildcard[i]); i++)
        if (i == text.size() || text[i] != wildcard[i])
            return false;
    return fnmatch(wildcard.c_str(), std::string(text).c_str(), FNM_EXTMATCH) == 0;
}

bool matches_any(const Strings& wildcards, std::string_view text) {
    return std::ranges::any_of(wildcards,
                               [&](const std::string& wildcard) { return matches(wildcard, text); });
}

Regex::Regex(const std::string& expression) {
    auto compiled = std::make_unique<regex_t>();
    if (regcomp(compiled.get(), expression.c_str(), REG_EXTENDED) != 0)
        throw Error(fmt::format("bad regular expression: {}", expression));
    m_compiled.reset(compiled.release(), [](regex_t* regex) {
        regfree(regex);
        delete regex;
    });
}

std::optional<Strings> Regex::search(const std::string& text) const {
    std::vector<regmatch_t> spans(m_compiled->re_nsub + 1);
    if (regexec(m_compiled.get(), text.c_str(), spans.size(), spans.data(), 0) != 0)
        return std::nullopt;
    Strings groups;
    for (const auto& [start, end] : spans) {
        const bool has_matched = start >= 0;
        if (has_matched)
            groups.emplace_back(text.begin() + start, text.begin() + end);
        else
            groups.emplace_back();
    }
    return groups;
}

std::string Regex::without_matches(std::string text) const {
    regmatch_t span{};
    while (regexec(m_compiled.get(), text.c_str(), 1, &span, 0) == 0 && span.rm_eo > span.rm_so)
        text.erase(text.begin() + span.rm_so, text.begin() + span.rm_eo);
    return text;
}

} // namespace cudacc
