// The folders into which pip installs, read without running Python.
#pragma once

#include "util/text.h"

#include <optional>

namespace cudacc {

// Those of the environment that the shell has activated, or else of the python3 on PATH.
Strings active_site_folders();
// The site-packages or dist-packages folder above a path, or "".
std::string site_folder_around(const std::string& path);

// The existing paths that fit a wildcard below a folder, whose own name is no wildcard.
Strings expand_below(const std::string& folder, const std::string& wildcard);

// The version of an installed distribution, such as nvidia-nvvm; "" if it is not there.
std::string installed_version(const std::string& site, const std::string& distribution);

// The folders of NVIDIA's wheels for one major version of CUDA, each with its own include and lib:
// nvidia/cu13 for most of CUDA 13, and before that one for each wheel, as nvidia/curand.
Strings nvidia_wheel_folders(const std::string& site, int cuda_major);
// The major versions of the CUDA runtimes in the folders that fit the wildcard, newest first.
std::vector<int> runtime_versions_below(const std::string& folder, const std::string& wildcard);
// The major versions of CUDA whose runtime is there as a wheel, newest first.
std::vector<int> nvidia_wheel_versions(const std::string& site);

struct InstalledTorch {
    std::string version;
    std::string cuda; // "" in a build without CUDA
};
std::optional<InstalledTorch> torch_in(const std::string& site);

} // namespace cudacc
