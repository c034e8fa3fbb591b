#include "repair/device_code/rival_device_functions.h"

#include "binary/cubin.h"
#include "binary/fatbin.h"
#include "repair/device_code/static_device_variables.h"
#include "repair/explain/wording.h"
#include "source/brackets.h"
#include "symbol/names.h"

#include <deque>
#include <map>
#include <set>

namespace cudacc {
namespace {

using SourceFiles = std::vector<const SourceFile*>;

// One architecture is enough.
std::optional<RelocatableCode> first_relocatable_cubin(const Binary& file) {
    const Strings codes = unpacked_codes_in(file.section(k_relocatable_device_section));
    const std::string* cubin = find_first(codes, is_cubin);
    if (!cubin || !file.object)
        return std::nullopt;
    return RelocatableCode{&file, ObjectFile(Contents::owning(*cubin))};
}

// A template or an inline function.
bool is_weak_function(const Symbol& symbol) {
    return symbol.defined && symbol.binding == Binding::weak && symbol.kind == SymbolKind::function;
}

// What went into one of two objects.
struct RivalSide {
    // The files that the other object has too, and those that it does not have.
    SourceFiles shared;
    SourceFiles apart;
    // The values of -D.
    Strings defines;
};

SourceFiles files_that_made(const LinkModel& link, const Binary& object) {
    SourceFiles files;
    for (const Origin* origin : link.origins.likely_sources_of(object))
        append(files, link.origins.texts_of(object, *origin).files);
    return files;
}

RivalSide side_of(const LinkModel& link, const Binary& object, const Binary& other) {
    const Strings others = mapped(files_that_made(link, other), &SourceFile::path);
    RivalSide side;
    side.apart = files_that_made(link, object);
    side.shared = take_if(side.apart,
                          [&](const SourceFile* file) { return link.system().is_among(file->path, others); });
    if (const Origin* origin = link.origins.of(object))
        side.defines = origin->compilation.command().values(Option::define);
    return side;
}

// Whether the token is the name in the definition of a class or of a function.
bool is_defined_at(const SourceFile& file, size_t index) {
    if (is_one_of(file.text_at(index - 1), "struct", "class"))
        return is_one_of(file.text_at(index + 1), "{", ":");
    if (file.text_at(index + 1) != "(")
        return false;
    const std::optional<size_t> closing = closing_bracket(file.tokens, index + 1);
    return closing && is_one_of(file.text_at(*closing + 1), "{", "const", "noexcept");
}

bool any_defines(const SourceFiles& files, std::string_view name) {
    for (const SourceFile* file : files)
        for (size_t i = 0; i < file->tokens.size(); i++)
            if (file->tokens[i].text == name && is_defined_at(*file, i))
                return true;
    return false;
}

bool opens_enum(const SourceFile& file, size_t index) {
    return file.text_at(index) == "{" &&
           (file.text_at(index - 1) == "enum" || file.text_at(index - 2) == "enum");
}

// The constants, functions and types that these files define outside any bracket but an enum's.
std::set<std::string> outermost_names(const SourceFiles& files) {
    std::set<std::string> names;
    for (const SourceFile* file : files) {
        bool is_in_typedef = false;
        for (size_t i = 0; i < file->tokens.size(); i++) {
            const std::string_view text = file->tokens[i].text;
            if (is_one_of(text, "typedef", ";"))
                is_in_typedef = text == "typedef";
            const bool names_type = is_in_typedef && is_one_of(file->text_at(i + 1), ";", ",", "[");
            const bool has_value =
                file->text_at(i + 1) == "=" && !is_one_of(file->text_at(i - 1), "class", "typename");
            if (is_one_of(text, "(", "{") && !opens_enum(*file, i))
                i = closing_bracket(file->tokens, i).value_or(i);
            else if (file->tokens[i].kind == TokenKind::identifier &&
                     (names_type || has_value || is_defined_at(*file, i)))
                names.emplace(text);
        }
    }
    return names;
}

// Each macro that only this side may have, with its value.
std::set<std::pair<std::string, std::string>> macros_apart(const RivalSide& side) {
    std::set<std::pair<std::string, std::string>> macros;
    for (const std::string& define : side.defines)
        macros.emplace(define.substr(0, define.find('=')), define);
    for (const SourceFile* file : side.apart)
        for (const Directive& directive : file->directives())
            if (directive.name == "define" && !directive.arguments.empty())
                macros.emplace(directive.arguments[0].text,
                               join(mapped(directive.arguments,
                                           [](const Token& token) { return std::string(token.text); })));
    return macros;
}

// The name or macro that means something else on each side.
std::optional<std::string> cause_of_difference(const std::string& function, const RivalSide& first,
                                               const RivalSide& second) {
    std::vector<std::pair<std::string, std::string>> unequal_macros;
    std::ranges::set_symmetric_difference(macros_apart(first), macros_apart(second),
                                          std::back_inserter(unequal_macros));
    Strings suspects = mapped(unequal_macros, [](const auto& macro) { return macro.first; });
    std::ranges::set_intersection(outermost_names(first.apart), outermost_names(second.apart),
                                  std::back_inserter(suspects));
    for (const std::string& name : split(demangled(function), " <>(),:*&[]")) {
        if (any_defines(first.apart, name) && any_defines(second.apart, name))
            return name;
        for (const SourceFile* header : first.shared) {
            if (!any_defines({header}, name))
                continue;
            for (const std::string& suspect : suspects)
                if (is_in(suspect, header->tokens, &Token::text))
                    return suspect;
        }
    }
    return std::nullopt;
}

// The name that makes the two copies of a function do different things.
std::optional<std::string> cause_of_rivalry(const std::string& function, const RelocatableCode& first,
                                            const RelocatableCode& second, const LinkModel& link) {
    for (const std::string& variable : unequal_static_variables(function, first, second)) {
        // CUDA's headers have tables that are not const, and that nothing writes.
        for (const RelocatableCode* code : {&first, &second})
            for (const SourceFile* file : files_that_made(link, *code->object))
                if (is_in(variable, file->tokens, &Token::text))
                    return variable;
    }
    if (first.cubin.code_of(function) == second.cubin.code_of(function))
        return std::nullopt;
    return cause_of_difference(function, side_of(link, *first.object, *second.object),
                               side_of(link, *second.object, *first.object));
}

} // namespace

std::optional<std::string> first_rival_device_definitions(const LinkModel& link) {
    std::deque<RelocatableCode> codes;
    std::map<std::string, const RelocatableCode*> first_definers;
    for (const Binary* object : link.own_objects()) {
        std::optional<RelocatableCode> own = first_relocatable_cubin(*object);
        if (!own)
            continue;
        const RelocatableCode& code = codes.emplace_back(std::move(*own));
        for (const Symbol& symbol : filtered(code.cubin.symbols(), is_weak_function)) {
            const std::string function(symbol.name);
            const RelocatableCode& first = *first_definers.try_emplace(function, &code).first->second;
            if (&first == &code)
                continue;
            if (const std::optional<std::string> cause = cause_of_rivalry(function, first, code, link))
                return fmt::format("{} and {} have different code for {}, since each has its own {}",
                                   name_of(link, *first.object), name_of(link, *object), demangled(function),
                                   *cause);
        }
    }
    return std::nullopt;
}

} // namespace cudacc
