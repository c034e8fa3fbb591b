// Asks ninja for the commands of a build folder that CMake or Meson has written.
#pragma once

#include "wrap/patch/check/build_graph.h"
#include "wrap/patch/check/project_copy.h"

namespace cudacc {

void add_commands_of_ninja(BuildGraph& graph, const ProjectCopy& copy, const std::string& ninja,
                           const std::string& folder);

// For the output of `ninja -t compdb`. Any bytes are accepted.
Strings read_compilation_database(const std::string& json);

} // namespace cudacc
