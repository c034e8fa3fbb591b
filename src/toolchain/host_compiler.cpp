#include "toolchain/host_compiler.h"

#include "tables/machine.h"
#include "toolchain/programs.h"
#include "util/error.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/process.h"

namespace cudacc {
namespace {

struct CompilerPair {
    std::string_view cxx;
    std::string_view c;
};

constexpr CompilerPair k_pairs[] = {
    {"clang++", "clang"}, {"nvc++", "nvc"}, {"g++", "gcc"}, {"icpx", "icx"}, {"c++", "cc"}};

// The same compiler for that language: /opt/bin/gcc-12 for /opt/bin/g++-12.
std::string sibling(Language language, const std::string& compiler) {
    const std::string name = file_name(compiler);
    const std::string folder = compiler.substr(0, compiler.size() - name.size());
    for (const auto& [cxx, c] : k_pairs) {
        const bool is_cxx = contains(name, cxx);
        if (!is_cxx && !contains(name, c))
            continue;
        if (is_cxx && language == Language::c)
            return folder + replace_all(name, cxx, c);
        if (!is_cxx && language == Language::cxx)
            return folder + replace_all(name, c, cxx);
        break;
    }
    return compiler;
}

// A choice that leads only to cudacc is skipped. One that names no program is kept, so that the error names
// it.
bool is_usable_choice(const std::string& choice) {
    return !choice.empty() && (find_program(choice).empty() || !find_real_program(choice).empty());
}

// conda's activation names its compiler in CXX, and also in GXX or CLANGXX. By now CXX may name cudacc.
std::string compiler_of_conda() {
    const std::string prefix = variable("CONDA_PREFIX");
    if (prefix.empty())
        return "";
    for (const char* name : {"GXX", "CLANGXX"}) {
        const std::string compiler = variable(name);
        if (compiler.empty())
            continue;
        std::string path = in_folder(prefix + "/bin", file_name(compiler));
        if (is_program(path))
            return path;
    }
    return "";
}

Strings installed_cxx_compilers(const Toolkit& toolkit) {
    Strings folders = folder_list(variable("PATH"));
    folders.push_back(folder_of(toolkit.nvcc));
    for (const std::string& wildcard : machine_tables().compiler_folders)
        append(folders, expand_wildcard(wildcard));
    Strings paths;
    for (const std::string& folder : folders) {
        for (const std::string& name : list_folder(folder)) {
            if (!matches_any(machine_tables().compiler_names, name))
                continue;
            const std::string path = in_folder(folder, name);
            if (is_program(path) && !is_cudacc(path) && !is_among(path, paths))
                paths.push_back(path);
        }
    }
    return paths;
}

// nvcc's check of a compiler's version is an #error in crt/host_config.h, so preprocessing that file asks it.
HostCompiler examine(const std::string& path, const Toolkit& toolkit, System& system) {
    const EnvironmentChanges environment = environment_for(path);
    const Strings check{path,         "-E",
                        "-P",         "-D__CUDACC__",
                        "-D__NVCC__", "-D__CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__",
                        "-xc++",      toolkit.include_folder + "/crt/host_config.h"};
    const std::string version = system.capture({{path, "-dumpfullversion", "-dumpversion"}, environment}).out;
    return {path, std::string(trim(version)), system.capture({check, environment}).status.ok()};
}

} // namespace

std::string host_compiler_in(const CommandLine& command) {
    const auto in_variable = [](const char* name) {
        return CommandLine::parse(Dialect::nvcc, split_on_space(variable(name))).value(Option::host_compiler);
    };
    for (const std::string& named : {in_variable("NVCC_APPEND_FLAGS"), command.value(Option::host_compiler),
                                     in_variable("NVCC_PREPEND_FLAGS")})
        if (!named.empty())
            return named;
    return "";
}

std::string preferred_host_compiler(const std::string& setting) {
    for (const std::string& choice : {setting, variable("NVCC_CCBIN"), variable("CUDAHOSTCXX")})
        if (is_usable_choice(choice))
            return choice;
    return "";
}

std::string usual_host_compiler(const std::string& setting) {
    for (const std::string& choice :
         {setting, host_compiler_in({Dialect::nvcc}), preferred_host_compiler("")})
        if (is_usable_choice(choice))
            return choice;
    return compiler_of_conda();
}

std::string host_compiler_for(Language language, const std::string& choice) {
    Strings names{choice};
    if (choice.empty())
        names = {"g++", "c++", "clang++"};
    else if (is_folder(choice))
        names = {in_folder(choice, "g++")};
    for (const std::string& name : names)
        if (std::string program = find_real_program(sibling(language, name)); !program.empty())
            return program;
    // A script may have no sibling, and serve both languages.
    if (std::string program = find_real_program(choice); !program.empty())
        return program;
    throw Error(fmt::format("cannot find the host compiler {}", sibling(language, names[0])));
}

std::vector<HostCompiler> survey_host_compilers(const Toolkit& toolkit, const std::string& also,
                                                System& system) {
    Strings paths = installed_cxx_compilers(toolkit);
    if (!also.empty() && !is_among(also, paths))
        paths.insert(paths.begin(), also);
    std::vector<HostCompiler> compilers =
        mapped(paths, [&](const std::string& path) { return examine(path, toolkit, system); });
    std::ranges::stable_sort(compilers, {}, [](const HostCompiler& compiler) {
        return std::pair(is_clang(compiler.path), -leading_number(compiler.version));
    });
    return compilers;
}

} // namespace cudacc
