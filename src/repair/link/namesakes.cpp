#include "repair/link/namesakes.h"

namespace cudacc {
namespace {

// Fortran knows no case, and appends underscores.
std::string key_of(std::string_view symbol) {
    const std::string_view identifier = identifier_of(symbol);
    return lower_case(identifier.substr(0, identifier.find_last_not_of('_') + 1));
}

void visit_object(const Binary& file, const std::function<void(const Definition&)>& visit) {
    if (!file.object)
        return;
    // A name with a dot is the compiler's, such as f.cold.
    for (const Symbol& symbol : file.object->symbols())
        if (symbol.defined && !contains(symbol.name, "."))
            visit({symbol, &file});
}

} // namespace

void for_each_own_definition(LinkEvidence& evidence, const std::function<void(const Definition&)>& visit) {
    for (const Binary* file : evidence.resolution().objects)
        if (file->member_name.empty() && evidence.is_users_own(*file))
            visit_object(*file, visit);
    std::unordered_set<const Binary*> seen;
    for (const NamedLibrary& library : evidence.resolution().libraries) {
        const Binary& file = *library.file;
        if (!seen.insert(&file).second || !evidence.is_users_own(file))
            continue;
        if (file.image)
            file.image->for_each_export([&](const Symbol& symbol) { visit({symbol, &file}); });
        for (const Binary* member : file.members())
            visit_object(*member, visit);
    }
}

Namesakes::Namesakes(LinkEvidence& evidence, const std::vector<const Need*>& needs) {
    if (needs.empty())
        return;
    for (const Need* need : needs)
        m_by_key.try_emplace(key_of(need->name.text));
    for_each_own_definition(evidence, [&](const Definition& definition) {
        if (const auto found = m_by_key.find(key_of(definition.symbol.name)); found != m_by_key.end())
            found->second.push_back(definition);
    });
}

std::vector<Definition> Namesakes::of(const Need& need) const {
    const std::vector<Definition>& all = m_by_key.at(key_of(need.name.text));
    std::unordered_set<std::string_view> passed_over;
    for (const Definition& definition : all)
        if (is_in(definition.file, need.users) && definition.symbol.binding != Binding::local)
            passed_over.insert(definition.symbol.name);
    std::vector<Definition> found;
    for (const bool local : {false, true})
        for (const Definition& definition : all)
            if ((definition.symbol.binding == Binding::local) == local &&
                !is_in(definition.file, need.users) && passed_over.insert(definition.symbol.name).second)
                found.push_back(definition);
    return found;
}

std::string describe_use(const LinkEvidence& evidence, const Need& need) {
    const std::string raw =
        mangling_of(need.name.text) == Mangling::cfront ? cat(need.name.text, ", which is ") : "";
    return cat(evidence.name_of(*need.users[0]), " needs ", raw, demangled(need.name.text));
}

std::string describe_definition(const LinkEvidence& evidence, const Definition& definition) {
    return cat(evidence.name_of(*definition.file), " defines ", demangled(definition.symbol.name));
}

} // namespace cudacc
