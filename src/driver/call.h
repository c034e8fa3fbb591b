// Which compiler a call is for, and its command as that compiler must get it.
#pragma once

#include "command/command_line.h"
#include "config/settings.h"
#include "driver/probes.h"
#include "util/process.h"

namespace cudacc {

enum class Role {
    nvcc,     // cudacc
    cxx,      // cudacc-c++
    c,        // cudacc-cc
    launcher, // cudacc COMPILER
};

struct Request {
    Role role = Role::nvcc;
    Words arguments;
    // For a launcher: wrappers such as ccache, the compiler, and the argv[0] that it was to get.
    Words wrappers = {};
    std::string compiler = {};
    std::string own_name = {};
};

struct Call {
    Settings settings;
    Words wrappers;
    std::string compiler;
    std::string own_name;
    CommandLine command;
    Probe probe = Probe::none;

    // Throws Error if there is no such compiler, or a response file is bad.
    static Call from(const Request& request, Settings settings);

    Process process(const Words& arguments) const;
    // As a user would type it, for plain tools.
    Words typed(const CommandLine& version) const;
    // Also for a host compiler's call; "" if there is none.
    std::string nvcc() const;
};

} // namespace cudacc
