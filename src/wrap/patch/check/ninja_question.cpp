#include "wrap/patch/check/ninja_question.h"

#include <nlohmann/json.hpp>

namespace cudacc {

void add_commands_of_ninja(BuildGraph& graph, const ProjectCopy& copy, const std::string& ninja,
                           const std::string& folder) {
    const auto run_tool = [&](const char* tool) {
        return copy.run({.command = {ninja, "-t", tool}, .folder = folder}).out;
    };
    Strings lines = read_compilation_database(run_tool("compdb"));
    // Before 1.10, ninja only lists the default targets' commands.
    if (lines.empty())
        lines = split(run_tool("commands"), "\n");
    for (const std::string& line : lines)
        graph.add_line(line, {folder}, copy);
}

Strings read_compilation_database(const std::string& json) {
    Strings commands;
    for (const nlohmann::json& edge : nlohmann::json::parse(json, nullptr, false))
        if (edge.contains("command") && edge["command"].is_string())
            commands.push_back(edge["command"]);
    return commands;
}

} // namespace cudacc
