#include "repair/types/callers.h"

#include "source/structure.h"
#include "symbol/function_heads.h"
#include "symbol/names.h"

namespace cudacc {
namespace {

// Otherwise its other code shows that the object is of another version of it, whatever the files' times say.
bool may_need_macro(const LinkModel& link, const Origin& origin, const SourceWithHeaders& texts,
                    std::string_view name) {
    for (const SourceFile* file : texts.files)
        if (is_in(true, nesting_of(*file), &Nesting::is_conditional))
            return true;
    return !link.origins.debug_info(origin, name).mentions(name);
}

// A source that needs an unknown -D cannot be traced to its object. It still shows which header declared a
// name, if no branch of it declares that by hand, it has the object's functions, and it has not been touched
// since the object was written.
bool shows_header_of(const LinkModel& link, const Binary& user, const Origin& origin, std::string_view name) {
    if (!user.object || !user.member_name.empty() || link.origins.of(user))
        return false;
    System& system = link.system();
    const SourceWithHeaders& texts = link.origins.texts_of(user, origin);
    for (const SourceFile* file : texts.files)
        if (!system.is_unchanged_since(file->path, system.modification_time(user.path)))
            return false;
    for (const Symbol& symbol : user.object->symbols()) {
        const std::string_view identifier = identifier_of(symbol.name);
        const bool is_written_function = symbol.defined && symbol.binding == Binding::global &&
                                         symbol.kind == SymbolKind::function && !identifier.starts_with('_');
        if (is_written_function && !texts.mentions(identifier))
            return false;
    }
    return texts.mentions(name) && !hand_declaration(texts.files, name) &&
           may_need_macro(link, origin, texts, name);
}

// The text has every branch of its conditionals, and the preprocessor tells which one counts.
bool is_compiled_body(const LinkModel& link, const Origin& origin, const SourceFile& file,
                      const WrittenFunction& function) {
    System& system = link.system();
    const std::vector<Place> places = link.origins.declarations(origin).of(function.name);
    if (places.empty())
        return function.is_inline && !link.origins.unit(origin).is_complete;
    return std::ranges::any_of(places, [&](const Place& place) {
        return system.same_file(place.file, file.path) && (function.is_inline || place.line == function.line);
    });
}

std::optional<Place> compiled_body_in(const LinkModel& link, const Origin& origin, const SourceFile& file,
                                      std::string_view name) {
    System& system = link.system();
    for (const WrittenFunction& function : functions_named(name, file))
        if (function.has_body && !function.is_static && is_compiled_body(link, origin, file, function))
            return Place{system.relative_path(file.path, "."), function.line};
    return std::nullopt;
}

} // namespace

std::vector<const Binary*> own_users(const LinkModel& link, const Need& need) {
    return filtered(need.users, [&](const Binary* user) { return link.is_users_own(*user); });
}

bool is_mentioned(const SourceFile& file, std::string_view identifier) {
    return is_in(identifier, file.tokens, &Token::text);
}

std::vector<Place> places_declaring(const LinkModel& link, const Binary& user, std::string_view name) {
    std::vector<const Origin*> sources = link.origins.sources_of(user);
    if (sources.empty()) {
        sources = link.origins.likely_sources_of(user);
        if (sources.size() != 1 || !shows_header_of(link, user, *sources[0], name))
            return {};
    }
    std::vector<Place> places;
    for (const Origin* origin : sources)
        append(places, link.origins.declarations(*origin).of(name));
    return places;
}

bool is_declared_by_installed_header(const LinkModel& link, const Need& need) {
    for (const Binary* user : own_users(link, need)) {
        const auto is_installed = [&](const Place& place) {
            return link.origins.is_installed_for(*user, place.file);
        };
        const std::vector<Place> places = places_declaring(link, *user, need.name.text);
        if (places.empty() || !std::ranges::all_of(places, is_installed))
            return false;
    }
    return true;
}

bool may_be_from_installed_header(const LinkModel& link, const Need& need) {
    for (const Binary* user : own_users(link, need))
        for (const Origin* origin : link.origins.likely_sources_of(*user))
            for (const Place& place : link.origins.declarations(*origin).of(need.name.text))
                if (link.origins.is_installed_for(*user, place.file))
                    return true;
    return false;
}

bool is_declared_by_hand(const LinkModel& link, const Need& need) {
    for (const Binary* user : own_users(link, need))
        for (const Origin* origin : link.origins.likely_sources_of(*user))
            if (hand_declaration(link.origins.texts_of(*user, *origin).files, need.name.text))
                return true;
    return false;
}

bool calls_without_declaration(const LinkModel& link, const Binary& user, std::string_view name) {
    const bool shows_usage = user.object && !user.object->is_lto();
    if (shows_usage && !user.object->usage_of(name).is_called)
        return false;
    for (const Origin* origin : link.origins.likely_sources_of(user)) {
        if (origin->compilation.kind() != InputKind::c)
            continue;
        // The text also has the declarations inside functions.
        const SourceWithHeaders& texts = link.origins.texts_of(user, *origin);
        if (!texts.mentions(name) || hand_declaration(texts.files, name))
            continue;
        if (link.origins.declarations(*origin).of(name).empty() && link.origins.unit(*origin).is_complete)
            return true;
    }
    return false;
}

std::optional<Place> inline_definition(const LinkModel& link, const Binary& user, std::string_view name) {
    for (const Origin* origin : link.origins.likely_sources_of(user)) {
        // C++ gives an inline function a symbol, so there a body of that name is another overload's.
        if (origin->compilation.kind() != InputKind::c)
            continue;
        for (const SourceFile* file : link.origins.texts_of(user, *origin).files)
            if (std::optional<Place> body = compiled_body_in(link, *origin, *file, name))
                return body;
    }
    return std::nullopt;
}

} // namespace cudacc
