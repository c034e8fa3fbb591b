#include "repair/explain/near_misses.h"

namespace cudacc {
namespace {

struct Sides {
    const Name& wanted;
    const Name& defined;
    const Symbol& symbol;

    bool same_identifier() const { return wanted.identifier == defined.identifier; }
    bool same_path() const { return same_identifier() && wanted.scope == defined.scope; }
    bool one_is_c() const { return wanted.mangling == Mangling::none || defined.mangling == Mangling::none; }
    bool only_one_has(std::string_view mark) const {
        return contains(wanted.text, mark) != contains(defined.text, mark);
    }
};

struct Likeness {
    bool (*applies)(const Sides&);
    const char* cause;
    const char* edit;
};

// Closest first.
constexpr Likeness k_likenesses[] = {
    {[](const Sides& s) {
         return s.symbol.binding == Binding::local && s.same_identifier() &&
                (s.one_is_c() || s.wanted.parameters == s.defined.parameters);
     },
     "the definition is local to its file",
     "remove static, or take it out of the unnamed namespace; a const variable needs extern"},
    {[](const Sides& s) { return s.same_path() && s.only_one_has("std::__1::"); },
     "one side uses libc++ and the other libstdc++", "compile both with the same -stdlib"},
    {[](const Sides& s) { return s.same_path() && s.only_one_has("cxx11"); },
     "the two sides use different ABIs of std::string",
     "compile both with the same -D_GLIBCXX_USE_CXX11_ABI, 0 or 1"},
    {[](const Sides& s) {
         return s.same_identifier() && s.wanted.text != s.defined.text &&
                contains(s.wanted.scope + s.wanted.template_arguments, "<") &&
                s.wanted.scope.substr(0, s.wanted.scope.find('<')) ==
                    s.defined.scope.substr(0, s.defined.scope.find('<'));
     },
     k_not_instantiated, k_how_to_instantiate},
    {[](const Sides& s) {
         return s.same_path() &&
                replace_all(s.wanted.text, " const", "") == replace_all(s.defined.text, " const", "");
     },
     "the declaration and the definition differ in const",
     "declare it once, in a header that both sides include"},
    {[](const Sides& s) { return s.same_path() && s.wanted.parameters && s.defined.parameters; },
     "the parameter types differ", "declare it once, in a header that both sides include"},
    {[](const Sides& s) {
         return s.same_path() && s.wanted.mangling != Mangling::none &&
                s.wanted.parameters.has_value() != (s.symbol.kind == SymbolKind::function);
     },
     "one side has a variable and the other a function", "declare it alike on both sides"},
    {[](const Sides& s) {
         return s.same_identifier() && !s.same_path() &&
                (s.one_is_c() || s.wanted.parameters == s.defined.parameters);
     },
     "the definition is in another namespace or class",
     "declare and define it in the same one; for C, wrap it in a function that is extern \"C\""},
    {[](const Sides& s) { return s.same_path() && !s.defined.template_arguments.empty(); },
     "the definition is a template",
     "wrap the instance in a plain function; for C, declare that extern \"C\""},
    {[](const Sides& s) { return !s.same_identifier() && s.symbol.binding != Binding::local; },
     "the names differ in case or in a trailing underscore",
     "spell them alike; Fortran writes a name in lower case and appends _, unless it is bind(C)"},
};

constexpr size_t k_shortest_checked = 4;

// The word, and the word without each of its letters. Two words one typo apart share such a form.
template <class Visit>
void for_each_form(std::string_view word, Visit visit) {
    std::string form(word);
    visit(form);
    for (size_t i = 0; i < word.size(); i++)
        visit(form.assign(word.substr(0, i)).append(word.substr(i + 1)));
}

} // namespace

std::optional<NearMiss> closest_match(const Need& need, const std::vector<Definition>& similar) {
    const Name wanted(need.name.text);
    const std::vector<Name> names =
        mapped(similar, [](const Definition& other) { return Name(other.symbol.name); });
    // SimilarNames also puts a class's constructor, its destructor and its operators together.
    const std::string stem =
        lower_case(wanted.identifier.substr(0, wanted.identifier.find_last_not_of('_') + 1));
    for (const Likeness& likeness : k_likenesses) {
        NearMiss miss{{likeness.cause, likeness.edit}};
        for (size_t i = 0; i < similar.size(); i++)
            if (lower_case(names[i].identifier).starts_with(stem) &&
                likeness.applies({wanted, names[i], similar[i].symbol}))
                miss.definitions.push_back(similar[i]);
        if (!miss.definitions.empty())
            return miss;
    }
    return std::nullopt;
}

std::unordered_map<const Need*, Definition> find_misspellings(const LinkModel& link, const Needs& needs) {
    std::unordered_multimap<std::string, const Need*> forms;
    std::unordered_set<size_t> lengths;
    for (const Need* need : needs) {
        const std::string_view identifier = identifier_of(need->name.text);
        if (identifier.size() < k_shortest_checked)
            continue;
        for_each_form(identifier, [&](const std::string& form) { forms.emplace(form, need); });
        lengths.insert({identifier.size() - 1, identifier.size(), identifier.size() + 1});
    }
    std::unordered_map<const Need*, Definition> found;
    if (forms.empty())
        return found;
    for_each_own_definition(link, [&](const Definition& definition) {
        const std::string_view identifier = identifier_of(definition.symbol.name);
        if (definition.symbol.binding == Binding::local || !lengths.contains(identifier.size()))
            return;
        for_each_form(identifier, [&](const std::string& form) {
            for (auto [entry, end] = forms.equal_range(form); entry != end; ++entry)
                if (!found.contains(entry->second) &&
                    edit_distance(identifier, identifier_of(entry->second->name.text)) == 1)
                    found.emplace(entry->second, definition);
        });
    });
    return found;
}

} // namespace cudacc
