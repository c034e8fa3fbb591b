// Explains why a command of `cudacc run` failed to load a library, from the message in its stderr.
#pragma once

#include "doctor/diagnosis.h"

namespace cudacc {

// The last complaint of the loader in a command's stderr, as ld.so or a host such as Python printed it.
struct LoaderComplaint {
    // The file that could not load, or "" if the message does not name it.
    std::string file;
    // The library that was not found, or "".
    std::string soname;
    // The innermost file of a Python traceback before it, or "".
    std::string importer;

    static std::optional<LoaderComplaint> find_in(const std::string& errors);
};

struct FailedRun {
    Strings command;
    int64_t started_at = 0;
};

// Lines for the user; at least one.
Strings explain_complaint(const LoaderComplaint& complaint, const FailedRun& run,
                          Diagnostician& diagnostician, Contexts& contexts);

} // namespace cudacc
