#include "tables/packages.h"

#include "tables/embedded.h"
#include "tables/rows.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

constexpr int k_last_cuda_with_suffix = 12;

Framework framework(Row& row) {
    return {.name = row.text("name"),
            .libraries = row.words("libraries"),
            .symbols = row.words("symbols"),
            .global = row.words("global"),
            .loads = row.words("loads")};
}

LibraryPackage library_package(Row& row) {
    return {.libraries = row.words("libraries"),
            .versions = row.words_by_key("versions"),
            .pip = row.text("pip"),
            .conda = row.text("conda"),
            .keeps_suffix = row.flag("keeps_suffix"),
            .rejects_older = row.flag("rejects_older")};
}

PackageTables read_packages(Row& file) {
    return {.library_folders = file.words("library_folders"),
            .compiler_wheels = file.words("compiler_wheels"),
            .compiler_conda_packages = file.words("compiler_conda_packages"),
            .loader_calls = file.words("loader_calls"),
            .frameworks = file.rows("framework", framework),
            .packages = file.rows("package", library_package)};
}

} // namespace

const PackageTables& package_tables() {
    static const PackageTables tables = Row::load(embedded::packages, read_packages);
    return tables;
}

std::string LibraryPackage::wheel_for(int cuda_major) const {
    if (keeps_suffix || cuda_major <= k_last_cuda_with_suffix)
        return fmt::format("{}-cu{}", pip, cuda_major);
    return pip;
}

const Framework* framework_of_library(std::string_view soname) {
    return find_first(package_tables().frameworks,
                      [&](const Framework& row) { return matches_any(row.libraries, soname); });
}

const Framework* framework_of_symbol(std::string_view symbol) {
    return find_first(package_tables().frameworks,
                      [&](const Framework& row) { return matches_any(row.symbols, symbol); });
}

const LibraryPackage* package_of_library(std::string_view name) {
    return find_first(package_tables().packages,
                      [&](const LibraryPackage& row) { return matches_any(row.libraries, name); });
}

} // namespace cudacc
