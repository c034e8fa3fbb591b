#include "repair/headers/sdk_headers.h"

#include "repair/headers/project_headers.h"
#include "tables/headers.h"

namespace cudacc {
namespace {

// The SDK and the samples had common/inc, and the samples on GitHub have Common.
bool is_named_as_sdk_folder(const std::string& folder) {
    return folder.ends_with("/common/inc") || folder.ends_with("/shared/inc") || folder.ends_with("/Common");
}

} // namespace

bool has_sdk_stand_in(const std::string& header) {
    return std::ranges::any_of(header_tables().compat_folders, [&](const CompatFolder& row) {
        return row.topic == Topic::old_sdk && is_in(header, row.headers);
    });
}

bool names_lost_sdk(const Strings& header_folders, System& system) {
    Strings missing;
    for (const std::string& folder : header_folders)
        if (!system.is_folder(folder))
            missing.push_back(system.tidy_path(folder));
    return !missing.empty() && std::ranges::all_of(missing, is_named_as_sdk_folder);
}

bool belongs_to_other_program(const std::string& header, const std::string& source, System& system) {
    const std::string folder = folder_of(system.tidy_path(header));
    if (is_named_as_sdk_folder(folder) || system.tidy_path(source).starts_with(folder + "/"))
        return false;
    return std::ranges::any_of(system.list_folder(folder), [&](const std::string& name) {
        return is_c_family_source(name) && defines_main(in_folder(folder, name), system);
    });
}

} // namespace cudacc
