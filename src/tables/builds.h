// config/builds.toml as types. That file explains each field. It is parsed on first use.
#pragma once

#include "util/text.h"

#include <map>

namespace cudacc {

struct BuildTables {
    Strings launchers;
    Strings repeatable_programs;
    Strings printing_commands;
    Strings writing_commands;
    Strings harmless_options;
    Strings build_folder_marks;
    Strings generator_notes;
    Strings tool_records;
    std::map<std::string, Strings> cmake_errors_by_variable;
    std::map<std::string, std::string> cmake_package_by_namespace;
    std::map<std::string, std::string> cmake_property_by_flag;
};

const BuildTables& build_tables();

} // namespace cudacc
