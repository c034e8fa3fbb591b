// What a run of a tool has depended on, and what it has left behind.
//
// A compiler's own list of headers would not do. It lacks the headers that were looked for and not found,
// the compiler's steps, and whatever a wrapper script reads. So the tool runs behind libcudacc-trace.so
// (wrappers/trace), which records each path that any of its processes uses.
#pragma once

#include "util/text.h"

#include <optional>

namespace cudacc {

struct Input {
    enum class Use {
        missing, // it was not there
        present,
        resolved, // its real path counts too
        listed,   // a folder whose names were read
        dated,    // its real path and its time count too
    };

    std::string path;
    Use use;

    bool operator==(const Input&) const = default;
};

struct Footprint {
    std::vector<Input> inputs;
    // The inputs that it opened, and did not just look at.
    Strings files_read;
    // The paths that it made, changed or removed. Most are temporary files, and gone again.
    Strings outputs;
};

// From the records of a run of that program. Nothing if they do not settle the run's result: a program ran
// without the library, a file was changed in place or came and went, or a device was used.
std::optional<Footprint> footprint_of(std::string_view trace, const std::string& program);

} // namespace cudacc
