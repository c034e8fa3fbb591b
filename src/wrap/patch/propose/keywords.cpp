#include "wrap/patch/propose/keywords.h"

#include "util/quoting.h"
#include "wrap/patch/project.h"

namespace cudacc {
namespace {

// Between the last token inside a list and a new item.
const char* separator_after(std::string_view token) {
    if (token == "[")
        return "";
    if (token == ",")
        return " ";
    return ", ";
}

// Neither a comprehension nor an index.
bool ends_with_plain_list(const PythonFile& file, PythonFile::Value value) {
    size_t opening = value.first;
    while (opening < value.end && file.tokens[opening].partner != value.end - 1)
        opening++;
    if (file.text_at(opening) != "[" || (opening > value.first && file.text_at(opening - 1) != "+"))
        return false;
    for (size_t i = opening; i < value.end; i++)
        if (file.text_at(i) == "for")
            return false;
    return true;
}

// After the last argument, and on a line of its own if that has one.
Edit adding_keyword(const PythonFile& file, size_t opening, const std::string& key, Syntax syntax,
                    const Strings& items) {
    const std::vector<PythonFile::Value> arguments = file.items_in(opening);
    const auto unpacks = [&](const PythonFile::Value& item) {
        return is_one_of(file.text_at(item.first), "*", "kwargs");
    };
    // An Extension takes its lists by position too, after its name and its sources.
    const bool has_positional_list =
        syntax == Syntax::python && arguments.size() > 2 && file.text_at(arguments[2].first + 1) != "=";
    if (arguments.empty() || file.text_at(opening) != "(" || has_positional_list ||
        std::ranges::any_of(arguments, unpacks))
        throw Unplaced(fmt::format("{} may be set elsewhere", key));
    const std::string_view text = file.contents.bytes;
    const size_t start = file.tokens[arguments.back().first].span.offset;
    const bool has_own_line = start_of_line(text, start) + indentation_at(text, start).size() == start;
    const Span last = file.tokens[arguments.back().end - 1].span;
    std::string separator = ", ";
    if (has_own_line)
        separator = fmt::format(",\n{}", indentation_at(text, start));
    const char* sign = syntax == Syntax::meson ? ": " : "=";
    return {file.path, {last.offset + last.length}, join(items, ", "), separator + key + sign + "[", ", ",
            "]"};
}

} // namespace

std::string string_literal(const std::string& text) {
    return "'" + with_backslashes(text, "\\'") + "'";
}

Edit extending_list(const PythonFile& file, size_t opening, const std::string& key, Syntax syntax,
                    const Strings& items) {
    // It replaces the token, so that it collides with an edit that removes that token.
    const auto after_token = [&](size_t index, const std::string& before, const std::string& behind) {
        return Edit{file.path,
                    file.tokens[index].span,
                    join(items, ", "),
                    std::string(file.text_at(index)) + before,
                    ", ",
                    behind};
    };
    const std::optional<PythonFile::Value> value = file.value_of(opening, key);
    if (!value)
        return adding_keyword(file, opening, key, syntax, items);
    const size_t first = value->first;
    const size_t end = value->end;
    const auto is_choice = [&](const PythonFile::Token& token) {
        return token.parent == file.tokens[first].parent &&
               is_one_of(file.contents.bytes.substr(token.span.offset, token.span.length), "if", "or", "and",
                         "?");
    };
    if (file.text_at(first) == "None" || std::any_of(&file.tokens[first], &file.tokens[end], is_choice))
        throw Unplaced(fmt::format("the value of {} is computed", key));
    if (ends_with_plain_list(file, *value))
        return after_token(end - 2, separator_after(file.text_at(end - 2)), "");
    if (syntax == Syntax::python && file.text_at(first) != "(")
        return after_token(end - 1, " + [", "]");
    if (end - first > 1)
        throw Unplaced(fmt::format("the value of {} is computed", key));
    // In Meson a name may hold one string, and lists are flattened.
    Edit edit = after_token(first, ", ", "]");
    edit.opening.insert(0, "[");
    return edit;
}

} // namespace cudacc
