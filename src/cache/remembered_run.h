// One run of a tool, as the cache keeps it.
#pragma once

#include "cache/footprint.h"
#include "util/process.h"

namespace cudacc {

struct RememberedRun {
    struct StateOfInput {
        Input input;
        uint64_t state = 0;

        bool operator==(const StateOfInput&) const = default;
    };
    struct Output {
        std::string path;
        // Nothing if the run has removed the file.
        std::optional<std::string> bytes;

        bool operator==(const Output&) const = default;
    };

    // The name of the scratch folder that it ran with. Any of its texts may hold that.
    std::string scratch_name;
    Captured result;
    std::vector<StateOfInput> inputs = {};
    std::vector<Output> outputs = {};

    // Not CBOR, as elsewhere: that reads megabytes of preprocessed text a byte at a time.
    std::string encoded() const;
    // With the name of today's scratch folder in place of its own. Nothing if the bytes are damaged.
    static std::optional<RememberedRun> decode(std::string_view bytes, const std::string& scratch_name);
};

} // namespace cudacc
