// config/cache.toml as types. That file explains each field. It is parsed on first use.
#pragma once

#include "util/text.h"

namespace cudacc {

struct CacheTables {
    Strings harmless_variables;
    Strings harmless_kernel_files;
};

const CacheTables& cache_tables();

} // namespace cudacc
