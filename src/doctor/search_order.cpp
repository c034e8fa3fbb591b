#include "doctor/search_order.h"

#include "doctor/remedy_search.h"
#include "util/files.h"

#include <set>

namespace cudacc {
namespace {

using Libraries = std::vector<const Binary*>;

// Any copy of a weak function will do, and old linkers export _init and _fini from every library.
std::vector<std::string_view> own_definitions_of(const Binary& library) {
    std::vector<std::string_view> names;
    library.image->for_each_export([&](const Symbol& symbol) {
        if (symbol.binding == Binding::global && symbol.kind == SymbolKind::function &&
            !is_one_of(symbol.name, "_init", "_fini"))
            names.push_back(symbol.name);
    });
    return names;
}

// A library that the file names has its place. One that it does not name would end the link command.
Libraries order_of_right_link(const Diagnosis& diagnosis, LoaderSettings settings, Binaries& binaries) {
    for (const Remedy& remedy : diagnosis.remedies)
        if (remedy.symbols.empty())
            settings.library_path.push_back(folder_of(tidy_path(remedy.library->path)));
    Libraries order;
    for (const Binary* file : find_dependencies(*diagnosis.file, binaries, settings).files) {
        const Remedy* remedy = find_first(diagnosis.remedies, [&](const Remedy& candidate) {
            return candidate.library->soname() == file->soname();
        });
        if (remedy)
            order.push_back(remedy->library);
        else if (is_in(file, diagnosis.loading.files) && file != diagnosis.file &&
                 file->image->interpreter.empty() && !is_part_of_glibc(*file))
            order.push_back(file);
    }
    for (const Remedy& remedy : diagnosis.remedies)
        if (!is_in(remedy.library, order))
            order.push_back(remedy.library);
    return order;
}

} // namespace

Libraries required_search_order(const Diagnosis& diagnosis, LoaderSettings settings, Binaries& binaries) {
    if (diagnosis.remedies.empty())
        return {};
    Libraries order = order_of_right_link(diagnosis, std::move(settings), binaries);
    std::ranges::reverse(order);
    Libraries moved;
    std::set<std::string_view> moved_names;
    bool has_overlap = false;
    for (const Binary* library : order) {
        const std::vector<std::string_view> names = own_definitions_of(*library);
        const bool overlaps =
            std::ranges::any_of(names, [&](std::string_view name) { return moved_names.contains(name); });
        if (!overlaps && !is_in(library, diagnosis.remedies, &Remedy::library))
            continue;
        has_overlap |= overlaps;
        moved.insert(moved.begin(), library);
        moved_names.insert(names.begin(), names.end());
    }
    if (!has_overlap)
        return {};
    return moved;
}

} // namespace cudacc
