#include "toolchain/compiler_parts.h"

#include "tables/packages.h"
#include "toolchain/site_packages.h"
#include "util/files.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

struct CompilerPart {
    std::string name;
    std::string version;
};

// conda-meta/cuda-nvvm-tools-12.9.86-h4bc722e_2.json
std::string conda_version(const std::string& prefix, const std::string& package) {
    const Strings records = expand_below(prefix + "/conda-meta", package + "-[0-9]*.json");
    if (records.empty())
        return "";
    return split(file_name(records[0]).substr(package.size()), "-")[0];
}

// One that is not beside nvcc is named by its path.
CompilerPart ptxas_of(const Toolkit& toolkit, System& system) {
    const std::string program = toolkit.ptxas();
    CompilerPart part{"ptxas", ""};
    if (folder_of(program) != folder_of(real_path(toolkit.nvcc)))
        part.name = program;
    if (const auto banner = Regex(", V([0-9.]+)").search(system.capture({{program, "--version"}}).out))
        part.version = banner->back();
    return part;
}

std::vector<CompilerPart> parts_of(const Toolkit& toolkit, System& system) {
    std::vector<CompilerPart> parts{{"nvcc", toolkit.version(system)}};
    if (toolkit.is_wheel())
        for (const std::string& wheel : package_tables().compiler_wheels)
            parts.push_back({wheel, installed_version(site_folder_around(toolkit.nvcc), wheel)});
    for (const std::string& package : package_tables().compiler_conda_packages)
        parts.push_back({package, conda_version(toolkit.root(), package)});
    parts.push_back(ptxas_of(toolkit, system));
    return filtered(parts, [](const CompilerPart& part) { return !part.version.empty(); });
}

} // namespace

std::string how_to_install_release(const Toolkit& toolkit, CudaVersion release) {
    if (toolkit.is_wheel()) {
        Strings pins;
        for (const std::string& wheel : package_tables().compiler_wheels)
            pins.push_back(fmt::format("'{}=={}.*'", wheel, release.text()));
        return "pip install " + join(pins);
    }
    if (is_folder(toolkit.root() + "/conda-meta"))
        return "conda install cuda-nvcc cuda-version=" + release.text();
    return fmt::format("install all of CUDA {} again", release.text());
}

std::optional<MixedParts> mixed_parts_of(const Toolkit& toolkit, System& system) {
    const std::vector<CompilerPart> parts = parts_of(toolkit, system);
    if (parts.empty())
        return std::nullopt;
    const CudaVersion release = CudaVersion::parse(parts[0].version);
    const auto is_of_release = [&](const CompilerPart& part) {
        return CudaVersion::parse(part.version) == release;
    };
    if (std::ranges::all_of(parts, is_of_release))
        return std::nullopt;
    const Strings versions =
        mapped(parts, [](const CompilerPart& part) { return part.name + " " + part.version; });
    return MixedParts{"the parts of this toolkit are of different releases: " + join(versions, ", "),
                      "to get one release: " + how_to_install_release(toolkit, release)};
}

} // namespace cudacc
