#include "wrap/patch/sources/source_edits.h"

#include "finding/changes.h"
#include "source/structure.h"
#include "util/files.h"
#include "wrap/patch/sources/shipped_files.h"

namespace cudacc {
namespace {

// With its quotation marks or angle brackets.
bool names_cuda_header(std::string_view written) {
    static const Strings starts{"cuda",     "cublas", "cufft",   "curand", "cusparse",
                                "cusolver", "npp",    "thrust/", "cub/"};
    return std::ranges::any_of(
        starts, [&](const std::string& start) { return written.substr(1).starts_with(start); });
}

enum class Position {
    before_all,
    after_system_headers, // and before any macro of the project's, which could break the header
    before_code,
};

// How many directives make the opening of an include guard.
size_t guard_length(const std::vector<Directive>& directives, const SourceFile& file) {
    if (directives.empty() || directives[0].position != 0)
        return 0;
    if (directives[0].name == "pragma" && file.text_at(2) == "once")
        return 1;
    const std::string_view guard = include_guard(file);
    // A guard may also follow an #error, or have code after its #endif.
    if (!guard.empty() && file.text_at(2) == guard && file.tokens.back().in_directive)
        return 2;
    return 0;
}

size_t place_for_include(const SourceFile& file, Position position) {
    const std::string_view text = file.contents.bytes;
    const std::vector<Directive> directives = file.directives();
    const auto code = static_cast<size_t>(std::ranges::find(file.tokens, false, &Token::in_directive) -
                                          file.tokens.begin());
    size_t next = 0;
    if (position != Position::before_all)
        next = guard_length(directives, file);
    size_t offset = start_of_text(text);
    if (next > 0) {
        offset = after_directive(file, directives[next - 1]);
    } else if (code > 0) {
        // Below a licence, but not between a comment and the function that it describes.
        const size_t line = start_of_line(text, file.tokens[0].offset);
        if (trim(text.substr(line, file.tokens[0].offset - line)).empty())
            offset = line;
    }
    if (position == Position::before_all)
        return offset;
    int depth = 0;
    for (; next < directives.size() && directives[next].position < code; next++) {
        const Directive& directive = directives[next];
        const bool is_system_header = directive.name == "include" && !directive.arguments.empty() &&
                                      directive.arguments[0].text.starts_with('<');
        if (position == Position::after_system_headers && !is_system_header)
            break;
        depth += directive.name.starts_with("if") - (directive.name == "endif");
        if (depth == 0)
            offset = after_directive(file, directive);
    }
    return offset;
}

// Below the #if around that offset, and the includes that follow it. Nothing if there is no #if outside
// braces.
std::optional<size_t> place_inside_conditional(const SourceFile& file, size_t offset) {
    const std::vector<Directive> directives = file.directives();
    std::vector<std::optional<size_t>> open;
    int braces = 0;
    size_t token = 0;
    for (size_t i = guard_length(directives, file);
         i < directives.size() && file.tokens[directives[i].position].offset < offset; i++) {
        const Directive& directive = directives[i];
        const bool follows_code = i == 0 || !file.tokens[directive.position - 1].in_directive;
        for (; token < directive.position; token++)
            if (!file.tokens[token].in_directive)
                braces += (file.text_at(token) == "{") - (file.text_at(token) == "}");
        const bool ends_branch = directive.name == "endif" || directive.name.starts_with("el");
        const bool is_leading_include = directive.name == "include" && !follows_code && !open.empty() &&
                                        open.back() == after_directive(file, directives[i - 1]);
        if (!open.empty() && (ends_branch || is_leading_include))
            open.pop_back();
        if (!directive.name.starts_with("if") && !directive.name.starts_with("el") && !is_leading_include)
            continue;
        open.emplace_back();
        if (braces == 0)
            open.back() = after_directive(file, directive);
    }
    std::erase(open, std::nullopt);
    if (open.empty())
        return std::nullopt;
    return open.back();
}

// A source that only includes CUDA under an #if can also be built without it, and must stay so.
std::optional<size_t> place_for_optional_cuda(const SourceFile& file, Position position) {
    bool follows_own_header = false;
    for (const Token& token : file.tokens) {
        if (token.kind != TokenKind::header_name)
            continue;
        if (!names_cuda_header(token.text)) {
            follows_own_header |= token.text.starts_with('"');
            continue;
        }
        if (file.path.ends_with(".cu") || !place_inside_conditional(file, token.offset))
            break;
        if (follows_own_header && position == Position::before_all)
            throw Unplaced("the header must come first, but the source only uses CUDA under an #if");
        return start_of_line(file.contents.bytes, token.offset);
    }
    return std::nullopt;
}

// A fragment may be included inside a class or a function, and C cannot read a C++ header.
bool can_take_include(const Project& project, const SourceFile& file, const Header& header) {
    const std::vector<Directive> directives = file.directives();
    const bool is_fragment =
        !guard_length(directives, file) && !is_in("include", directives, &Directive::name);
    const bool is_shared_with_c =
        file.path.ends_with(".h") && std::ranges::any_of(file.tokens, [](const Token& token) {
            return is_one_of(token.text, "__cplusplus", "__CUDACC__");
        });
    return project.holds(file.path) && !project.is_generated(file.path) && !is_fragment &&
           !(is_shared_with_c && (!header.name.ends_with(".h") || contains(header.name, "/")));
}

SourceFile source_file(const Project& project, const std::string& path) {
    return {path, {project.text_of(path)}};
}

Edit place_span(const Project& project, const ReplaceSpan& edit, const std::string& folder) {
    const std::string path = in_folder(folder, edit.place.file);
    const std::string_view text = project.text_of(path);
    const Span span = edit.place.span;
    if (!project.system.is_file(path) || span.offset > text.size() ||
        text.substr(span.offset, span.length) != edit.old_text)
        throw Unplaced(project.name_of(path) + " has changed or gone since it was compiled");
    return {path, span, edit.new_text};
}

Edits place_include(const Project& project, const AddInclude& include, const std::string& folder,
                    const std::optional<std::string>& source) {
    const std::string path = in_folder(folder, include.file);
    if (!project.system.is_file(path) || include.user_offset.value_or(0) > project.text_of(path).size())
        throw Unplaced(project.name_of(path) + " has changed or gone since it was compiled");

    const Header& header = include.header;
    SourceFile file = source_file(project, path);
    std::string line = fmt::format("#include <{}>\n", header.name);
    Position position = Position::before_all;
    if (include.position == AddInclude::among_includes)
        position = header.is_shipped ? Position::before_code : Position::after_system_headers;
    Edits edits(1);
    if (header.is_shipped) {
        if (!same_file(folder_of(path), folder_of(real_path(path))))
            throw Unplaced(include.file +
                           " is a link into another folder, so no relative #include suits both");
        const std::string copy = copy_into_project(project, header.name, edits);
        line = fmt::format("#include \"{}\"\n", relative_path(copy, folder_of(path)));
    } else if (source && !same_file(path, in_folder(folder, *source)) &&
               !can_take_include(project, file, header)) {
        file = source_file(project, in_folder(folder, *source));
        position = Position::before_all;
    }

    std::optional<size_t> offset;
    if (include.user_offset)
        offset = place_inside_conditional(file, *include.user_offset);
    else if (header.is_shipped || header.name.starts_with("thrust/"))
        offset = place_for_optional_cuda(file, position);
    edits[0] = inserting_lines(file.path, file.contents.bytes,
                               offset.value_or(place_for_include(file, position)), line);
    edits[0].goes_first = include.position == AddInclude::very_first;
    return edits;
}

} // namespace

size_t after_directive(const SourceFile& file, const Directive& directive) {
    const std::string_view text = file.contents.bytes;
    const Token& last =
        file.tokens[directive.position + !directive.name.empty() + directive.arguments.size()];
    const size_t from = last.offset + last.text.size();
    const std::string_view rest = text.substr(from, end_of_line(text, from) - from);
    if (rest.find("/*") < rest.find("//"))
        return end_of_line(text, text.find("*/", from + rest.rfind("/*")));
    return end_of_line(text, from);
}

Edits place_source_edit(const Project& project, const SourceEdit& edit, const std::string& folder,
                        const std::optional<std::string>& source) {
    if (const std::optional<ReplaceSpan> span = as_span(edit))
        return {place_span(project, *span, folder)};
    return place_include(project, std::get<AddInclude>(edit), folder, source);
}

} // namespace cudacc
