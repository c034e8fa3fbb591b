#include "repair/libraries/library_evidence.h"

#include "link/providers.h"
#include "repair/explain/wording.h"
#include "repair/libraries/library_age.h"
#include "repair/libraries/stand_in_headers.h"
#include "repair/types/callers.h"
#include "repair/types/own_libraries.h"
#include "symbol/names.h"
#include "util/pattern.h"

namespace cudacc {

std::string describe_objection(const LinkModel& link, const Need& need, const Binary& library,
                               const Assessment& assessment) {
    return fmt::format("{}; {} defines it, but {}", describe_use(link, need), name_of(link, library),
                       assessment.objection);
}

// The user's own cuInit(int) may be what a C file means, with a declaration that does not fit it.
bool LibraryEvidence::has_cxx_function_named(std::string_view name) const {
    if (!m_cxx_functions) {
        auto& names = m_cxx_functions.emplace();
        const auto note = [&](const Symbol& symbol) {
            const bool is_at_file_scope = matches("_Z[1-9]*", symbol.name);
            if (symbol.defined && symbol.binding == Binding::global && is_at_file_scope)
                names.insert(identifier_of(symbol.name));
        };
        for (const Binary* object : m_link.own_objects_and_members())
            std::ranges::for_each(object->object->symbols(), note);
        for (const Binary* library : m_link.own_shared_libraries())
            library->image->for_each_export(note);
    }
    return m_cxx_functions->contains(name);
}

Assessment LibraryEvidence::against_project_files(const Need& need, const Binary& library) const {
    const Binary* definer = part_defining(m_link, library, need.name);
    if (!definer)
        return {};
    return against_forgotten_files(m_link, *definer, need.name.text, m_project.defining(need));
}

Assessment LibraryEvidence::assess_own(const Need& need, const Binary& library) const {
    if (!part_defining(m_link, library, need.name))
        return {};
    Assessment of_files = against_project_files(need, library);
    if (of_files.grade == Grade::contradicted)
        return of_files;
    if (!m_objections_to_age.contains(&library))
        m_objections_to_age[&library] = objection_to_age(m_link, library);
    if (const std::optional<Assessment>& objection = m_objections_to_age.at(&library))
        return *objection;
    Assessment worst = against_own_library(m_link, need, library, ChosenBy::cudacc);
    keep_worse(worst, of_files);
    return worst;
}

Assessment LibraryEvidence::assess_installed(const Need& need, const Binary& library,
                                             const Family* family) const {
    std::vector<ForgottenFile> files = m_project.defining(need);
    if (files.empty() && is_declared_by_hand(m_link, need))
        files = m_neighbours.defining(need);
    if (!files.empty() && !is_declared_by_installed_header(m_link, need))
        return objection_to_forgotten(files[0]);
    if (!family) {
        if (std::optional<Assessment> objection = kinds_differ(m_link, need, library))
            return *objection;
        return objection_to_inline(m_link, need, library).value_or(Assessment{});
    }
    if (std::optional<Assessment> objection = objection_to_stand_in_header(m_link, need, library))
        return *objection;
    const bool is_everyday = family->is_everyday(need.name.text) || has_cxx_function_named(need.name.text);
    return m_declared.against_family(need, *family, library, std::string(need.name.text), is_everyday);
}

Assessment LibraryEvidence::assess_named(const Need& need, const Binary& library) const {
    if (m_link.is_users_own(library))
        return against_own_library(m_link, need, library, ChosenBy::user);
    if (const Family* family = family_of_library(library_name_of(library.path)))
        return m_declared.against_named_family(need, *family, library);
    return objection_to_inline(m_link, need, library).value_or(Assessment{});
}

Assessment LibraryEvidence::assess(const Need& need, const Choice& choice) const {
    // An installed library that needs a name means another installed one.
    if (own_users(m_link, need).empty())
        return {};
    const Binary& library = *choice.file;
    const bool was_added = is_in(&library, m_added);
    if (mention_of(m_link, library) && !was_added)
        return assess_named(need, library);
    if (choice.is_from_project || (was_added && m_link.is_users_own(library)))
        return assess_own(need, library);
    if (choice.family)
        return assess_installed(need, library, choice.family);
    if (!m_link.is_users_own(library))
        return assess_installed(need, library, family_of_library(library_name_of(library.path)));
    if (is_in(library_name_of(library.path), m_link.call.settings.trusted_libraries))
        return assess_named(need, library);
    // The link needs this library anyway, so it is enough that no forgotten file speaks against it.
    Assessment of_files = against_project_files(need, library);
    if (of_files.grade == Grade::contradicted)
        return of_files;
    return assess_named(need, library);
}

} // namespace cudacc
