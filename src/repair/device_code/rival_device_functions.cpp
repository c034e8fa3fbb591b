#include "repair/device_code/rival_device_functions.h"

#include "binary/cubin.h"
#include "binary/fatbin.h"
#include "binary/hash.h"
#include "repair/explain/wording.h"
#include "source/brackets.h"
#include "symbol/names.h"

#include <map>
#include <set>

namespace cudacc {
namespace {

using SourceFiles = std::vector<const SourceFile*>;

// Of its templates and inline functions, by their names. One architecture is enough.
std::map<std::string, uint64_t> hashes_of_weak_functions(const Binary& file) {
    std::map<std::string, uint64_t> hashes;
    const Strings codes = unpacked_codes_in(file.section(k_relocatable_device_section));
    const std::string* first_cubin = find_first(codes, is_cubin);
    if (!first_cubin)
        return hashes;
    const ObjectFile cubin(Contents::owning(*first_cubin));
    for (const Symbol& symbol : cubin.symbols())
        if (symbol.defined && symbol.binding == Binding::weak && symbol.kind == SymbolKind::function)
            hashes.emplace(symbol.name, hash_of(cubin.code_of(symbol.name)));
    return hashes;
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
    for (const std::string& name : split(demangled(function), " <>(),:*&[]")) {
        if (any_defines(first.apart, name) && any_defines(second.apart, name))
            return name;
        for (const SourceFile* header : first.shared) {
            if (!any_defines({header}, name))
                continue;
            for (const auto& [macro, value] : unequal_macros)
                if (is_in(macro, header->tokens, &Token::text))
                    return macro;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<std::string> first_rival_device_definitions(const LinkModel& link) {
    struct FirstDefinition {
        const Binary* object;
        uint64_t hash;
    };
    std::map<std::string, FirstDefinition> definitions;
    for (const Binary* object : link.own_objects()) {
        for (const auto& [function, hash] : hashes_of_weak_functions(*object)) {
            const FirstDefinition& first =
                definitions.try_emplace(function, FirstDefinition{object, hash}).first->second;
            if (first.hash == hash)
                continue;
            const std::optional<std::string> cause = cause_of_difference(
                function, side_of(link, *first.object, *object), side_of(link, *object, *first.object));
            if (cause)
                return fmt::format("{} and {} have different code for {}, since each has its own {}",
                                   name_of(link, *first.object), name_of(link, *object), demangled(function),
                                   *cause);
        }
    }
    return std::nullopt;
}

} // namespace cudacc
