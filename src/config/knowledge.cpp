#include "config/knowledge.h"

#include "config/embedded.h"
#include "util/pattern.h"

#include <toml++/toml.h>

namespace cudacc {
namespace {

using View = toml::node_view<const toml::node>;

std::string text(View node) {
    return node.value_or(std::string());
}

template <class Read>
auto list(View node, Read read) {
    std::vector<decltype(read(node))> items;
    if (const toml::array* array = node.as_array())
        for (const toml::node& item : *array)
            items.push_back(read(View(item)));
    return items;
}

template <class Read>
auto entries(View node, Read read) {
    std::map<std::string, decltype(read(node))> items;
    for (const auto& [key, value] : *node.as_table())
        items.emplace(key, read(View(value)));
    return items;
}

Words words(View node) {
    return list(node, text);
}

Family family(View row) {
    const std::map<std::string, FamilyKind> kinds{
        {"toolkit", FamilyKind::toolkit}, {"runtime", FamilyKind::runtime}, {"", FamilyKind::known}};
    return {text(row["name"]),     kinds.at(text(row["kind"])),
            words(row["symbols"]), words(row["libraries"]),
            words(row["folders"]), words(row["programs"]),
            text(row["package"]),  text(row["cmake"]),
            text(row["advice"]),   row["everyday_names"].value_or(false)};
}

RenamedName renamed_name(View row) {
    return {text(row["old"]), text(row["new"]), text(row["owner"]), text(row["assumption"]),
            row["function"].value_or(false)};
}

RemovedName removed_name(View row) {
    return {words(row["names"]), text(row["owner"]), text(row["advice"])};
}

ErrorRule error_rule(View row) {
    return {text(row["repair"]),
            text(row["error"]),
            text(row["cause"]),
            words(row["options"]),
            text(row["standard"]),
            text(row["header"]),
            text(row["unless_source_defines"]),
            text(row["advice"]),
            row["since"].value_or(0),
            words(row["host_options"])};
}

RetiredOption retired_option(View row) {
    return {text(row["option"]), text(row["error"]), words(row["successor"]), text(row["cause"])};
}

HeaderPackage header_package(View row) {
    return {words(row["headers"]), words(row["modules"]), text(row["program"]), text(row["package"]),
            text(row["advice"])};
}

} // namespace

const std::map<std::string, bool>& default_repairs() {
    static const std::map<std::string, bool> repairs = [] {
        const toml::table file = toml::parse(embedded::defaults);
        return entries(file["repairs"], [](View is_on) { return is_on.value_or(false); });
    }();
    return repairs;
}

const LibraryTables& library_tables() {
    static const LibraryTables tables = [] {
        const toml::table file = toml::parse(embedded::libraries);
        return LibraryTables{list(file["family"], family),     words(file["never_chosen"]),
                             words(file["driver_libraries"]),  words(file["host_symbols"]),
                             words(file["linker_symbols"]),    words(file["system_folders"]),
                             list(file["other_names"], words), entries(file["retired"], text)};
    }();
    return tables;
}

const DriftTables& drift_tables() {
    static const DriftTables tables = [] {
        const toml::table file = toml::parse(embedded::drift);
        return DriftTables{list(file["retired_architectures"], [](View item) { return item.value_or(0); }),
                           file["lockstep_ends"].value_or(0),
                           list(file["renamed"], renamed_name),
                           list(file["removed"], removed_name),
                           list(file["rule"], error_rule),
                           list(file["option"], retired_option),
                           list(file["header"], header_package),
                           words(file["toolkit_header_folders"]),
                           words(file["header_switches"]),
                           entries(file["declared_in"], words)};
    }();
    return tables;
}

const MachineTables& machine_tables() {
    static const MachineTables tables = [] {
        const toml::table file = toml::parse(embedded::machine);
        MachineTables read{words(file["toolkit_variables"]),
                           words(file["toolkit_folders"]),
                           words(file["compiler_folders"]),
                           words(file["compiler_names"]),
                           {}};
        for (const auto& [cuda, driver] : *file["oldest_driver"].as_table())
            read.oldest_driver[leading_number(cuda)] = driver.value_or(0);
        return read;
    }();
    return tables;
}

std::vector<const Family*> families_for_symbol(std::string_view symbol) {
    std::vector<const Family*> fitting;
    for (const Family& family : library_tables().families)
        if (matches_any(family.symbols, symbol))
            fitting.push_back(&family);
    return fitting;
}

const Family* family_of_library(std::string_view name) {
    for (const Family& family : library_tables().families)
        if (matches_any(family.libraries, name))
            return &family;
    return nullptr;
}

} // namespace cudacc
