// `cudacc doctor` without arguments: whether this machine's toolkit, torch, host compilers and driver work
// together.
#include "doctor/cuda_checks.h"
#include "doctor/doctor.h"
#include "doctor/trial_build.h"
#include "loader/gpu_driver.h"
#include "loader/target_gpus.h"
#include "repair/toolchain/old_toolkit.h"
#include "repair/toolchain/torch_toolkit.h"
#include "toolchain/compiler_parts.h"
#include "toolchain/host_compiler.h"
#include "toolchain/site_packages.h"
#include "util/files.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

void list_toolkits(const Toolkit& chosen, Findings& findings) {
    Strings nvccs = installed_nvccs();
    if (!chosen.nvcc.empty() && !is_among(chosen.nvcc, nvccs))
        nvccs.insert(nvccs.begin(), chosen.nvcc);
    for (const std::string& nvcc : nvccs) {
        Finding finding{Verdict::note, Topic::toolkit,
                        fmt::format("CUDA {}: {}", Toolkit{nvcc}.version(), nvcc)};
        if (same_file(nvcc, chosen.nvcc))
            finding.headline += " (in use)";
        findings.push_back(finding);
    }
}

std::string how_to_get_nvcc(const Toolkit& toolkit) {
    // Libraries without an nvcc come from wheels.
    if (toolkit.is_installed())
        return "the wheels of CUDA 12 have none: install cuda-nvcc from conda-forge, or the wheel "
               "cuda-toolkit[nvcc] of CUDA 13";
    return "install the CUDA toolkit, or set CUDA_HOME";
}

void check_toolkit(const Toolkit& chosen, Findings& findings) {
    if (chosen.nvcc.empty()) {
        findings.push_back(
            {Verdict::fault, Topic::no_toolkit, "there is no nvcc", {how_to_get_nvcc(chosen)}});
        return;
    }
    if (chosen.library_folders.empty())
        findings.push_back({Verdict::fault, Topic::incomplete_toolkit,
                            fmt::format("{} has no runtime library and headers beside it", chosen.nvcc)});
    const std::string home = variable("CUDA_HOME");
    if (!home.empty() && !same_file(home + "/bin/nvcc", chosen.nvcc))
        findings.push_back(Finding{
            Verdict::note, Topic::two_toolkits,
            fmt::format("CUDA_HOME is {}, which is not the toolkit in use: a build may mix the two", home)});
    if (const std::optional<MixedParts> mixed = mixed_parts_of(chosen))
        findings.push_back({Verdict::fault, Topic::mixed_toolkit, mixed->description, {mixed->remedy}});
}

// torch.utils.cpp_extension looks in these places, in this order. It does not know wheels.
std::string nvcc_that_torch_takes() {
    for (const char* name : {"CUDA_HOME", "CUDA_PATH"})
        if (const std::string home = variable(name); !home.empty())
            return home + "/bin/nvcc";
    if (std::string on_path = find_program("nvcc"); !on_path.empty())
        return on_path;
    return "/usr/local/cuda/bin/nvcc";
}

void check_torch(const Toolkit& chosen, Findings& findings) {
    const Strings sites = active_site_folders();
    const std::string* site =
        find_first(sites, [](const std::string& folder) { return torch_in(folder).has_value(); });
    if (!site || chosen.nvcc.empty())
        return;
    const std::string nvcc = nvcc_that_torch_takes();
    if (!is_program(nvcc)) {
        findings.push_back({Verdict::note,
                            Topic::torch_toolkit,
                            "torch finds no nvcc to build extensions with",
                            {"set CUDA_HOME=" + shell_word(chosen.root())}});
    } else if (const std::optional<Finding> rejection = judge_toolkit_for_torch(*site, Toolkit{nvcc})) {
        findings.push_back(*rejection);
        findings.back().verdict = Verdict::fault;
    }
}

Finding describe_host_compiler(const HostCompiler& compiler, const std::string& usual) {
    const bool is_in_use = same_file(compiler.path, usual);
    Finding finding{Verdict::note, Topic::host_compiler,
                    fmt::format("{} {}", compiler.path, compiler.version)};
    if (is_in_use)
        finding.headline += " (in use)";
    if (compiler.accepted)
        finding.headline += ": nvcc accepts it";
    else
        finding.headline += ": nvcc rejects it";
    if (is_in_use && !compiler.accepted)
        finding.verdict = Verdict::fault;
    return finding;
}

void check_host_compilers(const Toolkit& toolkit, const Settings& settings, Findings& findings) {
    std::string choice = host_compiler_in({Dialect::nvcc});
    if (choice.empty())
        choice = usual_host_compiler(settings.host_compiler);
    std::string usual;
    try {
        usual = host_compiler_for(Language::cxx, choice);
    } catch (const Error& error) {
        findings.push_back({Verdict::fault, Topic::host_compiler, error.what()});
    }
    const std::vector<HostCompiler> compilers = survey_host_compilers(toolkit, usual);
    for (const HostCompiler& compiler : compilers)
        findings.push_back(describe_host_compiler(compiler, usual));
    if (std::ranges::none_of(compilers, &HostCompiler::accepted))
        findings.push_back({Verdict::fault,
                            Topic::no_host_compiler,
                            "nvcc accepts no installed C++ compiler",
                            {"install a g++ that this toolkit supports"}});
}

void check_driver(const Toolkit& toolkit, Findings& findings) {
    const GpuDriver& driver = GpuDriver::of_this_machine();
    if (driver.path.empty()) {
        findings.push_back(Finding{Verdict::note, Topic::no_driver,
                                   "no NVIDIA driver: programs build here, but their kernels cannot run"});
        return;
    }
    if (driver.is_stub) {
        findings.push_back(stub_as_driver(driver.path));
        return;
    }
    findings.push_back(
        Finding{Verdict::note, Topic::driver,
                fmt::format("driver for CUDA {}: {}", driver.cuda_version_text(), real_path(driver.path))});
    if (const auto fault = driver_too_old_for(leading_number(toolkit.version())))
        findings.push_back(*fault);
    if (driver.gpus.empty())
        findings.push_back({Verdict::fault,
                            Topic::no_gpu,
                            fmt::format("the driver finds no GPU: cuInit returned {}", driver.start_error),
                            {"check nvidia-smi and CUDA_VISIBLE_DEVICES"}});
    const std::vector<int> supported = toolkit.architectures();
    for (const auto& [name, architecture] : driver.gpus) {
        findings.push_back(Finding{Verdict::note, Topic::gpu, fmt::format("{} (sm_{})", name, architecture)});
        if (!supported.empty() && architecture < supported.front())
            findings.push_back({Verdict::fault,
                                Topic::gpu_too_old,
                                fmt::format("this toolkit makes no code for sm_{}", architecture),
                                {"use an older toolkit"}});
    }
}

void check_newer_gpus(const Toolkit& toolkit, const Settings& settings, Findings& findings) {
    for (const int gpu : target_gpus(settings)) {
        if (const std::optional<Finding> too_old = explain_newer_gpu({gpu}, toolkit.nvcc, System::real())) {
            findings.push_back(*too_old);
            findings.back().verdict = Verdict::fault;
        }
    }
}

// Leaves out the faults that the other checks have found.
void check_trial_build(const Toolkit& toolkit, const Settings& settings, Findings& findings) {
    for (const Finding& finding : faults_of_trial_build(toolkit, settings))
        if (!is_in(finding.headline, findings, &Finding::headline))
            findings.push_back(finding);
}

} // namespace

Examination examine_toolchain(const Settings& settings) {
    const Toolkit toolkit = Toolkit::around(find_nvcc(settings.nvcc));
    Findings findings;
    list_toolkits(toolkit, findings);
    check_toolkit(toolkit, findings);
    check_torch(toolkit, findings);
    if (!toolkit.include_folder.empty())
        check_host_compilers(toolkit, settings, findings);
    if (!toolkit.nvcc.empty()) {
        check_trial_build(toolkit, settings, findings);
        check_newer_gpus(toolkit, settings, findings);
    }
    check_driver(toolkit, findings);
    return {"toolchain", health_of(findings), findings};
}

} // namespace cudacc
