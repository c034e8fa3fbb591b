#include "tables/cache.h"

#include "tables/embedded.h"
#include "tables/rows.h"

namespace cudacc {
namespace {

CacheTables read_cache(Row& file) {
    return {.harmless_variables = file.words("harmless_variables"),
            .harmless_kernel_files = file.words("harmless_kernel_files")};
}

} // namespace

const CacheTables& cache_tables() {
    static const CacheTables tables = Row::load(embedded::cache, read_cache);
    return tables;
}

} // namespace cudacc
