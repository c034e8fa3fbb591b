#include "catch.h"
#include "tables/builds.h"
#include "tables/cache.h"
#include "tables/drift.h"
#include "tables/errors.h"
#include "tables/headers.h"
#include "tables/libraries.h"
#include "tables/machine.h"
#include "tables/packages.h"
#include "tables/removed_names.h"
#include "tables/rows.h"
#include "tables/standard_names.h"

using namespace cudacc;

namespace {

Strings names_of_rows(std::string_view toml) {
    return Row::load(toml,
                     [](Row& file) { return file.rows("row", [](Row& row) { return row.text("name"); }); });
}

} // namespace

TEST_CASE("an unknown key or a value of another type is an error") {
    CHECK(names_of_rows("[[row]]\nname = 'a'\n[[row]]") == Strings{"a", ""});
    CHECK_THROWS_WITH(names_of_rows("[[row]]\nnmae = 'a'"), "line 2 has the unknown key 'nmae'");
    CHECK_THROWS_WITH(names_of_rows("[[rows]]"), "line 1 has the unknown key 'rows'");
    CHECK_THROWS_WITH(names_of_rows("[[row]]\nname = ['a']"), "line 2 has a value of the wrong type");
}

TEST_CASE("each file of config/ has only keys that its loader knows") {
    CHECK_NOTHROW(cache_tables());
    CHECK_NOTHROW(build_tables());
    CHECK_NOTHROW(drift_tables());
    CHECK_NOTHROW(error_tables());
    CHECK_NOTHROW(header_tables());
    CHECK_NOTHROW(library_tables());
    CHECK_NOTHROW(machine_tables());
    CHECK_NOTHROW(package_tables());
    CHECK_NOTHROW(removed_name_tables());
    CHECK_NOTHROW(standard_headers());
}
