#include "loader/needs.h"

#include "loader/python_module.h"
#include "symbol/names.h"
#include "toolchain/site_packages.h"
#include "util/files.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

using WordSet = std::unordered_set<std::string_view>;

WordSet identifiers_in(std::string_view text) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    WordSet words;
    for (size_t start = text.find_first_of(letters); start != std::string_view::npos;) {
        const size_t end = text.find_first_not_of(letters, start);
        words.insert(text.substr(start, end - start));
        start = text.find_first_of(letters, end);
    }
    return words;
}

bool fails_the_link(const Need& need, const LinkCommand& command) {
    if (need.hidden)
        return true;
    if (need.from_object)
        return !command.allows_undefined;
    return !command.allows_undefined_in_libraries;
}

// Where the linker drops dead code, only its messages tell which symbols are needed. lld stops after 20
// errors, and then they tell nothing.
void keep_those_mentioned(std::string_view messages, std::vector<Need>& needs) {
    if (contains(messages, "too many errors"))
        return;
    const WordSet mentioned = identifiers_in(messages);
    std::erase_if(needs, [&](const Need& need) {
        if (mentioned.contains(need.name.text))
            return false;
        const std::string readable = demangled(need.name.text);
        return !contains(messages, readable + "'") && !contains(messages, readable + "\n");
    });
}

// Link-time optimisation may bring in names that no object lists, such as those of the C++ runtime.
std::vector<Need> needs_in_messages(const LinkModel& link, std::string_view messages, const Binary& user) {
    std::vector<Need> needs;
    WordSet seen;
    for (const std::string_view lead :
         {"undefined reference to `", "undefined reference to '", "undefined symbol: "}) {
        for (size_t at = messages.find(lead); at != std::string_view::npos; at = messages.find(lead, at)) {
            at += lead.size();
            const std::string_view name = messages.substr(at, messages.find_first_of("'\n", at) - at);
            const bool is_identifier = identifiers_in(name) == WordSet{name};
            if (is_identifier && seen.insert(name).second)
                needs.push_back({.name = HashedName(name), .users = {&user}, .from_object = true});
        }
    }
    // The messages are from the last link that ran. A repair planned since then may define the symbol.
    std::erase_if(needs, [&](const Need& need) {
        const auto defines = [&](const NamedLibrary& library) { return library.file->defines(need.name); };
        return is_in(need.name.text, link.command.defined_symbols) ||
               std::ranges::any_of(link.resolution().libraries, defines);
    });
    return needs;
}

// The symbol may be missing only because the loader does not find the library that defines it.
bool is_in_unfound_library(const LinkModel& link, const Loading& loading, const HashedName& name) {
    return std::ranges::any_of(link.resolution().libraries, [&](const NamedLibrary& library) {
        return is_in(library.file->soname(), loading.missing_libraries, &MissingLibrary::soname) &&
               library.file->defines(name);
    });
}

// The linker has checked the program's own names, but not always those of its libraries.
std::vector<Need> needs_of_program(const LinkModel& link, const Loading& loading) {
    std::vector<Need> needs;
    for (const MissingSymbol& symbol : loading.missing_symbols) {
        if (symbol.user == loading.files[0] || !symbol.version.empty())
            continue;
        const HashedName name(symbol.name);
        const bool user_lacks_library = is_in(symbol.user, loading.missing_libraries, &MissingLibrary::user);
        if (!user_lacks_library && !is_in_unfound_library(link, loading, name))
            needs.push_back({.name = name, .users = {symbol.user}});
    }
    return needs;
}

// Only its own names count: what its libraries lack is left to the program.
std::vector<Need> needs_of_library(const LinkModel& link, const Loading& loading) {
    WordSet own;
    for (const MissingSymbol& symbol : loading.missing_symbols)
        if (symbol.user == loading.files[0] && !matches_any(library_tables().host_symbols, symbol.name))
            own.insert(symbol.name);
    std::vector<Need> needs;
    if (own.empty())
        return needs;
    for (const Need& need : link.resolution().unresolved)
        if (need.from_object && own.contains(need.name.text))
            needs.push_back(need);
    return needs;
}

// An extension of torch loads after torch, and finds the libraries that torch has loaded.
void import_linked_frameworks(const LinkModel& link, const Binary& output, LoaderSettings& settings) {
    if (!link.command.shared)
        return;
    for (const std::string& folder : link.command.library_folders) {
        const std::string site = site_folder_around(folder);
        if (site.empty())
            continue;
        for (const Framework& framework : package_tables().frameworks) {
            const bool is_its_folder =
                tidy_path(folder).starts_with(fmt::format("{}/{}", site, framework.name));
            if (is_its_folder && is_in(&framework, frameworks_of(output)))
                import_framework(framework, {.interpreter = "", .path = {site}}, link.search.binaries(),
                                 settings);
        }
    }
}

} // namespace

std::vector<Need> needs_of_failed_link(const LinkModel& link, std::string_view messages) {
    const LinkCommand& command = link.command;
    const Resolution& resolution = link.resolution();
    std::vector<Need> needs;
    for (const Need& need : resolution.unresolved)
        if (fails_the_link(need, command))
            needs.push_back(need);

    const auto lto =
        std::ranges::find_if(resolution.objects, [](const Binary* file) { return file->object->is_lto(); });
    const bool has_lto = lto != resolution.objects.end();
    if (command.drops_dead_code || has_lto)
        keep_those_mentioned(messages, needs);
    if (has_lto && needs.empty() && !command.allows_undefined)
        return needs_in_messages(link, messages, **lto);
    return needs;
}

std::optional<Loading> load_output(const LinkModel& link) {
    if (link.is_cross_build())
        return std::nullopt;
    const Binary& output = link.search.binaries().open(link.command.output);
    if (!output.image || !(output.image->interpreter.empty() || exists(output.image->interpreter)))
        return std::nullopt;
    LoaderSettings settings{.library_path = link.call.library_path, .origin = folder_of(link.call.output)};
    import_linked_frameworks(link, output, settings);
    return model_loading(output, link.search.binaries(), settings);
}

std::vector<Need> needs_of_output(const LinkModel& link, const Loading& loading) {
    if (link.command.ignores_undefined)
        return {};
    if (link.command.shared)
        return needs_of_library(link, loading);
    return needs_of_program(link, loading);
}

} // namespace cudacc
