#include "toolchain/programs.h"

#include "preload/contract.h"
#include "settings/installation.h"
#include "util/error.h"
#include "util/files.h"
#include "util/process.h"

namespace cudacc {
namespace {

constexpr size_t k_longest_chain = 16;

Strings started_tools() {
    return split(variable(k_chain_variable), "\n");
}

} // namespace

bool is_nested_call() {
    return !variable(k_chain_variable).empty();
}

EnvironmentChanges environment_for(const std::string& tool) {
    Strings chain = started_tools();
    if (chain.size() >= k_longest_chain)
        throw Error(fmt::format("{} keeps calling cudacc, and never a real compiler", tool));
    if (contains(tool, "/"))
        chain.push_back(tool);
    else
        chain.push_back(find_program(tool));
    return {{k_chain_variable, join(chain, "\n")}};
}

EnvironmentChanges environment_for_extra_steps() {
    return {{"LC_ALL", "C"},
            {"LANGUAGE", {}},
            {"DEPENDENCIES_OUTPUT", {}},
            {"SUNPRO_DEPENDENCIES", {}},
            {"GCC_EXEC_PREFIX", {}},
            {"COMPILER_PATH", {}},
            {k_call_variable, {}}};
}

bool is_our_name(const std::string& path) {
    return is_one_of(file_name(path), "cudacc", "cudacc-c++", "cudacc-cc");
}

bool is_cudacc(const std::string& path) {
    return same_file(path, own_program()) || is_our_name(link_target(path));
}

std::string find_real_program(const std::string& name) {
    const Strings started = started_tools();
    std::string last;
    for (const std::string& program : places_for_program(name)) {
        if (!is_program(program) || is_cudacc(program))
            continue;
        if (!is_in(program, started))
            return program;
        // A compiler may rightly start itself, as gcc does for -flto.
        last = program;
    }
    return last;
}

std::string shortest_name(const std::string& path) {
    const bool is_on_path = !variable("PATH").empty() && find_program(file_name(path)) == path;
    if (is_on_path)
        return file_name(path);
    return path;
}

bool is_nvcc(const std::string& program) {
    return file_name(program).starts_with("nvcc");
}

bool is_clang(const std::string& program) {
    return contains(file_name(real_path(find_program(program))), "clang");
}

} // namespace cudacc
