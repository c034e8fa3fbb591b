#include "wrap/cmake/errors.h"

#include "repair/toolchain/absent_compiler.h"
#include "tables/tools.h"
#include "util/files.h"
#include "util/pattern.h"
#include "wrap/cmake/compilers.h"
#include "wrap/cmake/cuda_errors.h"
#include "wrap/failures/missing_files.h"

namespace cudacc {
namespace {

// Each starts after the words "CMake Error", and ends before the next message.
Strings separate_errors(const std::string& errors) {
    const std::string marked =
        replace_all(replace_all(errors, "CMake Error", "\n!"), "CMake Warning", "\nCMake Warning");
    return filtered(split(marked, "\n"), [](const std::string& message) { return message.starts_with('!'); });
}

std::optional<Finding> explain_moved_cache(const std::string& error, const CMakeCache& /*cache*/) {
    static const Regex moved("The current CMakeCache.txt directory (.*)/CMakeCache.txt is different than the "
                             "directory (.*) where CMakeCache.txt was created");
    if (const std::optional<Strings> found = moved.search(error))
        return explain_foreign_folder((*found)[1], (*found)[2], System::real());
    return std::nullopt;
}

std::optional<Finding> explain_named_file(const std::string& error, const CMakeCache& cache) {
    static const Regex missing("^! at ([^:]*):[0-9]+ \\([a-z_A-Z]+\\): (Cannot find source file:|The source "
                               "directory|add_subdirectory given source|include could not find [a-z]+ file:) "
                               "\"?([^ \"]+)");
    const std::optional<Strings> found = missing.search(error);
    // A preset may name a build folder that the command does not show. Its cache is then unknown.
    if (!found || cache.source_folder().empty())
        return std::nullopt;
    // In an included file or a function, a relative path starts at the caller's folder.
    if (!(*found)[3].starts_with('/') && file_name((*found)[1]) != "CMakeLists.txt")
        return std::nullopt;
    const std::string folder = folder_of(in_folder(cache.source_folder(), (*found)[1]));
    return explain_missing_file(tidy_path(in_folder(folder, (*found)[3])), cache.source_folder(),
                                System::real());
}

std::optional<Finding> explain_old_cmake(const std::string& error, const CMakeCache& /*cache*/) {
    static const Regex too_old("CMake ([0-9.]+) or higher is required. You are running version ([0-9.]+)");
    const std::optional<Strings> found = too_old.search(error);
    if (!found)
        return std::nullopt;
    return Finding{Verdict::refusal,
                   Topic::missing_tool,
                   fmt::format("the project needs CMake {}, and this is {}", (*found)[1], (*found)[2]),
                   {fmt::format("install a later one, as with pip install 'cmake>={}'", (*found)[1])}};
}

std::optional<Finding> explain_absent_package(const std::string& error, const CMakeCache& /*cache*/) {
    static const Regex absent("(Could NOT find |Could not find a package configuration file provided by \")"
                              "([-A-Za-z0-9_]+)(\" | \\(missing)");
    const std::optional<Strings> found = absent.search(error);
    // If it is there, but lacks a part or is too old, installing it again would not help.
    if (!found || contains(error, "(found ") || contains(error, "requested version"))
        return std::nullopt;
    const auto package = tool_tables().cmake_packages.find((*found)[2]);
    if (package == tool_tables().cmake_packages.end() ||
        !expand_wildcard(fmt::format("/var/lib/dpkg/info/{}[.:]*list", package->second)).empty())
        return std::nullopt;
    return Finding{Verdict::refusal,
                   Topic::missing_tool,
                   fmt::format("the project needs {}, which CMake does not find", package->first),
                   {fmt::format("its package is {} on Debian and Ubuntu", package->second)}};
}

// What the command line has set is not replaced.
std::optional<Finding> explain_cached_compiler(const std::string& variable, const CMakeCache& cache,
                                               const Settings& settings) {
    const std::string named = cache.value(variable);
    if (!variable.ends_with("_COMPILER") || named.empty())
        return std::nullopt;
    std::string state = "is not installed";
    std::string installed;
    if (is_folder(named) && variable == "CMAKE_CUDA_COMPILER") {
        state = "is a folder";
        for (const char* name : {"bin/nvcc", "nvcc"})
            if (is_program(in_folder(named, name)))
                installed = in_folder(named, name);
    } else if (find_program(named).empty()) {
        installed = successor_of_compiler(named, settings, System::real());
    }
    if (installed.empty())
        return std::nullopt;
    return Finding{Verdict::refusal,
                   Topic::missing_tool,
                   fmt::format("{} names {}, which {}", variable, named, state),
                   {fmt::format("configure a new build folder with -D{}={}", variable, installed)}};
}

} // namespace

Findings explain_cmake_errors(const std::string& errors, const CMakeCache& cache, const Settings& settings) {
    Findings findings;
    for (const std::string& error : separate_errors(errors))
        for (const auto explain : {explain_moved_cache, explain_named_file, explain_old_cmake,
                                   explain_absent_package, explain_cuda_error})
            if (const std::optional<Finding> finding = explain(error, cache))
                findings.push_back(*finding);
    for (const std::string& variable : variables_blamed_in(errors))
        if (const std::optional<Finding> finding = explain_cached_compiler(variable, cache, settings))
            findings.push_back(*finding);
    return findings;
}

} // namespace cudacc
