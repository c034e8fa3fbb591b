#include "tables/machine.h"

#include "tables/embedded.h"
#include "tables/rows.h"

namespace cudacc {
namespace {

MachineTables read_machine(Row& file) {
    return {.toolkit_variables = file.words("toolkit_variables"),
            .toolkit_folders = file.words("toolkit_folders"),
            .nvcc_steps = file.words("nvcc_steps"),
            .compiler_variables = file.words("compiler_variables"),
            .compiler_folders = file.words("compiler_folders"),
            .compiler_names = file.words("compiler_names"),
            .signs_of_cross_compiler = file.words("signs_of_cross_compiler"),
            .gcc_libraries = file.words("gcc_libraries"),
            .recent_intrinsics_headers = file.words("recent_intrinsics_headers"),
            .assembler_complaints = file.words("assembler_complaints"),
            .system_headers = file.words("system_headers"),
            .package_folders = file.words("package_folders"),
            .installation_marks = file.words("installation_marks"),
            .embedded_gpus = file.numbers("embedded_gpus"),
            .cuda_of_ptx = file.texts_by_key("cuda_of_ptx"),
            .new_gpus = file.words_by_key("new_gpus"),
            .new_options = file.words_by_key("new_options"),
            .toolkit_parts = file.texts_by_key("toolkit_parts"),
            .signs_of_death = file.words_by_key("signs_of_death"),
            .oldest_driver = file.numbers_by_number("oldest_driver")};
}

} // namespace

const MachineTables& machine_tables() {
    static const MachineTables tables = Row::load(embedded::machine, read_machine);
    return tables;
}

} // namespace cudacc
