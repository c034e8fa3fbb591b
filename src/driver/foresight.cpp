#include "driver/foresight.h"

#include "repair/headers/library_headers.h"
#include "repair/proof/own_text.h"
#include "repair/torch/torch_foresight.h"
#include "source/name_uses.h"
#include "source/structure.h"
#include "tables/removed_names.h"
#include "util/pattern.h"

#include <map>
#include <utility>

namespace cudacc {
namespace {

// A name that only its library would declare, and that some repair knows.
bool is_worth_checking(const std::string& name, const TranslationUnit& unit, const CompileContext& context) {
    const auto lists_name = [&](const CompatHeader& row) { return matches_any(row.names, name); };
    if (matches("@(cu|CU|thrust::)*", name) &&
        (is_in(name, removed_name_tables().renamed, &RenamedName::old_name) ||
         std::ranges::any_of(removed_name_tables().compat_headers, lists_name)))
        return true;
    return matches("@(std|thrust)::*", name) && header_declaring(name, &unit, context);
}

// A project may supply what a library lacks, inside that library's namespace or with a macro.
bool is_supplied_by_project(const std::string& bare, const TranslationUnit& unit) {
    if (own_plain_declaration(unit, bare, {"std", "thrust", "cub"}) || macro_definition(unit, {bare}))
        return true;
    return std::ranges::any_of(unit.compilation.options,
                               [&](const std::string& option) { return contains(option, bare + "="); });
}

// Every variable of that name must be one: CUdevprop still has its clockRate.
bool is_declared_as_properties(std::string_view variable, const TranslationUnit& unit) {
    Strings types;
    for (const SourceFile& file : unit.own_files) {
        for (size_t i = 0; i < file.tokens.size(); i++) {
            const size_t declared = i + 1 + is_one_of(file.text_at(i + 1), "*", "&");
            const bool may_end_type = file.tokens[i].is_identifier() || file.text_at(i) == ">";
            if (may_end_type && file.text_at(i) != "return" && file.text_at(declared) == variable &&
                !is_one_of(file.text_at(declared + 1), ".", "->"))
                add_once(types, std::string(file.text_at(i)));
        }
    }
    return types == Strings{"cudaDeviceProp"};
}

// As in `properties.clockRate`. If the project has a name like that of any such field, the patch needs the
// compiler's word on each use.
bool is_lost_device_field(const SourceFile& file, size_t index, const TranslationUnit& unit,
                          const CompileContext& context) {
    const Strings& fields = removed_name_tables().device_fields;
    const std::string name(file.text_at(index));
    const auto is_projects_name = [&](const std::string& field) {
        return use_beyond_field(unit, field) || is_supplied_by_project(field, unit);
    };
    if (!is_in(name, fields) || !is_declared_as_properties(file.text_at(index - 2), unit) ||
        std::ranges::any_of(fields, is_projects_name))
        return false;
    const std::string* header =
        find_first(unit.paths, [](const std::string& path) { return path.ends_with("/driver_types.h"); });
    return header && !is_in(name, context.file(*header).tokens, &Token::text);
}

bool is_member_access(const SourceFile& file, size_t index) {
    return is_one_of(file.text_at(index - 1), ".", "->");
}

// Whether the expanded line has the name at that index, with the same namespace.
bool has_name(const OwnLine& line, const SourceFile& file, size_t index) {
    const bool is_qualified = file.text_at(index - 1) == "::";
    for (size_t i = 0; i < line.tokens.size(); i++)
        if (line.tokens[i].text == file.text_at(index) &&
            (!is_qualified || (i > 1 && line.tokens[i - 2].text == file.text_at(index - 2))))
            return true;
    return false;
}

bool is_argument_of_own_macro(const SourceFile& file, size_t index, const TranslationUnit& unit) {
    int depth = 0;
    for (size_t i = index; i-- > 1 && file.text_at(i) != ";";) {
        if (file.text_at(i) == ")")
            depth++;
        else if (file.text_at(i) == "(" && depth > 0)
            depth--;
        else if (file.text_at(i) == "(" && file.tokens[i - 1].is_identifier() &&
                 macro_definition(unit, {std::string(file.text_at(i - 1))}))
            return true;
    }
    return false;
}

// Where the compiler meets the name. Under an #if, in a macro or in its argument, only the preprocessor knows
// whether it does.
std::optional<Place> place_of_use(const SourceFile& file, size_t index, const Nesting& nesting,
                                  const TranslationUnit& unit, const CompileContext& context) {
    const Token& token = file.tokens[index];
    if (!token.in_directive && !nesting.is_conditional && !is_argument_of_own_macro(file, index, unit))
        return file.place_of(token);
    const PreprocessorPass host = passes_of(unit.compilation, context)[0];
    const Preprocessed& text = own_text(unit.compilation, host, context).text;
    const auto is_defined_with_name = [&](std::string_view macro) {
        return std::ranges::any_of(text.macro(macro).definitions,
                                   [&](std::string_view body) { return contains(body, token.text); });
    };
    for (const OwnLine& line : text.lines) {
        if (!has_name(line, file, index))
            continue;
        if (token.in_directive && std::ranges::any_of(text.own_macros_in(line.written), is_defined_with_name))
            return line.place();
        if (is_in(token.offset, line.written, &Token::offset) &&
            context.system.same_file(line.key.file, file.path))
            return file.place_of(token);
    }
    return std::nullopt;
}

// The error, without its place, that the token gives if it is compiled.
std::optional<Diagnostic> error_at(const SourceFile& file, size_t index, const TranslationUnit& unit,
                                   const CompileContext& context) {
    const std::string name = name_at(file, index);
    const std::string bare(file.text_at(index));
    if (is_member_access(file, index)) {
        if (!is_lost_device_field(file, index, unit, context))
            return std::nullopt;
        return Diagnostic{.file = "", .message = "", .unknown_name = bare, .owner = "cudaDeviceProp"};
    }
    if (!is_worth_checking(name, unit, context) || is_supplied_by_project(bare, unit) ||
        may_be_declared(name, unit, context))
        return std::nullopt;
    Diagnostic error{.file = "", .message = "", .unknown_name = bare};
    if (name != bare)
        error.owner = file.text_at(index - 2);
    return error;
}

// A member, a call or a template, with one namespace at most.
bool is_candidate(const SourceFile& file, size_t index) {
    if (!file.tokens[index].is_identifier())
        return false;
    return is_member_access(file, index) ||
           (is_one_of(file.text_at(index + 1), "(", "<") && file.text_at(index - 3) != "::");
}

} // namespace

std::vector<Diagnostic> foresee_errors(const TranslationUnit& unit, const CompileContext& context) {
    if (!unit.is_complete)
        return unit.preprocessor_errors;
    std::vector<Diagnostic> errors = foresee_torch_errors(unit);
    // For each name, and a member's variable, the error that is still to be placed.
    std::map<std::pair<std::string_view, std::string>, std::optional<Diagnostic>> pending;
    for (const SourceFile& file : unit.own_files) {
        // A copy of the library inside the project.
        if (matches("*@(thrust|cub)/*", file.path))
            return {};
        const std::vector<Nesting> nesting = nesting_of(file);
        for (size_t i = 0; i < file.tokens.size(); i++) {
            if (!is_candidate(file, i))
                continue;
            const std::string_view variable = is_member_access(file, i) ? file.text_at(i - 2) : "";
            const auto [entry, is_new] = pending.try_emplace({variable, name_at(file, i)});
            std::optional<Diagnostic>& error = entry->second;
            if (is_new)
                error = error_at(file, i, unit, context);
            if (!error)
                continue;
            if (const std::optional<Place> place = place_of_use(file, i, nesting[i], unit, context)) {
                error->file = place->file;
                error->line = place->line;
                errors.push_back(*std::exchange(error, std::nullopt));
            }
        }
    }
    return errors;
}

} // namespace cudacc
