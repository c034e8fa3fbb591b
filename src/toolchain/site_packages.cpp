#include "toolchain/site_packages.h"

#include "util/files.h"
#include "util/pattern.h"
#include "util/process.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

// conda links lib/python3.1 to lib/python3.12.
Strings site_folders_below(const std::string& prefix) {
    Strings sites;
    for (const std::string& site : expand_below(prefix, "lib/python3*/*-packages"))
        add_once(sites, fmt::format("{}/lib/{}/{}", prefix, file_name(link_target(folder_of(site))),
                                    file_name(site)));
    return sites;
}

// /usr for /usr/bin/python3. "" if there is no python3 on PATH.
std::string prefix_of_python_on_path() {
    const std::string python = find_program("python3");
    if (python.empty())
        return "";
    return folder_of(folder_of(tidy_path(python)));
}

// The string that a line of Python gives to the name, as in `cuda: Optional[str] = '12.8'`. "" if there is
// none.
std::string assigned_string(const std::string& source, const std::string& name) {
    const auto found = Regex(fmt::format("\n{}(:[^=\n]*)? *= *['\"]([^'\"\n]*)", name)).search("\n" + source);
    if (!found)
        return "";
    return found->back();
}

} // namespace

Strings active_site_folders() {
    if (const std::string venv = variable("VIRTUAL_ENV"); !venv.empty())
        return site_folders_below(venv);
    const std::string prefix = prefix_of_python_on_path();
    if (!prefix.empty() && is_file(prefix + "/pyvenv.cfg"))
        return site_folders_below(prefix);
    Strings roots{variable("CONDA_PREFIX"), prefix};
    // pip installs into these two when it may not, or is told not to, touch the system's folder.
    if (prefix == "/usr")
        roots.emplace_back("/usr/local");
    roots.push_back(variable("HOME") + "/.local");
    std::erase(roots, "");
    Strings sites;
    for (const std::string& root : roots)
        for (const std::string& site : site_folders_below(root))
            add_once(sites, site);
    return sites;
}

std::string site_folder_around(const std::string& path) {
    const std::string whole = tidy_path(path) + "/";
    for (const std::string_view name : {"/site-packages/", "/dist-packages/"})
        if (const size_t at = whole.rfind(name); at != std::string::npos)
            return whole.substr(0, at + name.size() - 1);
    return "";
}

Strings expand_below(const std::string& folder, const std::string& wildcard) {
    return expand_wildcard(in_folder(with_backslashes(folder, "\\*?["), wildcard));
}

std::string installed_version(const std::string& site, const std::string& distribution) {
    const std::string start = replace_all(distribution, "-", "_") + "-";
    const Strings records = expand_below(site, start + "*.dist-info");
    if (records.empty())
        return "";
    return stem_of(records[0]).substr(start.size());
}

Strings nvidia_wheel_folders(const std::string& site, int cuda_major) {
    const std::string tag = fmt::format("cu{}", cuda_major);
    if (!is_folder(site + "/nvidia"))
        return {};
    const Strings records = list_folder(site);
    Strings folders;
    for (const std::string& name : list_folder(site + "/nvidia")) {
        const std::string start = fmt::format("nvidia_{}_{}-", name, tag);
        const auto is_its_record = [&](const std::string& record) { return record.starts_with(start); };
        if (name == tag || std::ranges::any_of(records, is_its_record))
            folders.push_back(fmt::format("{}/nvidia/{}", site, name));
    }
    return folders;
}

std::vector<int> runtime_versions_below(const std::string& folder, const std::string& wildcard) {
    constexpr std::string_view runtime = "libcudart.so.";
    std::vector<int> versions;
    for (const std::string& path : expand_below(folder, fmt::format("{}/{}*", wildcard, runtime)))
        add_once(versions, leading_number(file_name(path).substr(runtime.size())));
    std::ranges::sort(versions, std::greater());
    return versions;
}

std::vector<int> nvidia_wheel_versions(const std::string& site) {
    return runtime_versions_below(site, "nvidia/*/lib");
}

std::optional<InstalledTorch> torch_in(const std::string& site) {
    const std::optional<std::string> text = read_file(site + "/torch/version.py");
    if (!text)
        return std::nullopt;
    return InstalledTorch{assigned_string(*text, "__version__"), assigned_string(*text, "cuda")};
}

} // namespace cudacc
