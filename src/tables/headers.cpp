#include "tables/headers.h"

#include "tables/embedded.h"
#include "tables/rows.h"

namespace cudacc {
namespace {

HeaderSwitch header_switch(Row& row) {
    return {.macros = row.words("macros"),
            .headers = row.words("headers"),
            .settled_in_cuda = row.flag("settled_in_cuda")};
}

CompatFolder compat_folder(Row& row) {
    return {.topic = row.topic("repair"),
            .headers = row.words("headers"),
            .included_by = row.words("included_by"),
            .folder = row.text("folder"),
            .what = row.text("what"),
            .cause = row.text("cause")};
}

HeaderPackage header_package(Row& row) {
    return {.headers = row.words("headers"),
            .modules = row.words("modules"),
            .program = row.text("program"),
            .package = row.text("package"),
            .advice = row.text("advice"),
            .folders = row.words("folders"),
            .conda = row.text("conda"),
            .pip = row.text("pip"),
            .state = row.has("state") ? row.text("state") : "is not installed"};
}

HeaderTables read_headers(Row& file) {
    return {.toolkit_header_folders = file.words("toolkit_header_folders"),
            .thrust_folders = file.words("thrust_folders"),
            .large_libraries = file.words("large_libraries"),
            .legacy_opencv_headers = file.words("legacy_opencv_headers"),
            .reserved_by_posix = file.words("reserved_by_posix"),
            .never_renamed = file.words("never_renamed"),
            .never_undefined = file.words("never_undefined"),
            .library_switches = file.words("library_switches"),
            .compilers_macros = file.words("compilers_macros"),
            .redefined_keywords = file.words("redefined_keywords"),
            .overloaded_in = file.words_by_key("overloaded_in"),
            .declared_in = file.words_by_key("declared_in"),
            .header_switches = file.rows("header_switch", header_switch),
            .compat_folders = file.rows("compat_folder", compat_folder),
            .headers = file.rows("header", header_package)};
}

} // namespace

const HeaderTables& header_tables() {
    static const HeaderTables tables = Row::load(embedded::headers, read_headers);
    return tables;
}

} // namespace cudacc
