#include "toolchain/nvcc_profile.h"

#include "util/pattern.h"

#include <map>
#include <sys/utsname.h>

namespace cudacc {
namespace {

// A value that names itself twice doubles with each line.
constexpr size_t k_longest_profile_value = 64 << 10;

// What nvcc calls _TARGET_DIR_.
std::string target_folder_in(const std::string& root, System& system) {
    for (const std::string& folder : target_folders())
        if (system.is_folder(in_folder(root, folder)))
            return folder;
    return "";
}

std::map<std::string, std::string> variables_of_profile(const std::string& root, System& system) {
    static const Regex assignment("^([A-Z_a-z]+)[ \t]*(\\+=|=\\+|\\?=|=)[ \t]*(.*)");
    const std::string target = target_folder_in(root, system);
    std::map<std::string, std::string> values{{"_HERE_", root + "/bin"},
                                              {"_SPACE_", " "},
                                              {"_TARGET_DIR_", target},
                                              {"_TARGET_SIZE_", target.empty() ? "64" : ""}};
    for (const std::string& line : split(system.read_or_empty(root + "/bin/nvcc.profile").bytes, "\r\n")) {
        const std::optional<Strings> found = assignment.search(line);
        if (!found)
            continue;
        std::string value(trim((*found)[3]));
        for (const auto& [name, known] : values) {
            value = replace_all(value, fmt::format("$({})", name), known);
            if (value.size() > k_longest_profile_value)
                return {};
        }
        std::string& whole = values[(*found)[1]];
        if (contains((*found)[2], "+"))
            whole += " " + value;
        else
            whole = value;
    }
    return values;
}

// "-I/a b" -I/c "-isystem" "/d" has three.
Strings folders_in_options(const std::string& options) {
    static const Regex next_word("^[ \t]*(\"([^\"]*)\"|([^ \t\"]+))(.*)");
    static const Regex option("^-(I|L|isystem)");
    Strings folders;
    for (auto found = next_word.search(options); found; found = next_word.search((*found)[4])) {
        const std::string folder = option.without_matches((*found)[2] + (*found)[3]);
        if (folder.starts_with('/'))
            folders.push_back(folder);
    }
    return folders;
}

// sdk/math_libs/12.4 for sdk/cuda/12.4, or "".
std::string math_libraries_beside(const std::string& root, System& system) {
    const std::string real = system.real_path(root);
    if (file_name(folder_of(real)) != "cuda")
        return "";
    return fmt::format("{}/math_libs/{}", folder_of(folder_of(real)), file_name(real));
}

Strings existing_folders(const Strings& folders, System& system) {
    Strings found;
    for (const std::string& folder : folders)
        if (system.is_folder(folder) && !system.is_among(folder, found))
            found.push_back(system.tidy_path(folder));
    return found;
}

} // namespace

std::string own_processor() {
    utsname names{};
    uname(&names);
    return names.machine;
}

Strings target_folders() {
    return {fmt::format("targets/{}-linux", own_processor()), "targets/sbsa-linux"};
}

ToolkitFolders folders_named_by_toolkit(const std::string& root, System& system) {
    std::map<std::string, std::string> profile = variables_of_profile(root, system);
    Strings headers = folders_in_options(profile["INCLUDES"] + " " + profile["SYSTEM_INCLUDES"]);
    Strings libraries = folders_in_options(profile["LIBRARIES"]);
    if (const std::string math = math_libraries_beside(root, system); !math.empty()) {
        const std::string target = in_folder(math, target_folder_in(math, system));
        append(headers, {math + "/include", target + "/include"});
        append(libraries, {math + "/lib64", target + "/lib"});
    }
    return {existing_folders(headers, system), existing_folders(libraries, system)};
}

std::string nvcc_beside_profile(const std::string& nvcc, System& system) {
    const auto has_profile = [&](const std::string& path) {
        return system.is_file(folder_of(path) + "/nvcc.profile");
    };
    if (!has_profile(nvcc) && has_profile(system.real_path(nvcc)))
        return system.real_path(nvcc);
    return nvcc;
}

} // namespace cudacc
