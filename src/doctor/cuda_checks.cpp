#include "doctor/cuda_checks.h"

#include "binary/fatbin.h"
#include "doctor/diagnosis.h"
#include "link/library_search.h"
#include "loader/gpu_driver.h"
#include "tables/libraries.h"
#include "tables/machine.h"
#include "tables/packages.h"
#include "toolchain/toolkit.h"
#include "util/files.h"

namespace cudacc {
namespace {

// The loader needs no sections, so damage there must not spoil the verdict on loading.
std::string_view section_or_nothing(const Binary& file, std::string_view name) {
    try {
        return section_of(file.contents.bytes, name);
    } catch (const Error&) {
        return {};
    }
}

// A copy of the stub outside stubs/ exports the driver's hundreds of symbols, and imports only weak ones.
bool is_stub(const Binary& driver) {
    size_t exports = 0;
    driver.image->for_each_export([&](const Symbol& /*symbol*/) { exports++; });
    return is_stub_folder(folder_of(real_path(driver.path))) ||
           (exports > 100 && std::ranges::all_of(driver.imports(), &Import::weak));
}

// NVIDIA's own libraries choose their code at run time, and have a private runtime.
bool is_known_library(const Binary& file) {
    const std::string name = library_name_of(file.path);
    return family_of_library(name) || package_of_library(name);
}

void check_runtimes(const Loading& loading, Findings& findings) {
    Strings shared;
    Strings built_in;
    for (const Binary* file : loading.files) {
        if (major_of_runtime(file->soname()) != 0)
            shared.push_back(file->soname());
        if (!is_known_library(*file) && !section_or_nothing(*file, ".nvFatBinSegment").empty() &&
            !is_in("__cudaRegisterFatBinary", file->imports(), &Import::name))
            built_in.push_back(fmt::format("the one built into {}", file_name(file->path)));
    }
    Strings all = shared;
    append(all, built_in);
    if (all.size() > 1) {
        Finding finding{Verdict::note,
                        Topic::two_runtimes,
                        fmt::format("the process holds more than one CUDA runtime: {}", some_of(all)),
                        {"each has its own error state and kernels; build every part with one toolkit and "
                         "-cudart shared"}};
        if (shared.size() > 1)
            finding.verdict = Verdict::fault;
        findings.push_back(finding);
    }
    for (const std::string& soname : shared)
        if (const auto fault = driver_too_old_for(major_of_runtime(soname)))
            findings.push_back(*fault);
}

// Code from one major version of CUDA links with the runtime of another, since most symbols are the same.
// But structs such as cudaDeviceProp differ.
void check_release(const Binary& file, Findings& findings) {
    const std::string* runtime = find_first(file.image->needed, major_of_runtime);
    const std::vector<CudaVersion> makers = file.makers();
    const std::string releases = some_of(mapped(makers, &CudaVersion::text));
    if (runtime && !makers.empty() && !is_in(major_of_runtime(*runtime), makers, &CudaVersion::generation))
        findings.push_back({Verdict::fault,
                            Topic::toolkit_mismatch,
                            fmt::format("{} was compiled with CUDA {}, and loads {}", file_name(file.path),
                                        releases, *runtime),
                            {"link it again with the libraries of the toolkit that compiled it"}});
    else if (makers.size() > 1)
        findings.push_back({Verdict::note,
                            Topic::toolkit_mismatch,
                            fmt::format("{} has code from CUDA {}, and no single runtime fits them all",
                                        file_name(file.path), releases),
                            {"compile every part with one toolkit"}});
}

bool has_machine_code(const Fatbin& fatbin, const Gpu& gpu) {
    return std::ranges::any_of(fatbin.codes, [&](const GpuCode& code) {
        return code.form == GpuCode::machine && code.runs_on(gpu.architecture);
    });
}

// Machine code runs under any driver of its major version. PTX needs a driver that is as new as it is.
void check_ptx(const Binary& file, const std::vector<Fatbin>& fatbins, const Gpu& gpu, Findings& findings) {
    const auto driver = CudaVersion::from_number(GpuDriver::of_this_machine().cuda_version);
    const Fatbin* too_new = find_first(fatbins, [&](const Fatbin& fatbin) {
        return fatbin.ptx_release > driver && fatbin.runs_on(gpu.architecture) &&
               !has_machine_code(fatbin, gpu);
    });
    if (driver && too_new)
        findings.push_back(
            {Verdict::fault,
             Topic::ptx_too_new,
             fmt::format(
                 "{} needs its PTX on the {} (sm_{}), and that is from CUDA {}, newer than the driver's {}",
                 file_name(file.path), gpu.name, gpu.architecture, too_new->ptx_release.text(),
                 driver.text()),
             {fmt::format(
                 "build it again with -arch=sm_{}, which needs no PTX, or install a driver for CUDA {}",
                 gpu.architecture, too_new->ptx_release.text())}});
}

void check_device_code(const Binary& file, const Gpu& gpu, Findings& findings) {
    const std::string_view section = section_or_nothing(file, k_linked_device_section);
    // A library that was built for this GPU may hold other kernels, which it never launches there.
    const auto is_ready = [&](const Fatbin& fatbin) { return has_machine_code(fatbin, gpu); };
    if (std::ranges::any_of(read_fatbins(section, k_sample_of_fatbins), is_ready))
        return;
    const std::vector<Fatbin> linked = read_fatbins(section);
    if (linked.empty() || std::ranges::any_of(linked, is_ready))
        return;
    check_ptx(file, linked, gpu, findings);
    // The driver can also link the PTX of relocatable code by itself.
    const std::vector<Fatbin> parts = read_fatbins(section_or_nothing(file, k_relocatable_device_section));
    std::vector<GpuCode> codes;
    for (const Fatbin& fatbin : linked)
        append(codes, fatbin.codes);
    const auto runs = [&](const Fatbin& fatbin) { return fatbin.runs_on(gpu.architecture); };
    if (std::ranges::any_of(linked, runs) || (!parts.empty() && std::ranges::all_of(parts, runs)))
        return;
    findings.push_back({Verdict::fault,
                        Topic::no_code_for_gpu,
                        fmt::format("{} has code for {}, and none that runs on the {} (sm_{})",
                                    file_name(file.path), describe(codes), gpu.name, gpu.architecture),
                        {fmt::format("build it again with -arch=sm_{}", gpu.architecture)}});
}

Findings check_file(const Binary& file) {
    Findings findings;
    if (is_known_library(file) || section_or_nothing(file, k_linked_device_section).empty())
        return findings;
    check_release(file, findings);
    std::vector<int> seen;
    for (const Gpu& gpu : GpuDriver::of_this_machine().gpus) {
        if (!is_in(gpu.architecture, seen))
            check_device_code(file, gpu, findings);
        seen.push_back(gpu.architecture);
    }
    return findings;
}

} // namespace

Finding stub_as_driver(const std::string& path) {
    return {
        Verdict::fault,
        Topic::stub_driver,
        fmt::format("libcuda.so.1 is the toolkit's stub, whose every call fails: {}", path),
        {fmt::format("take {} out of LD_LIBRARY_PATH, ld.so.conf and run paths; the stub is for linking only",
                     folder_of(path))}};
}

std::optional<Finding> driver_too_old_for(int cuda_major) {
    const GpuDriver& driver = GpuDriver::of_this_machine();
    const int driver_major = CudaVersion::from_number(driver.cuda_version).generation;
    if (driver.is_stub || driver.cuda_version == 0 || driver_major >= cuda_major)
        return std::nullopt;
    const auto& oldest = machine_tables().oldest_driver;
    std::string wanted = "a newer driver";
    if (oldest.contains(cuda_major))
        wanted = fmt::format("driver {} or later", oldest.at(cuda_major));
    return Finding{Verdict::fault,
                   Topic::driver_too_old,
                   fmt::format("the driver is too old for CUDA {}: it runs up to CUDA {}", cuda_major,
                               driver.cuda_version_text()),
                   {fmt::format("install {}, or build with CUDA {}", wanted, driver_major)}};
}

Findings check_cuda(const Loading& loading, CheckedFiles& checked) {
    Findings findings;
    for (const Binary* file : loading.files) {
        if (file != loading.files[0] && file->soname() == "libcuda.so.1" && is_stub(*file))
            findings.push_back(stub_as_driver(file->path));
        if (!checked.contains(file))
            checked.emplace(file, check_file(*file));
        append(findings, checked.at(file));
    }
    check_runtimes(loading, findings);
    return findings;
}

} // namespace cudacc
