#include "repair/headers/forced_headers.h"

#include "source/brackets.h"
#include "source/structure.h"
#include "tables/headers.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// Some installed libraries switch assertions off for whoever includes them.
std::optional<Place> ndebug_in_system_header(const TranslationUnit& unit, System& system) {
    TranslationUnit mentioning{unit.compilation};
    for (const std::string& path : unit.paths) {
        const Contents contents = system.read_or_empty(path);
        if (contains(contents.bytes, "NDEBUG"))
            mentioning.own_files.emplace_back(path, contents);
    }
    return macro_definition(mentioning, {"NDEBUG"});
}

// g++ and clang++ do, unless an option takes it back.
bool predefines_gnu_source(const Compilation& compilation) {
    const auto may_undefine = [](const std::string& option) {
        return contains(option, "-undef") || (contains(option, "_GNU_SOURCE") && !option.starts_with("-D"));
    };
    return compilation.kind() == InputKind::cxx && std::ranges::none_of(compilation.options, may_undefine);
}

// The first #define or #undef that changes one of the macros.
std::optional<Place> change_of_switch(const TranslationUnit& unit, const Strings& macros) {
    for (const SourceFile& file : unit.own_files) {
        for (const Directive& directive : file.directives()) {
            if (!is_one_of(directive.name, "define", "undef") || directive.arguments.empty())
                continue;
            const Token& macro = directive.arguments[0];
            const bool repeats_default = directive.name == "define" && macro.text == "_GNU_SOURCE" &&
                                         predefines_gnu_source(unit.compilation);
            if (matches_any(macros, macro.text) && !repeats_default)
                return file.place_of(macro);
        }
    }
    return std::nullopt;
}

bool includes_any_inside_braces(const SourceFile& file, const Strings& header_names) {
    int depth = 0;
    for (const Token& token : file.tokens) {
        if (!token.in_directive && is_one_of(token.text, "{", "}"))
            depth += depth_change(token);
        if (depth > 0 && token.kind == TokenKind::header_name &&
            is_in(file_name(token.text.substr(1, token.text.size() - 2)), header_names))
            return true;
    }
    return false;
}

// Whether the error's name stands on its line, outside every #if and #define.
bool is_in_unconditional_code(const SourceFile& file, const Diagnostic& error) {
    const std::vector<Nesting> nesting = nesting_of(file);
    for (size_t i = 0; i < file.tokens.size(); i++) {
        const Token& token = file.tokens[i];
        if (token.line == error.line && token.text == error.unknown_name && !token.in_directive &&
            !nesting[i].is_conditional)
            return true;
    }
    return false;
}

} // namespace

std::optional<std::string> objection_to_forcing(const std::string& header, const TranslationUnit& unit,
                                                System& system) {
    if (!unit.is_complete)
        return fmt::format("the preprocessor could not list the headers of {}", unit.source());
    for (const HeaderSwitch& row : header_tables().header_switches) {
        const InputKind kind = unit.compilation.kind();
        if (!matches_any(row.headers, header) || (row.settled_in_cuda && kind == InputKind::cuda))
            continue;
        std::optional<Place> place = change_of_switch(unit, row.macros);
        if (!place && is_in("NDEBUG", row.macros) && contains(header, "assert"))
            place = ndebug_in_system_header(unit, system);
        if (place)
            return fmt::format("{} sets a macro that changes that header, and -include would come before it",
                               place->text());
    }
    return std::nullopt;
}

bool includes_inside_braces(const TranslationUnit& unit) {
    const Strings own = mapped(unit.own_files, [](const SourceFile& file) { return file_name(file.path); });
    return std::ranges::any_of(unit.own_files,
                               [&](const SourceFile& file) { return includes_any_inside_braces(file, own); });
}

AddInclude include_for(const TranslationUnit& unit, const Diagnostic& error, const Header& missing,
                       System& system) {
    // Included inside a namespace, the header sets its guard there, and a later #include does nothing.
    const auto encloses_it = [&](const SourceFile& file) {
        return includes_any_inside_braces(file, {file_name(missing.name)});
    };
    if (std::ranges::any_of(unit.own_files, encloses_it))
        return {unit.source(), missing, AddInclude::before_all};
    if (system.same_file(error.file, unit.source()))
        return {error.file, missing, AddInclude::among_includes};
    const SourceFile* header = find_first(
        unit.own_files, [&](const SourceFile& own) { return system.same_file(own.path, error.file); });
    if (header && is_in_unconditional_code(*header, error) && !includes_inside_braces(unit))
        return {error.file, missing, AddInclude::among_includes};
    return {unit.source(), missing, AddInclude::before_all};
}

} // namespace cudacc
