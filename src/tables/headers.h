// config/headers.toml as types. That file explains each field. It is parsed on first use.
#pragma once

#include "settings/topics.h"
#include "util/text.h"

#include <map>

namespace cudacc {

struct HeaderSwitch {
    Strings macros;
    Strings headers;
    bool settled_in_cuda = false;
};

struct CompatFolder {
    Topic topic = Topic::internal;
    Strings headers;
    Strings included_by;
    std::string folder;
    std::string what;
    std::string cause;
};

struct HeaderPackage {
    Strings headers;
    Strings modules;
    std::string program;
    std::string package;
    std::string advice;
    Strings folders;
    std::string conda;
    std::string pip;
    std::string state;
};

struct HeaderTables {
    Strings toolkit_header_folders;
    Strings thrust_folders;
    Strings large_libraries;
    Strings legacy_opencv_headers;
    Strings reserved_by_posix;
    Strings never_renamed;
    Strings never_undefined;
    Strings library_switches;
    Strings compilers_macros;
    Strings redefined_keywords;
    std::map<std::string, Strings> overloaded_in;
    std::map<std::string, Strings> declared_in;
    std::vector<HeaderSwitch> header_switches;
    std::vector<CompatFolder> compat_folders;
    std::vector<HeaderPackage> headers;
};

const HeaderTables& header_tables();

} // namespace cudacc
