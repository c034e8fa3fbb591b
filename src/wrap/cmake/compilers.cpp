#include "wrap/cmake/compilers.h"

#include "buildfile/cmake_file.h"
#include "repair/toolchain/absent_compiler.h"
#include "tables/builds.h"
#include "toolchain/programs.h"
#include "toolchain/toolkit.h"
#include "util/files.h"

namespace cudacc {
namespace {

// "" if the value is sound, or nothing can replace it.
std::string installed_for(const std::string& variable, const std::string& named, const Settings& settings) {
    if (variable.ends_with("_COMPILER")) {
        if (exists(named) || !find_program(named).empty())
            return "";
        return successor_of_compiler(named, settings, System::real());
    }
    if (!named.starts_with('/') || exists(named))
        return "";
    const std::string nvcc = successor_of_compiler(in_folder(named, "bin/nvcc"), settings, System::real());
    if (nvcc.empty())
        return "";
    return tidy_path(Toolkit::around(nvcc).root());
}

bool is_set_by_project(const TracedCommand& command, const CMakeCache& cache) {
    return command.name == "set" && command.arguments.size() >= 2 &&
           !contains(command.file, "/CMakeFiles/") &&
           !command.file.starts_with(cache.value("CMAKE_ROOT") + "/");
}

// Nothing unless the value is written out in that very command.
std::optional<ReplaceSpan> edit_of_setting(const AbsentSetting& setting) {
    const std::string& path = setting.command.file;
    const std::string text = read_file(path).value_or("");
    for (const CMakeCommand& command : read_cmake_commands(path, text)) {
        if (command.line != setting.command.line || command.text_at(1) != setting.named())
            continue;
        const Word& word = command.words[1];
        return ReplaceSpan{{path, setting.command.line, word.span},
                           word.written,
                           replace_all(word.written, setting.named(), setting.installed)};
    }
    return std::nullopt;
}

} // namespace

Strings variables_blamed_in(const std::string& errors) {
    Strings variables;
    for (const auto& [variable, messages] : build_tables().cmake_errors_by_variable)
        for (const std::string& message : messages)
            if (contains(errors, message))
                add_once(variables, variable);
    return variables;
}

std::vector<AbsentSetting> absent_settings(const CMakeTrace& trace, const Strings& blamed,
                                           const CMakeCache& cache, const Settings& settings) {
    // Only the last value of each has taken effect.
    std::map<std::string, TracedCommand> last;
    for (const TracedCommand& command : trace)
        if (is_set_by_project(command, cache))
            last[command.arguments[0]] = command;

    Strings variables = blamed;
    // nvcc's host compiler must stay the same as the one for C++.
    if (is_in("CMAKE_CXX_COMPILER", blamed))
        variables.emplace_back("CMAKE_CUDA_HOST_COMPILER");
    std::vector<AbsentSetting> found;
    for (const std::string& variable : variables) {
        const auto command = last.find(variable);
        if (command == last.end())
            continue;
        const std::string& named = command->second.arguments[1];
        const std::string installed = installed_for(variable, named, settings);
        if (installed.empty())
            continue;
        const bool is_toolkit = !variable.ends_with("_COMPILER") || is_nvcc(named);
        const Topic topic = is_toolkit ? Topic::nvcc_path : Topic::compiler_path;
        found.push_back({topic, command->second, installed});
    }
    return found;
}

Finding replacing_setting(const AbsentSetting& setting) {
    Finding repair{.verdict = Verdict::repair,
                   .topic = setting.topic,
                   .headline = fmt::format("replaced {} with {} in {}", setting.named(), setting.installed,
                                           setting.variable()),
                   .reasons = {"it is not installed"}};
    if (const std::optional<ReplaceSpan> edit = edit_of_setting(setting))
        repair.lasting = SourceEdits{*edit};
    else
        repair.lasting = Advice{fmt::format("set it to {} at {}:{}", setting.installed,
                                            relative_path(setting.command.file, "."), setting.command.line),
                                true};
    return repair;
}

std::string script_replacing(const std::vector<AbsentSetting>& settings) {
    std::string script = "# Written by cudacc wrap: this machine's tools, in place of those that it lacks.\n"
                         "include_guard(GLOBAL)\n";
    for (size_t i = 0; i < settings.size(); i++)
        script += fmt::format("\nfunction(cudacc_replace_{0} cudacc_variable cudacc_access cudacc_value)\n"
                              "  set(cudacc_absent [==[{2}]==])\n"
                              "  if(cudacc_value STREQUAL cudacc_absent)\n"
                              "    set({1} [==[{3}]==] PARENT_SCOPE)\n"
                              "  endif()\n"
                              "  get_property(cudacc_cached CACHE {1} PROPERTY VALUE)\n"
                              "  if(cudacc_cached STREQUAL cudacc_absent)\n"
                              "    set_property(CACHE {1} PROPERTY VALUE [==[{3}]==])\n"
                              "  endif()\n"
                              "endfunction()\n"
                              "variable_watch({1} cudacc_replace_{0})\n",
                              i, settings[i].variable(), settings[i].named(), settings[i].installed);
    return script;
}

} // namespace cudacc
