// nvcc hands host code and the link to a C++ compiler, and accepts only some versions of it. Several options
// and variables can name that compiler. These functions settle which one is meant, and list the others.
#pragma once

#include "command/command_line.h"
#include "toolchain/toolkit.h"

namespace cudacc {

// The -ccbin that nvcc will see: the command's, or that of NVCC_PREPEND_FLAGS or NVCC_APPEND_FLAGS.
std::string host_compiler_in(const CommandLine& command);

// The setting, NVCC_CCBIN, then CUDAHOSTCXX, unless that is cudacc. "" if the user chose none.
std::string preferred_host_compiler(const std::string& setting);

// The compiler that the build would run without cudacc, where CXX now names cudacc: the setting, the -ccbin
// of nvcc's variables, the preferred one, then that of the active conda environment. "" for the default.
std::string usual_host_compiler(const std::string& setting);

enum class Language { c, cxx };

// The program for a language, from a choice as -ccbin takes it: a folder, either language's
// compiler, or "" for the default. Throws Error if there is none.
std::string host_compiler_for(Language language, const std::string& choice);

struct HostCompiler {
    std::string path;
    std::string version;
    bool accepted = false;
};

// The C++ compilers on this machine, each tried on the toolkit's own check: gcc first, newest first.
// `also` is one to include, whatever its name and place.
std::vector<HostCompiler> survey_host_compilers(const Toolkit& toolkit, const std::string& also = "",
                                                System& system = System::real());

} // namespace cudacc
