// Turns the libraries that a link should get into one repair: their names and their order, a group for
// archives that need each other, and the message.
#pragma once

#include "repair/link_evidence.h"

namespace cudacc {

struct WantedLibrary {
    const Binary* file;
    const NamedLibrary* mention; // null unless the command names it already
    Needs needs = {};
    // Those for which the library is not proven to be the one that is meant, and why not.
    Needs assumed = {};
    std::string doubt = {};

    bool is_archive() const { return file->archive.has_value(); }
    bool is_proven() const { return assumed.empty(); }
    const Family* family() const { return family_of_library(library_name_of(file->path)); }
};

using WantedLibraries = std::vector<WantedLibrary>;

// An archive that is missed again after a repair is part of a cycle, which only a group is sure to end. This
// adds the user's other archives.
void complete_cycle(const LinkEvidence& evidence, WantedLibraries& wanted);

Finding adding_libraries(const LinkEvidence& evidence, WantedLibraries wanted);

// Beside any that the repair has.
void add_assumption(Finding& finding, const std::string& assumption);

// Those without a family first, then the families in the table's order: each before what it needs.
template <class Item, class FamilyOf>
void sort_by_family(std::vector<Item>& items, FamilyOf family_of) {
    auto keyed =
        mapped(items, [&](const Item& item) { return std::pair(std::invoke(family_of, item), item); });
    std::ranges::stable_sort(keyed, std::less(), [](const auto& entry) { return entry.first; });
    std::ranges::transform(keyed, items.begin(), [](const auto& entry) { return entry.second; });
}

} // namespace cudacc
