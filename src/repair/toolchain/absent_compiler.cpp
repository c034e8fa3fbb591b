#include "repair/toolchain/absent_compiler.h"

#include "preload/contract.h"
#include "source/project_tree.h"
#include "tables/machine.h"
#include "toolchain/nvcc_profile.h"
#include "toolchain/programs.h"
#include "toolchain/toolkit.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// x86_64-linux-gnu-g++-7 is no cross compiler on such a machine.
std::string without_own_target(const std::string& named) {
    return Regex(fmt::format("{}-((pc|unknown|redhat)-)?linux-(gnu-)?", own_processor()))
        .without_matches(named);
}

bool is_compiler_of_project(const std::string& named, System& system) {
    if (!named.starts_with('/'))
        return contains(named, "/");
    return may_be_project_folder(common_folder(folder_of(named), system.working_folder()), system);
}

// Without a version, only the folder tells /opt/gcc/bin/gcc from a board's /opt/rpi/bin/gcc.
bool looks_like_host_compiler(const std::string& named) {
    static const Regex usual("^((/usr(/local)?)?/bin/)?[^/]*$|[0-9]$|nvcc$|mpi|mvapich|"
                             "(gcc|gnu|llvm|clang|toolset|cuda|conda).*/");
    return usual.search(lower_case(named)).has_value();
}

} // namespace

bool may_be_for_other_target(const std::string& named) {
    static const Regex target(join(machine_tables().signs_of_cross_compiler, "|"));
    return target.search(lower_case(without_own_target(named))).has_value();
}

std::string successor_of_compiler(const std::string& named, const Settings& settings, System& system) {
    if (!is_wrapped_by_name(named.c_str()) || may_be_for_other_target(named) ||
        !looks_like_host_compiler(named) || is_compiler_of_project(named, system))
        return "";
    if (is_nvcc(named))
        return find_nvcc(settings.nvcc);
    static const Regex version("-?[0-9][0-9.]*$");
    const std::string name = without_own_target(file_name(named));
    // Their digits name a Fortran standard, not a version.
    if (is_one_of(name, "mpif77", "mpif90"))
        return find_real_program(name);
    return find_real_program(version.without_matches(name));
}

} // namespace cudacc
