#include "repair/types/function_types.h"

#include "repair/types/call_trees.h"
#include "symbol/names.h"
#include "toolchain/programs.h"

namespace cudacc {
namespace {

bool refers_to_symbol(const Binary& object, std::string_view symbol) {
    return object.object && is_in(symbol, object.object->symbols(), &Symbol::name);
}

bool points_to(const TypeShape& type, TypeShape::Kind kind) {
    return type.kind == TypeShape::pointer && type.parts[0].kind == kind;
}

void count_strings(TypeShape& function) {
    for (const TypeShape& argument : function.parts)
        function.string_lengths += points_to(argument, TypeShape::integer) && argument.parts[0].size == 1;
}

void mark_as_fortran(CallTypes& call) {
    count_strings(call.function);
    // gfortran passes a packed copy of an array as void*.
    for (const TypeShape& argument : call.function.parts)
        call.has_unseen_target |= points_to(argument, TypeShape::nothing);
    call.is_undeclared = false;
    call.constants.clear();
}

// Nothing if it is unknown; an empty list if the source does not use the function.
std::optional<std::vector<CallTypes>> calls_in(const Origin& origin, std::string_view symbol,
                                               const Origins& origins) {
    const bool is_fortran = origin.compilation.kind() == InputKind::fortran;
    if (!is_fortran)
        if (const std::optional<TypeShape> declared = origins.debug_info(origin, symbol).function(symbol))
            return std::vector{CallTypes{*declared}};
    if (is_clang(origin.compilation.compiler) || !(is_fortran || origin.compilation.kind() == InputKind::c))
        return std::nullopt;
    const Trial& trees = origins.trees(origin);
    if (!trees.file.object)
        return std::nullopt;
    std::vector<CallTypes> calls = calls_in_trees(trees.dump, symbol);
    // Each reference in the code must be one of those calls.
    const auto references = std::ranges::count(trees.file.object->references(), symbol, &Reference::target);
    if (calls.size() < static_cast<size_t>(references) ||
        (calls.empty() && refers_to_symbol(trees.file, symbol)))
        return std::nullopt;
    for (CallTypes& call : calls) {
        for (const TypeShape& argument : call.function.parts)
            call.has_unseen_target |= points_to(argument, TypeShape::unknown);
        if (is_fortran)
            mark_as_fortran(call);
    }
    return calls;
}

std::vector<CallTypes> calls_in_all(const std::vector<const Origin*>& sources, std::string_view symbol,
                                    const Origins& origins) {
    std::vector<CallTypes> all;
    for (const Origin* origin : sources) {
        // Of a library's sources, a C++ one that does not declare the name cannot call it.
        const bool is_cxx = is_one_of(origin->compilation.kind(), InputKind::cxx, InputKind::cuda);
        if (is_cxx && !origins.debug_info(*origin, symbol).mentions(symbol))
            continue;
        const std::optional<std::vector<CallTypes>> calls = calls_in(*origin, symbol, origins);
        if (!calls)
            return {};
        append(all, *calls);
    }
    return all;
}

// A source is only looked for by a name at file scope. For any other name, all sources of the library must be
// traced, and each costs compiles.
std::optional<TypeShape> types_in_library_sources(const Binary& library, std::string_view symbol,
                                                  const Origins& origins) {
    constexpr size_t most_sources = 8;
    if (origins.nearby().named_by(library).size() > most_sources)
        return std::nullopt;
    for (const Origin* origin : origins.sources_of(library)) {
        if (!origins.shows_types(library, *origin))
            continue;
        if (std::optional<TypeShape> types = origins.debug_info(*origin, symbol).function(symbol))
            return types;
    }
    return std::nullopt;
}

} // namespace

std::optional<TypeShape> defined_types(const Binary& file, std::string_view symbol, const Origins& origins) {
    if (std::optional<TypeShape> described = origins.debug_info(file, symbol).function(symbol))
        return described;
    if (file.image && !Name(symbol).scope.empty())
        return types_in_library_sources(file, symbol, origins);
    const Origin* origin = origins.source_defining(file, symbol);
    if (!origin || origin->compilation.kind() != InputKind::fortran || !origins.shows_types(file, *origin))
        return std::nullopt;
    std::optional<TypeShape> types = definition_in_trees(origins.trees(*origin).dump, symbol);
    if (!types)
        return std::nullopt;
    count_strings(*types);
    // The dump does not show a derived type's components, nor those of an array's descriptor.
    for (TypeShape& part : types->parts)
        if (points_to(part, TypeShape::unknown))
            part = {.spelling = part.spelling};
    return types;
}

std::vector<CallTypes> expected_types(const Binary& user, std::string_view symbol, const Origins& origins) {
    if (const std::optional<TypeShape> declared = user.debug_info().function(symbol))
        return {{*declared}};
    const std::vector<const Origin*> sources = origins.sources_of(user);
    if (!std::ranges::all_of(sources,
                             [&](const Origin* origin) { return origins.shows_types(user, *origin); }))
        return {};
    return calls_in_all(sources, symbol, origins);
}

std::vector<CallTypes> likely_types(const Binary& user, std::string_view symbol, const Origins& origins) {
    return calls_in_all(origins.likely_sources_of(user), symbol, origins);
}

} // namespace cudacc
