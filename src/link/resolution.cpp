#include "link/resolution.h"

#include "binary/linker_script.h"
#include "binary/name_index.h"
#include "link/dependency_search.h"
#include "tables/libraries.h"
#include "util/pattern.h"

#include <deque>
#include <unordered_set>

namespace cudacc {
namespace {

constexpr int k_deepest_script = 8;

class Resolver {
public:
    Resolver(const LinkCommand& command, const LibrarySearch& search, LinkerKind linker)
        : m_command(command), m_search(search), m_linker(linker) {}

    Resolution run() {
        for (const std::string& name : m_command.defined_symbols)
            state_of(name).defined = true;
        for (const std::string& name : m_command.required_symbols)
            refer(name);
        read(m_command.items, nullptr, 0);
        // lld and mold remember every library, wherever it stands.
        if (m_linker == LinkerKind::lld || m_linker == LinkerKind::mold)
            rescan_from(0);
        load_dependencies();
        refer_to_imports();
        collect_unresolved();
        return std::move(m_result);
    }

private:
    static constexpr size_t k_unneeded = ~size_t{0};

    struct State {
        bool defined = false;
        const Binary* strong_definer = nullptr;
        size_t need = k_unneeded; // its index in m_needs
    };

    void read(const std::vector<LinkItem>& items, const Binary* script, int depth) {
        std::vector<size_t> groups;
        for (const LinkItem& item : items) {
            if (item.kind == Option::start_group) {
                groups.push_back(m_result.libraries.size());
            } else if (item.kind != Option::end_group) {
                read(item, script, depth);
            } else if (!groups.empty()) {
                rescan_from(groups.back());
                groups.pop_back();
            }
        }
    }

    void read(const LinkItem& item, const Binary* script, int depth) {
        std::vector<const Binary*> skipped;
        const Binary* file = m_search.find(item, script, &skipped);
        if (!file || !skipped.empty())
            m_result.unusable.push_back({item, skipped, file});
        if (!file)
            return;
        if (file->is_script() && depth < k_deepest_script) {
            read(read_linker_script(file->contents.bytes, item.state), file, depth + 1);
        } else if (file->archive || file->image) {
            add_library(*file, item);
        } else {
            include(*file);
        }
    }

    // A shared library counts as dropped until something keeps it.
    void add_library(const Binary& file, const LinkItem& item) {
        m_result.libraries.push_back({.file = &file, .item = item, .dropped = file.image.has_value()});
        NamedLibrary& library = m_result.libraries.back();
        // Only bfd forgets a library that was not needed where it stood.
        if (file.image && (!item.state.as_needed || m_linker != LinkerKind::bfd))
            keep(library);
        scan(library);
    }

    // A file that comes in may need one that was passed over.
    void repeat_while_files_come_in(const std::function<void()>& search) {
        size_t before = 0;
        do {
            before = m_included.size();
            search();
        } while (m_included.size() != before);
    }

    void rescan_from(size_t first) {
        repeat_while_files_come_in([&] {
            for (size_t i = first; i < m_result.libraries.size(); i++)
                scan(m_result.libraries[i]);
        });
    }

    void scan(NamedLibrary& library) {
        const Binary& file = *library.file;
        if (library.dropped && !satisfied_by(file).empty())
            keep(library);
        if (!file.archive)
            return;
        if (library.item.state.whole_archive)
            for (const Binary* member : file.members())
                include(*member);
        repeat_while_files_come_in([&] {
            for (const auto& [symbol, member] : file.archive->index())
                if (open_state_of(symbol))
                    include(file.member(member));
        });
    }

    State& state_of(std::string_view name) {
        const size_t index = m_names.add(name);
        if (index == m_states.size())
            m_states.emplace_back();
        return m_states[index];
    }

    // Null unless the name is needed and not yet defined.
    State* open_state_of(std::string_view name) {
        const std::optional<size_t> index = m_names.find(name);
        if (!index)
            return nullptr;
        State& state = m_states[*index];
        if (state.defined || state.need == k_unneeded)
            return nullptr;
        return &state;
    }

    // Goes through the shorter list: the library's names, or the needs.
    std::vector<State*> satisfied_by(const Binary& library) {
        std::vector<State*> states;
        const auto consider = [&](std::string_view name) {
            if (State* state = open_state_of(name))
                states.push_back(state);
        };
        if (library.image->symbol_count() < m_needs.size())
            library.image->for_each_export([&](const Symbol& symbol) { consider(symbol.name); });
        else
            for (const Need& need : m_needs)
                if (library.defines(need.name))
                    consider(need.name.text);
        return states;
    }

    void keep(NamedLibrary& library) {
        library.dropped = false;
        if (!m_included.insert(library.file).second)
            return;
        m_shared.push_back(library.file);
        for (State* state : satisfied_by(*library.file))
            state->defined = true;
        for (const Import& import : library.file->imports())
            if (!import.weak)
                refer(import.name);
    }

    void include(const Binary& file) {
        if (!m_included.insert(&file).second)
            return;
        if (!file.object) {
            m_result.damaged.push_back(&file);
            return;
        }
        m_result.objects.push_back(&file);
        for (const Symbol& symbol : file.object->symbols()) {
            if (symbol.defined && symbol.binding != Binding::local)
                define(symbol, file);
            else if (symbol.binding == Binding::global && !contains(symbol.name, "@"))
                refer(unwrapped(symbol.name), &file, symbol.hidden);
        }
    }

    // --wrap=f sends f to __wrap_f, and __real_f to f.
    std::string_view unwrapped(std::string_view name) {
        constexpr std::string_view real = "__real_";
        if (name.starts_with(real) && is_in(name.substr(real.size()), m_command.wrapped_symbols))
            return name.substr(real.size());
        if (is_in(name, m_command.wrapped_symbols))
            return "";
        return name;
    }

    void define(const Symbol& symbol, const Binary& file) {
        State& state = state_of(symbol.name);
        state.defined = true;
        if (symbol.binding == Binding::weak || symbol.mergeable ||
            symbol.name.starts_with("__x86.get_pc_thunk"))
            return;
        if (state.strong_definer)
            m_result.duplicates.push_back({symbol, state.strong_definer, &file});
        else
            state.strong_definer = &file;
    }

    void start_need(State& state, const HashedName& name) {
        state.need = m_needs.size();
        m_needs.push_back({name});
    }

    void refer(std::string_view name, const Binary* object = nullptr, bool hidden = false) {
        State& state = state_of(name);
        if (state.defined || name.empty())
            return;
        if (state.need == k_unneeded) {
            const HashedName hashed(name);
            state.defined = std::ranges::any_of(
                m_shared, [&](const Binary* library) { return library->defines(hashed); });
            if (state.defined)
                return;
            start_need(state, hashed);
        }
        if (object) {
            Need& need = m_needs[state.need];
            need.users.push_back(object);
            need.from_object = true;
            need.hidden |= hidden;
        }
    }

    const Binary* library_named_with(const std::string& soname) const {
        for (const NamedLibrary& library : m_result.libraries)
            if (library.file->image && library.file->soname() == soname)
                return library.file;
        return nullptr;
    }

    void load_dependencies() {
        DependencySearch dependencies(m_command, m_search);
        std::unordered_set<std::string> seen;
        for (const Binary* library : m_shared)
            seen.insert(library->soname());
        for (size_t i = 0; i < m_shared.size(); i++) {
            const Binary& user = *m_shared[i];
            for (const std::string& soname : user.image->needed) {
                if (!seen.insert(soname).second)
                    continue;
                const Binary* found = library_named_with(soname);
                if (!found)
                    found = dependencies.find(soname, user);
                if (found) {
                    m_shared.push_back(found);
                    m_result.dependencies.push_back(found);
                } else {
                    m_result.missing_dependencies.push_back({soname, &user});
                }
            }
        }
    }

    // An object may use only the libraries that are named; a library, also their dependencies.
    void refer_to_imports() {
        for (const Binary* user : m_shared) {
            for (const Binary::HashedImport& import : user->imports()) {
                const auto binds = [&](const Binary* library) {
                    return library->image->binds(import.hashed, import.version);
                };
                State& state = state_of(import.name);
                if (import.weak || state.defined || std::ranges::any_of(m_shared, binds))
                    continue;
                if (state.need == k_unneeded)
                    start_need(state, import.hashed);
                m_needs[state.need].users.push_back(user);
            }
        }
    }

    void collect_unresolved() {
        for (Need& need : m_needs)
            if (!need.users.empty() && !state_of(need.name.text).defined &&
                !matches_any(library_tables().linker_symbols, need.name.text))
                m_result.unresolved.push_back(std::move(need));
    }

    const LinkCommand& m_command;
    const LibrarySearch& m_search;
    LinkerKind m_linker;
    Resolution m_result;
    NameIndex m_names;
    std::deque<State> m_states; // by the number of the name
    std::vector<Need> m_needs;
    std::vector<const Binary*> m_shared;
    std::unordered_set<const Binary*> m_included;
};

} // namespace

Strings symbols_of(const Needs& needs) {
    return mapped(needs, [](const Need* need) { return std::string(need->name.text); });
}

Machine machine_of(const LinkCommand& command, Binaries& binaries) {
    for (const LinkItem& item : command.items) {
        if (item.kind != Option::input)
            continue;
        const Machine machine = binaries.open(item.name).machine;
        if (machine.type)
            return machine;
    }
    return Machine::host();
}

Resolution resolve(const LinkCommand& command, const LibrarySearch& search, LinkerKind linker) {
    return Resolver(command, search, linker).run();
}

} // namespace cudacc
