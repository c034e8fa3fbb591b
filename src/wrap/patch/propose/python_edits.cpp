#include "wrap/patch/propose/python_edits.h"

#include "util/files.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

using PythonValue = PythonFile::Value;

Span span_of_value(const PythonFile& file, PythonValue value) {
    const size_t start = file.tokens[value.first].span.offset;
    return {start, end_of(file.tokens[value.end - 1].span) - start};
}

std::string text_of_value(const PythonFile& file, PythonValue value) {
    const Span span = span_of_value(file, value);
    return std::string(file.contents.bytes.substr(span.offset, span.length));
}

bool is_top_level_import(const PythonFile& file, size_t index) {
    const size_t offset = file.tokens[index].span.offset;
    return is_one_of(file.text_at(index), "import", "from") && file.text_at(index + 1) != "__future__" &&
           start_of_line(file.contents.bytes, offset) == offset;
}

// The last token if there is none.
size_t first_import_in(const PythonFile& file) {
    size_t index = 0;
    while (index + 1 < file.tokens.size() && !is_top_level_import(file, index))
        index++;
    return index;
}

// What the list is assigned to, or the call that takes it: include_dirs=[...], includes.append(...).
bool holds_header_folders(const PythonFile& file, size_t opening) {
    const bool is_list = file.text_at(opening) == "[" || file.text_at(opening - 1) == "append";
    return is_list && (matches("*inc*", lower_case(file.text_at(opening - 2))) ||
                       matches("*inc*", lower_case(file.text_at(opening - 3))));
}

// The expression for PATH, in an item that gives -IPATH.
std::string path_in_flag(const PythonFile& file, PythonValue item) {
    static const Regex only_adds_option(R"re(^["']-I(["'] *\+ *(.*)|\{0?\}["']\.format\((.*)\))$)re");
    std::string text = text_of_value(file, item);
    if (const std::optional<Strings> parts = only_adds_option.search(text))
        return (*parts)[2] + (*parts)[3];
    return text.erase(text.find("-I"), 2);
}

} // namespace

Edits importing_os(const PythonFile& file) {
    static const Regex imports_os("(^|\n)import ([a-z_]+, *)*os(\\.path)?[,\r\n]");
    const std::string_view text = file.contents.bytes;
    const size_t end = below_imports(file, "").span.offset;
    if (imports_os.search(std::string(text.substr(0, end))))
        return {};
    return {inserting_lines(file.path, text, file.tokens[first_import_in(file)].span.offset, "import os\n")};
}

Edit below_imports(const PythonFile& file, const std::string& statement) {
    size_t offset = file.contents.bytes.size();
    for (size_t i = first_import_in(file); i < file.tokens.size() && is_top_level_import(file, i);) {
        while (file.tokens[i].kind != PythonFile::Token::line_end)
            i++;
        offset = end_of(file.tokens[i].span);
        while (i < file.tokens.size() && file.tokens[i].kind == PythonFile::Token::line_end)
            i++;
    }
    return inserting_lines(file.path, file.contents.bytes, offset, "\n" + statement + "\n");
}

std::string path_from_script(const std::string& expression) {
    return fmt::format("os.path.join(os.path.dirname(os.path.abspath(__file__)), {})", expression);
}

Edits anchoring_header_folder(const PythonFile& file, const std::string& folder) {
    // The items that are the folder, those that name its end, and all that are computed.
    Edits written;
    Edits likely;
    Edits possible;
    for (size_t opening = 0; opening < file.tokens.size(); opening++) {
        if (file.text_at(opening) != "[" &&
            !(file.text_at(opening) == "(" && file.text_at(opening - 1) == "append"))
            continue;
        for (const PythonValue item : file.items_in(opening)) {
            const std::string text = text_of_value(file, item);
            const bool is_string = file.tokens[item.first].kind == PythonFile::Token::string;
            const bool is_flag = is_string && file.unquoted(item.first).starts_with("-I");
            const bool follows_option = file.unquoted(item.first - 2) == "-I";
            const bool is_computed = !is_string || item.end > item.first + 1 || text.starts_with('f');
            const bool may_be_folder = is_flag || follows_option || holds_header_folders(file, opening);
            const bool is_one_value =
                !mentions(text, "for") && !mentions(text, "if") && !text.starts_with('*');
            if (!may_be_folder || !is_one_value || mentions(text, "abspath"))
                continue;

            Edit edit{file.path, span_of_value(file, item), path_from_script(text)};
            std::string literal = folder;
            if (is_flag) {
                edit.text = "'-I' + " + path_from_script(path_in_flag(file, item));
                literal.insert(0, "-I");
            }
            if (!is_computed && file.unquoted(item.first) == literal)
                written.push_back(edit);
            else if (is_computed && mentions(text, file_name(folder)))
                likely.push_back(edit);
            else if (is_computed)
                possible.push_back(edit);
        }
    }
    append(written, likely);
    Edits edits = written.empty() ? possible : written;
    if (!edits.empty())
        append(edits, importing_os(file));
    return edits;
}

Edits removing_strings(const PythonFile& file, size_t opening, Strings& strings) {
    const std::vector<PythonValue> items = file.items_in(opening);
    const size_t closing = file.tokens[opening].partner;
    Edits edits;
    size_t end_of_kept = end_of(file.tokens[opening].span);
    size_t kept = 0;
    for (size_t i = 0; i < items.size(); i++) {
        const auto found = std::ranges::find(strings, file.unquoted(items[i].first));
        const Span span = span_of_value(file, items[i]);
        if (found == strings.end() || items[i].end != items[i].first + 1) {
            kept++;
            end_of_kept = end_of(span);
            continue;
        }
        strings.erase(found);
        // Each takes the comma before it. Those at the start have none, and take the one behind.
        if (kept > 0)
            edits.push_back({file.path, {end_of_kept, end_of(span) - end_of_kept}});
        else if (i + 1 < items.size())
            edits.push_back(
                {file.path, {span.offset, file.tokens[items[i + 1].first].span.offset - span.offset}});
    }
    if (kept == 0 && !items.empty())
        return {{file.path, {end_of_kept, file.tokens[closing].span.offset - end_of_kept}}};
    return edits;
}

} // namespace cudacc
