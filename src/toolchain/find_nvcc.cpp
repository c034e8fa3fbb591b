// Where nvcc may lie: on PATH, below a variable such as CUDA_HOME, in a wheel, or in one of the usual
// folders.
#include "tables/machine.h"
#include "toolchain/nvcc_profile.h"
#include "toolchain/programs.h"
#include "toolchain/site_packages.h"
#include "toolchain/toolkit.h"
#include "util/error.h"
#include "util/files.h"

namespace cudacc {
namespace {

Strings nvccs_below(const Strings& roots) {
    Strings found;
    for (const std::string& root : roots) {
        const std::string nvcc = root + "/bin/nvcc";
        if (!root.empty() && is_program(nvcc) && !is_cudacc(nvcc))
            found.push_back(nvcc);
    }
    return found;
}

Strings nvccs_in_variables() {
    return nvccs_below(mapped(machine_tables().toolkit_variables,
                              [](const std::string& name) { return variable(name.c_str()); }));
}

Strings nvccs_in_wheels() {
    Strings roots;
    for (const std::string& site : active_site_folders())
        append(roots, expand_below(site, "nvidia/cu[0-9]*"));
    return nvccs_below(roots);
}

Strings nvccs_in_usual_folders() {
    Strings roots;
    for (const std::string& wildcard : machine_tables().toolkit_folders)
        append(roots, expand_wildcard(wildcard));
    return nvccs_below(roots);
}

constexpr Strings (*k_places_off_path[])() = {nvccs_in_variables, nvccs_in_wheels, nvccs_in_usual_folders};

// conda and mamba both list their environments in this file.
Strings nvccs_in_conda_environments() {
    return nvccs_below(split(read_file(variable("HOME") + "/.conda/environments.txt").value_or(""), "\n"));
}

std::string beside_profile(const std::string& nvcc) {
    return nvcc_beside_profile(nvcc, System::real());
}

} // namespace

std::string find_nvcc(const std::string& setting) {
    std::string named = setting;
    if (setting.empty())
        named = "nvcc";
    else if (is_folder(setting))
        named += "/bin/nvcc";
    const std::string nvcc = find_real_program(named);
    if (nvcc.empty() && !setting.empty())
        throw Error(fmt::format("the nvcc setting is '{}', which is no program other than cudacc", setting));
    if (!nvcc.empty())
        return beside_profile(nvcc);
    for (const auto place : k_places_off_path)
        if (const Strings others = place(); !others.empty())
            return beside_profile(others.front());
    return "";
}

Strings installed_nvccs() {
    Strings candidates = places_for_program("nvcc");
    for (const auto place : k_places_off_path)
        append(candidates, place());
    append(candidates, nvccs_in_conda_environments());
    Strings found;
    for (const std::string& nvcc : candidates)
        if (is_program(nvcc) && !is_cudacc(nvcc) && !is_among(nvcc, found))
            found.push_back(beside_profile(nvcc));
    return found;
}

} // namespace cudacc
