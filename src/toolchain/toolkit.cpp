#include "toolchain/toolkit.h"

#include "toolchain/nvcc_profile.h"
#include "toolchain/programs.h"
#include "toolchain/site_packages.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/process.h"

namespace cudacc {
namespace {

CudaVersion release_of_headers(const std::string& folder) {
    constexpr std::string_view definition = "#define CUDART_VERSION";
    const Contents header = System::real().read_or_empty(folder + "/cuda_runtime_api.h");
    const size_t at = header.bytes.find(definition);
    if (at == std::string_view::npos)
        return {};
    return CudaVersion::from_number(leading_number(trim(header.bytes.substr(at + definition.size(), 16))));
}

void add_folder(Strings& folders, const std::string& folder) {
    if (is_folder(folder) && !is_among(folder, folders))
        folders.push_back(tidy_path(folder));
}

// Prefers the path that people know, such as /usr/local/cuda/lib64, where it leads to the same folder.
std::string familiar_path(const std::string& folder, const std::string& usual) {
    if (same_file(usual, folder))
        return usual;
    return folder;
}

bool has_runtime_header(const std::string& folder) {
    return is_file(folder + "/cuda_runtime.h");
}

// In NVIDIA's layout, conda's, Debian's or a wheel's.
void find_runtime_under(const std::string& root, Toolkit& toolkit) {
    Strings bases = mapped(target_folders(), [&](const std::string& target) { return root + "/" + target; });
    bases.push_back(root);
    const std::string* base =
        find_first(bases, [](const std::string& folder) { return has_runtime_header(folder + "/include"); });
    if (!base)
        return;
    toolkit.include_folder = tidy_path(familiar_path(*base + "/include", root + "/include"));
    for (const std::string& folder :
         Strings{"/lib64", "/lib", fmt::format("/lib/{}-linux-gnu", own_processor())})
        if (exists(fmt::format("{}{}/libcudart.so", *base, folder)) ||
            exists(fmt::format("{}{}/libcudart_static.a", *base, folder)))
            add_folder(toolkit.library_folders, familiar_path(*base + folder, root + "/lib64"));
}

Toolkit under_root(const std::string& nvcc, const std::string& root) {
    Toolkit toolkit{nvcc};
    find_runtime_under(root, toolkit);
    const ToolkitFolders named = folders_named_by_toolkit(root, System::real());
    const std::string* named_runtime = find_first(named.headers, has_runtime_header);
    if (toolkit.include_folder.empty() && named_runtime)
        toolkit.include_folder = *named_runtime;
    if (toolkit.include_folder.empty())
        return toolkit;

    toolkit.release = release_of_headers(toolkit.include_folder);
    for (const std::string& folder : filtered(named.libraries, std::not_fn(is_stub_folder)))
        add_folder(toolkit.library_folders, folder);
    for (const char* folder : {"/extras/CUPTI/lib64", "/nvvm/lib64"})
        add_folder(toolkit.library_folders, root + folder);
    for (const std::string& folder : toolkit.library_folders)
        add_folder(toolkit.stub_folders, folder + "/stubs");
    return toolkit;
}

// The wheels of CUDA 12 have no nvcc, and those of CUDA 13 may be there without it.
Toolkit of_wheels(const std::string& site, int cuda_major) {
    Toolkit toolkit{.release = {cuda_major}};
    toolkit.add_wheels(site);
    for (const std::string& folder : toolkit.wheel_include_folders)
        toolkit.release = std::max(toolkit.release, release_of_headers(folder));
    return toolkit;
}

Toolkit with_active_wheels(Toolkit toolkit) {
    if (toolkit.is_wheel()) {
        toolkit.add_wheels(site_folder_around(toolkit.nvcc));
        return toolkit;
    }
    for (const std::string& site : active_site_folders())
        toolkit.add_wheels(site);
    return toolkit;
}

std::vector<Toolkit> toolkits_of_active_wheels() {
    std::vector<Toolkit> toolkits;
    for (const std::string& site : active_site_folders())
        for (const int cuda_major : nvidia_wheel_versions(site))
            toolkits.push_back(of_wheels(site, cuda_major));
    return toolkits;
}

std::string ask(System& system, const std::string& nvcc, Strings arguments) {
    if (nvcc.empty())
        return "";
    arguments.insert(arguments.begin(), nvcc);
    const Captured answer = system.capture({arguments, environment_for(nvcc)});
    return answer.out + answer.err;
}

} // namespace

Toolkit Toolkit::around(const std::string& nvcc) {
    if (nvcc.empty()) {
        const std::vector<Toolkit> wheels = toolkits_of_active_wheels();
        if (wheels.size() != 1)
            return {};
        return wheels[0];
    }
    const std::string program = find_program(nvcc);
    for (const std::string& path :
         {tidy_path(nvcc_beside_profile(program, System::real())), real_path(program)}) {
        const Toolkit toolkit = under_root(nvcc, folder_of(folder_of(path)));
        if (toolkit.is_installed())
            return with_active_wheels(toolkit);
    }
    // It is a wrapper that lies outside its toolkit. Its dry run names the root as TOP.
    const auto top =
        Regex("#\\$ TOP=([^\n]*)").search(ask(System::real(), nvcc, {"--dryrun", "-c", "query.cu"}));
    if (!top)
        return Toolkit{nvcc};
    return with_active_wheels(under_root(nvcc, tidy_path((*top)[1])));
}

Toolkit Toolkit::with_headers(const std::string& folder) {
    const CudaVersion release = release_of_headers(folder);
    if (!release)
        return {};
    // A folder such as /usr/local/include may hold only links into the toolkit.
    std::string root = folder_of(folder_of(real_path(folder + "/cuda_runtime_api.h")));
    // The headers may lie in ROOT/targets/x86_64-linux/include.
    if (file_name(folder_of(root)) == "targets")
        root = folder_of(folder_of(root));
    std::string nvcc = root + "/bin/nvcc";
    if (!is_program(nvcc) || is_cudacc(nvcc))
        nvcc.clear();
    const std::string site = site_folder_around(root);
    if (nvcc.empty() && !site.empty())
        return of_wheels(site, release.generation);
    Toolkit toolkit = under_root(nvcc, root);
    toolkit.release = release;
    return with_active_wheels(toolkit);
}

Toolkit Toolkit::for_release(CudaVersion wanted) {
    std::vector<Toolkit> toolkits = mapped(installed_nvccs(), around);
    append(toolkits, toolkits_of_active_wheels());
    std::erase_if(toolkits, [&](const Toolkit& toolkit) {
        return toolkit.release.generation != wanted.generation || !toolkit.is_installed();
    });
    const auto distance = [&](const Toolkit& toolkit) {
        return std::pair(toolkit.release < wanted, std::abs(toolkit.release.update - wanted.update));
    };
    if (toolkits.empty())
        return Toolkit{.release = wanted};
    return std::ranges::min(toolkits, {}, distance);
}

bool Toolkit::is_wheel() const {
    return matches("*-packages/nvidia/cu+([0-9])/bin/nvcc", nvcc);
}

std::string Toolkit::root() const {
    if (nvcc.empty())
        return "";
    return folder_of(folder_of(tidy_path(nvcc)));
}

void Toolkit::add_wheels(const std::string& site) {
    for (const std::string& folder : nvidia_wheel_folders(site, release.generation)) {
        add_folder(library_folders, folder + "/lib");
        if (!same_file(folder + "/include", include_folder))
            add_folder(wheel_include_folders, folder + "/include");
    }
}

bool Toolkit::is_foreign(const std::string& folder) const {
    if (!release)
        return false;
    const int other = runtime_version_in(folder);
    return other != 0 && other != release.generation;
}

std::string Toolkit::ptxas() const {
    const std::string beside = in_folder(folder_of(real_path(nvcc)), "ptxas");
    return is_program(beside) ? beside : find_program("ptxas");
}

std::string Toolkit::version(System& system) const {
    const auto found = Regex(", V([0-9.]+)").search(ask(system, nvcc, {"--version"}));
    if (!found)
        return "";
    return (*found)[1];
}

std::vector<int> Toolkit::architectures(System& system) const {
    std::vector<int> numbers;
    for (const std::string& word : split_on_space(ask(system, nvcc, {"--list-gpu-code"})))
        if (word.starts_with("sm_"))
            add_once(numbers, leading_number(word.substr(3)));
    std::ranges::sort(numbers);
    return numbers;
}

bool is_stub_folder(const std::string& folder) {
    return file_name(real_path(folder)) == "stubs";
}

int runtime_version_in(const std::string& folder) {
    const std::vector<int> versions = runtime_versions_below(folder, ".");
    if (versions.size() != 1)
        return 0;
    return versions[0];
}

} // namespace cudacc
