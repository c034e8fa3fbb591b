#include "repair/headers/library_headers.h"

#include "source/directives.h"
#include "source/structure.h"
#include "tables/headers.h"
#include "tables/standard_names.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// Thrust and CUB open their namespace with a macro; older releases wrote it out.
bool is_at_top_of_library(const Nesting& nesting) {
    const bool is_written_out =
        nesting.namespaces == 1 && is_one_of(nesting.outer_namespace, "thrust", "cub");
    return nesting.brackets == 0 && (nesting.namespaces == 0 || is_written_out);
}

bool is_declaration(const SourceFile& file, size_t index) {
    const std::string_view before = file.text_at(index - 1);
    const std::string_view after = file.text_at(index + 1);
    if (before == "::")
        return after == ";" &&
               is_one_of("using", file.text_at(index - 3), file.text_at(index - 5), file.text_at(index - 6));
    if (is_one_of(before, "class", "struct", "typename"))
        return is_one_of(after, "{", ":");
    return before != "=" && (is_one_of(after, "(", ";", "{") || (before == "using" && after == "="));
}

Strings top_level_declarations(const SourceFile& file) {
    Strings names;
    const std::vector<Nesting> nesting = nesting_of(file);
    for (size_t i = 0; i < file.tokens.size(); i++)
        if (file.tokens[i].is_identifier() && !file.tokens[i].in_directive &&
            is_at_top_of_library(nesting[i]) && is_declaration(file, i))
            names.emplace_back(file.tokens[i].text);
    return names;
}

// "sort" for "thrust::sort".
std::string without_namespace(const std::string& name) {
    return name.substr(name.rfind(':') + 1);
}

// The folder that holds thrust/, or "".
std::string thrust_root(const TranslationUnit& unit) {
    for (const std::string& path : unit.paths)
        if (path.ends_with("thrust/version.h"))
            return folder_of(folder_of(path));
    return "";
}

// Those whose file name ends the wanted name come first, as sort.h does for stable_sort.
Strings public_thrust_headers(const std::string& root, const std::string& name, System& system) {
    Strings headers;
    for (const std::string& folder : header_tables().thrust_folders) {
        for (const std::string& file : system.list_folder(in_folder(root, folder))) {
            if (!file.ends_with(".h"))
                continue;
            if (name.ends_with(stem_of(file)))
                headers.insert(headers.begin(), in_folder(folder, file));
            else
                headers.push_back(in_folder(folder, file));
        }
    }
    return headers;
}

std::optional<DeclaringHeader> in_thrust(const std::string& name, const TranslationUnit& unit,
                                         const CompileContext& context) {
    const std::string root = thrust_root(unit);
    if (root.empty())
        return std::nullopt;
    for (const std::string& header : public_thrust_headers(root, name, context.system)) {
        const std::string path = in_folder(root, header);
        if (contains(context.system.read_or_empty(path).bytes, name) &&
            is_in(name, top_level_declarations(context.file(path))))
            return DeclaringHeader{header};
    }
    return std::nullopt;
}

std::optional<DeclaringHeader> in_standard_library(const std::string& name) {
    const bool is_in_std = name.starts_with("std::");
    const std::string bare = without_namespace(name);
    if (!is_in_std && name != bare)
        return std::nullopt;
    for (const StandardHeader& row : standard_headers()) {
        const bool is_cxx_header = row.year > 0;
        const bool is_applied = is_in(bare, row.applied);
        if (is_cxx_header != is_in_std || !(is_applied || is_in(bare, row.plain)))
            continue;
        const bool is_everyday = row.is_posix && !matches_any(header_tables().reserved_by_posix, name);
        return DeclaringHeader{row.name, is_everyday, is_applied, row.year};
    }
    return std::nullopt;
}

bool is_lower_case_word(std::string_view name) {
    return name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") == std::string_view::npos;
}

// "thrust/" or "cub/" for a name of theirs, else "".
std::string folder_of_library(const std::string& name) {
    if (name.starts_with("thrust::"))
        return "thrust/";
    if (name.starts_with("cub::"))
        return "cub/";
    return "";
}

} // namespace

std::optional<DeclaringHeader> header_declaring(const std::string& name, const TranslationUnit* unit,
                                                const CompileContext& context) {
    for (const auto& [header, names] : header_tables().declared_in)
        if (matches_any(names, name))
            return DeclaringHeader{header, is_lower_case_word(name)};
    if (!name.starts_with("thrust::"))
        return in_standard_library(name);
    if (!unit)
        return std::nullopt;
    return in_thrust(without_namespace(name), *unit, context);
}

bool is_stream_name(const DeclaringHeader& in_std) {
    return is_one_of(in_std.header, "ios", "iostream", "istream", "ostream");
}

bool may_be_declared(const std::string& name, const TranslationUnit& unit, const CompileContext& context) {
    const std::string bare = without_namespace(name);
    const std::string library = folder_of_library(name);
    return std::ranges::any_of(unit.paths, [&](const std::string& path) {
        if (!contains(path, library) || is_in(path, unit.own_files, &SourceFile::path) ||
            !contains(context.system.read_or_empty(path).bytes, bare))
            return false;
        const SourceFile& file = context.file(path);
        const std::vector<Nesting> nesting = nesting_of(file);
        const auto may_declare = [&](size_t index) {
            if (file.tokens[index].in_directive)
                return !is_macro_parameter(file, index);
            return library.empty() || is_at_top_of_library(nesting[index]);
        };
        for (size_t i = 0; i < file.tokens.size(); i++)
            if (file.tokens[i].text == bare && may_declare(i))
                return true;
        return false;
    });
}

} // namespace cudacc
