#include "cli/doctor_report.h"
#include "loader/cuda_traps.h"
#include "loader/gpu_driver.h"
#include "toolchain/host_compiler.h"
#include "util/files.h"

namespace cudacc {
namespace {

using Problems = std::vector<Problem>;

void check_toolkits(const Toolkit& chosen, Problems& problems) {
    Words nvccs = installed_nvccs();
    if (!chosen.nvcc.empty() && !is_among(chosen.nvcc, nvccs))
        nvccs.insert(nvccs.begin(), chosen.nvcc);
    for (const std::string& nvcc : nvccs)
        problems.push_back(note("toolkit", cat("CUDA ", Toolkit{nvcc}.version(), ": ", nvcc,
                                               same_file(nvcc, chosen.nvcc) ? " (in use)" : "")));
    if (chosen.nvcc.empty())
        problems.push_back(
            {"no-toolkit", "there is no nvcc", {"install the CUDA toolkit, or set CUDA_HOME"}});
    else if (chosen.library_folders.empty())
        problems.push_back(
            {"incomplete-toolkit", cat(chosen.nvcc, " has no runtime library and headers beside it")});
    if (const std::string home = variable("CUDA_HOME");
        !home.empty() && !chosen.nvcc.empty() && !same_file(home + "/bin/nvcc", chosen.nvcc))
        problems.push_back(
            note("two-toolkits",
                 cat("CUDA_HOME is ", home, ", which is not the toolkit in use: a build may mix the two")));
}

void check_host_compilers(const Toolkit& toolkit, const Settings& settings, Problems& problems) {
    const std::vector<HostCompiler> compilers = survey_host_compilers(toolkit);
    const std::string choice = preferred_host_compiler(settings.host_compiler);
    const std::string usual = compilers.empty() ? "" : host_compiler_for(Language::cxx, choice);
    for (const auto& [path, version, accepted] : compilers) {
        const bool is_usual = same_file(path, usual);
        problems.push_back({"host-compiler",
                            cat(path, " ", version, is_usual ? " (in use)" : "",
                                accepted ? ": nvcc accepts it" : ": nvcc rejects it"),
                            {},
                            is_usual && !accepted});
    }
    if (std::ranges::none_of(compilers, &HostCompiler::accepted))
        problems.push_back({"no-host-compiler",
                            "nvcc accepts no installed C++ compiler",
                            {"install a g++ that this toolkit supports"}});
}

void check_driver(const Toolkit& toolkit, Problems& problems) {
    const GpuDriver& driver = GpuDriver::of_this_machine();
    if (driver.path.empty())
        return problems.push_back(
            note("no-driver", "no NVIDIA driver: programs build here, but their kernels cannot run"));
    if (driver.is_stub)
        return problems.push_back(problem_of(stub_as_driver(driver.path)));
    problems.push_back(
        note("driver", cat("driver for CUDA ", driver.cuda_version_text(), ": ", real_path(driver.path))));
    if (const auto trap = driver_too_old_for(leading_number(toolkit.version())))
        problems.push_back(problem_of(*trap));
    if (driver.gpus.empty())
        problems.push_back({"no-gpu",
                            cat("the driver finds no GPU: cuInit returned ", driver.start_error),
                            {"check nvidia-smi and CUDA_VISIBLE_DEVICES"}});
    const std::vector<int> supported = toolkit.architectures();
    for (const auto& [name, architecture] : driver.gpus) {
        problems.push_back(note("gpu", cat(name, " (sm_", architecture, ")")));
        if (!supported.empty() && architecture < supported.front())
            problems.push_back({"gpu-too-old",
                                cat("this toolkit makes no code for sm_", architecture),
                                {"use an older toolkit"}});
    }
}

} // namespace

Status doctor_toolchain(Format format, const Settings& settings) {
    const Toolkit toolkit = Toolkit::around(find_nvcc(settings.nvcc));
    Problems problems;
    check_toolkits(toolkit, problems);
    if (!toolkit.include_folder.empty())
        check_host_compilers(toolkit, settings, problems);
    check_driver(toolkit, problems);
    return print_examinations({{"toolchain", health_of(problems), problems}}, format);
}

} // namespace cudacc
