// config/machine.toml as types. That file explains each field. It is parsed on first use.
#pragma once

#include "util/text.h"

#include <map>

namespace cudacc {

struct MachineTables {
    Strings toolkit_variables;
    Strings toolkit_folders;
    Strings nvcc_steps;
    Strings compiler_variables;
    Strings compiler_folders;
    Strings compiler_names;
    Strings signs_of_cross_compiler;
    Strings gcc_libraries;
    Strings recent_intrinsics_headers;
    Strings assembler_complaints;
    Strings system_headers;
    Strings package_folders;
    Strings installation_marks;
    std::vector<int> embedded_gpus;
    std::map<std::string, std::string> cuda_of_ptx;
    std::map<std::string, Strings> new_gpus;
    std::map<std::string, Strings> new_options;
    std::map<std::string, std::string> toolkit_parts;
    std::map<std::string, Strings> signs_of_death;
    std::map<int, int> oldest_driver;
};

const MachineTables& machine_tables();

} // namespace cudacc
