// The tables of config/ as types. Those files explain each field. A table is parsed on first use,
// so a call that needs none pays for none.
#pragma once

#include "util/text.h"

#include <map>

namespace cudacc {

enum class FamilyKind { toolkit, runtime, known };

struct Family {
    std::string name;
    FamilyKind kind = FamilyKind::known;
    Words symbols;
    Words libraries;
    Words folders;
    Words programs;
    std::string package;
    std::string cmake;
    std::string advice;
    bool everyday_names = false;
};

struct LibraryTables {
    std::vector<Family> families;
    Words never_chosen;
    Words driver_libraries;
    Words host_symbols;
    Words linker_symbols;
    Words system_folders;
    std::vector<Words> other_names;
    std::map<std::string, std::string> retired;
};

struct RenamedName {
    std::string old_name;
    std::string new_name;
    std::string owner;
    std::string assumption;
    bool is_function = false;
};

struct RemovedName {
    Words names;
    std::string owner;
    std::string advice;
};

struct ErrorRule {
    std::string repair;
    std::string error;
    std::string cause;
    Words options;
    std::string standard;
    std::string header;
    std::string unless_source_defines;
    std::string advice;
    int since = 0;
    Words host_options;
};

struct RetiredOption {
    std::string option;
    std::string error;
    Words successor;
    std::string cause;
};

struct HeaderPackage {
    Words headers;
    Words modules;
    std::string program;
    std::string package;
    std::string advice;
};

struct DriftTables {
    std::vector<int> retired_architectures;
    int lockstep_ends = 0;
    std::vector<RenamedName> renamed;
    std::vector<RemovedName> removed;
    std::vector<ErrorRule> rules;
    std::vector<RetiredOption> options;
    std::vector<HeaderPackage> headers;
    Words toolkit_header_folders;
    Words header_switches;
    std::map<std::string, Words> declared_in;
};

struct MachineTables {
    Words toolkit_variables;
    Words toolkit_folders;
    Words compiler_folders;
    Words compiler_names;
    std::map<int, int> oldest_driver;
};

// Every repair by name, and whether it is on.
const std::map<std::string, bool>& default_repairs();
const LibraryTables& library_tables();
const DriftTables& drift_tables();
const MachineTables& machine_tables();

// The families whose patterns the name fits, in the order of the table.
std::vector<const Family*> families_for_symbol(std::string_view symbol);
// For "cublas", as in -lcublas. Null if no family has it.
const Family* family_of_library(std::string_view name);

} // namespace cudacc
