#include "repair/types/declared_names.h"

#include "repair/explain/wording.h"
#include "repair/types/blas_types.h"
#include "repair/types/callers.h"
#include "repair/types/function_types.h"
#include "symbol/function_heads.h"

namespace cudacc {

bool DeclaredNames::is_librarys_header(const std::string& path, const Binary& user,
                                       const Target& target) const {
    if (m_link.origins.is_installed_for(user, path))
        return true;
    return kind_of_input(path) == InputKind::linker_input &&
           m_probes.is_familys_file(path, target.family, target.library, user, target.name);
}

// This spares a large project the compiles that would prove each object's source, where the name is proof
// enough. C++ cannot call what is not declared, so there the text tells.
bool DeclaredNames::may_declare_itself(const Binary& user, std::string_view name,
                                       const Target& target) const {
    const auto is_librarys = [&](const Place& place) { return is_librarys_header(place.file, user, target); };
    return std::ranges::any_of(m_link.origins.likely_sources_of(user), [&](const Origin* origin) {
        const InputKind kind = origin->compilation.kind();
        if (kind == InputKind::fortran)
            return !name.ends_with('_');
        const SourceWithHeaders& texts = m_link.origins.texts_of(user, *origin);
        const auto is_written = [&] { return hand_declaration(texts.files, name).has_value(); };
        if (!texts.mentions(name) || (kind != InputKind::c && !is_written()))
            return false;
        const std::vector<Place> places = m_link.origins.declarations(*origin).of(name);
        if (places.empty())
            return is_written() || m_link.origins.unit(*origin).is_complete;
        return std::ranges::none_of(places, is_librarys);
    });
}

// One side's types are unknown.
Assessment DeclaredNames::without_comparing(const Binary& user, std::string_view name,
                                            const Target& target) const {
    if (target.chooser == ChosenBy::user)
        return doubt_of_undeclared_call(m_link, user, name).value_or(Assessment{});
    // With no header installed, a declaration by hand is the only way to call the library.
    if (!target.is_everyday && !calls_without_declaration(m_link, user, name) &&
        m_probes.lacks_headers(target.family, target.library, user, target.name))
        return {};
    return not_proven(
        fmt::format("{} does not take it from the library's header, and the types cannot be compared",
                    name_of(m_link, user)));
}

Assessment DeclaredNames::compare_with_header(const Binary& user, std::string_view name,
                                              const Target& target) const {
    std::vector<CallTypes> expected = expected_types(user, name, m_link.origins);
    const bool is_certain = !expected.empty();
    // The library's own name is the proof, and a source that is only likely can cast doubt on it.
    if (!is_certain && !target.is_everyday)
        expected = likely_types(user, name, m_link.origins);
    if (expected.empty())
        return without_comparing(user, name, target);
    const std::optional<TypeShape> real =
        m_probes.in_family(target.family, target.library, user, target.name);
    if (!real)
        return without_comparing(user, name, target);
    for (const CallTypes& call : expected) {
        if (is_passed_alike(call, *real))
            continue;
        if (!is_certain)
            return not_proven(how_types_differ(call, *real));
        return contradiction(how_types_differ(call, *real),
                             "link the file that defines yours, or include the library's header");
    }
    return {};
}

Assessment DeclaredNames::assess_user(const Binary& user, std::string_view name, const Target& target) const {
    if (!target.is_everyday && m_link.origins.likely_sources_of(user).empty()) {
        // Its debug information is all that could speak against the name.
        if (!user.debug_info().mentions(name))
            return {};
        Assessment compared = compare_with_header(user, name, target);
        if (compared.grade == Grade::contradicted)
            return compared;
        return {};
    }
    if (!target.is_everyday && !may_declare_itself(user, name, target))
        return {};
    const std::vector<Place> places = places_declaring(m_link, user, name);
    // The compiler has compared any other declaration with the header's.
    if (std::ranges::any_of(places,
                            [&](const Place& place) { return is_librarys_header(place.file, user, target); }))
        return {};
    Assessment compared = compare_with_header(user, name, target);
    if (!target.is_everyday || compared.grade == Grade::contradicted)
        return compared;
    for (const Place& place : places) {
        if (kind_of_input(place.file) != InputKind::linker_input)
            continue;
        // A project may bring its copy of the library's header.
        if (is_in(file_name(place.file), mapped(target.family.headers, file_name)))
            return compared;
        // BLAS has no header of its own for Fortran's names, so every project writes one.
        if (!name.ends_with('_'))
            return contradiction(
                fmt::format("{} declares one of your own", place.text()),
                "link the file that defines yours; if the library's is meant, name it with -l");
    }
    return not_proven("no header of that library was seen to declare it");
}

Assessment DeclaredNames::assess(const Need& need, const Target& target) const {
    if (std::optional<Assessment> objection = objection_to_blas_call(m_link, need, target.family))
        return *objection;
    if (needs_no_declaration(need.name.text))
        return {};
    if (std::optional<Assessment> objection = kinds_differ(m_link, need, target.library))
        return *objection;
    Assessment worst = objection_to_inline(m_link, need, target.library).value_or(Assessment{});
    for (const Binary* user : own_users(m_link, need))
        if (worst.grade != Grade::contradicted)
            keep_worse(worst, assess_user(*user, need.name.text, target));
    return worst;
}

Assessment DeclaredNames::against_family(const Need& need, const Family& family, const Binary& library,
                                         const std::string& name, bool is_everyday) const {
    return assess(need, {family, library, name, is_everyday, ChosenBy::cudacc});
}

Assessment DeclaredNames::against_named_family(const Need& need, const Family& family,
                                               const Binary& library) const {
    return assess(need, {.family = family,
                         .library = library,
                         .name = std::string(need.name.text),
                         .is_everyday = false,
                         .chooser = ChosenBy::user});
}

} // namespace cudacc
