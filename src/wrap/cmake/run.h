// One run of CMake, whose errors are held back while a repair may still remove them.
#pragma once

#include "util/process.h"

namespace cudacc {

enum class Show { until_error, nothing };

struct CMakeRun {
    Status status;
    std::string out;
    std::string err;
    // What has not been shown.
    std::vector<std::pair<int, std::string>> held;

    bool has_failed() const { return !status.ok() && !status.signal; }
    // Without colours, and on one line, since CMake breaks and indents its messages.
    std::string flat_errors() const;
    void show_or_hold(int descriptor, std::string_view text, Show show);
    void show_held() const;
};

CMakeRun run_cmake(Process process, Show show);

// They go ahead of the user's own.
Process with_options(Process process, const Strings& options);

std::string build_folder_of(const Strings& arguments, const std::string& output);

} // namespace cudacc
