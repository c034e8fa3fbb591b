#include "util/preloading.h"

#include "preload/contract.h"
#include "trace/record.h"
#include "util/environment.h"
#include "util/files.h"

namespace cudacc {

std::string preload_list(const Strings& libraries, const std::string& scratch) {
    Strings list = split(variable("LD_PRELOAD"), " :");
    for (std::string library : libraries) {
        if (library.find_first_of(" :$") != std::string::npos) {
            const std::string folder = fmt::format("{}/folder{}", scratch, list.size());
            if (!exists(folder))
                make_link(folder_of(library), folder);
            library = in_folder(folder, file_name(library));
        }
        add_once(list, library);
    }
    // It makes the system calls itself, and would hide them from a library after it.
    std::stable_partition(list.begin(), list.end(),
                          [](const std::string& path) { return !path.ends_with(k_trace_library); });
    return join(list, ":");
}

std::string asan_options_for_preloading() {
    const std::string options = variable("ASAN_OPTIONS");
    if (options.empty())
        return k_asan_option;
    return fmt::format("{}:{}", k_asan_option, options);
}

} // namespace cudacc
