#include "tables/builds.h"

#include "tables/embedded.h"
#include "tables/rows.h"

namespace cudacc {

const BuildTables& build_tables() {
    static const BuildTables tables = Row::load(embedded::builds, [](Row& file) {
        return BuildTables{.launchers = file.words("launchers"),
                           .repeatable_programs = file.words("repeatable_programs"),
                           .printing_commands = file.words("printing_commands"),
                           .writing_commands = file.words("writing_commands"),
                           .harmless_options = file.words("harmless_options"),
                           .build_folder_marks = file.words("build_folder_marks"),
                           .generator_notes = file.words("generator_notes"),
                           .tool_records = file.words("tool_records"),
                           .cmake_errors_by_variable = file.words_by_key("cmake_errors_by_variable"),
                           .cmake_package_by_namespace = file.texts_by_key("cmake_package_by_namespace"),
                           .cmake_property_by_flag = file.texts_by_key("cmake_property_by_flag")};
    });
    return tables;
}

} // namespace cudacc
