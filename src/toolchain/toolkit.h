// Finding a CUDA toolkit, and the headers and libraries that belong to it. A machine may have several, from
// NVIDIA's installer, Debian, conda and pip, and a program must take everything from one major version.
#pragma once

#include "toolchain/cuda_version.h"
#include "util/system.h"

namespace cudacc {

// The setting, then PATH, CUDA_HOME and its kin, the active Python environment, and the usual folders.
// "" if there is none. Throws Error if the setting names no program.
std::string find_nvcc(const std::string& setting);

// Every nvcc in those places and in conda's other environments, each once.
Strings installed_nvccs();

// The files around an nvcc. Knows NVIDIA's layout, conda's, Debian's and that of the wheels, and runs
// nothing unless the nvcc is a wrapper that lies elsewhere. NVIDIA's wheels in the active Python
// environment complete it if they are of its major version; without an nvcc they are all that it has.
struct Toolkit {
    std::string nvcc;
    std::string include_folder;
    Strings library_folders;
    // Link-time stand-ins for the driver's libraries. No program may load them.
    Strings stub_folders;
    // That of its runtime's headers.
    CudaVersion release = {};
    // The include folders of the wheels that complete it.
    Strings wheel_include_folders = {};

    static Toolkit around(const std::string& nvcc);
    // The one whose runtime has its headers in this folder. It has no release if there is none.
    static Toolkit with_headers(const std::string& folder);
    // The installed one that best serves code of that release: of the same major version, and no older
    // if that can be. If there is none, only its release is set.
    static Toolkit for_release(CudaVersion wanted);

    bool is_installed() const { return !library_folders.empty(); }
    // nvcc itself came as a wheel.
    bool is_wheel() const;
    // What CUDA_HOME would be for it.
    std::string root() const;
    // Adds the wheels of that folder that are of its major version.
    void add_wheels(const std::string& site);
    // Whether a folder holds the runtime of another major version.
    bool is_foreign(const std::string& folder) const;

    // The one that nvcc runs: beside it, or else on PATH.
    std::string ptxas() const;

    // These ask nvcc.
    std::string version(System& system = System::real()) const;
    std::vector<int> architectures(System& system = System::real()) const;
};

bool is_stub_folder(const std::string& folder);
// The major version of the CUDA runtime in a folder; 0 if it holds none, or several.
int runtime_version_in(const std::string& folder);

} // namespace cudacc
