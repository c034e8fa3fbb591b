// config/drift.toml as types. That file explains each field. It is parsed on first use.
#pragma once

#include "util/text.h"

#include <map>

namespace cudacc {

struct RetiredOption {
    std::string option;
    std::string error;
    Strings successor;
    std::string cause;
    std::string item;
};

struct DriftTables {
    std::vector<int> retired_architectures;
    std::map<int, int> renumbered_architectures;
    std::vector<int> feature_architectures;
    Strings signs_of_later_gpu;
    Strings features_of_suffix;
    std::map<std::string, std::string> specific_instructions;
    int lockstep_ends = 0;
    Strings maskless_warp_calls;
    Strings names_after_lockstep;
    Strings instructions_after_lockstep;
    Strings headers_after_lockstep;
    Strings symbols_after_lockstep;
    Strings headers_of_cuda_4_sdk;
    Strings toolkit_headers;
    Strings signs_of_device_code;
    Strings signs_of_architecture_test;
    Strings instructions;
    std::vector<RetiredOption> options;
};

const DriftTables& drift_tables();

// Whether a warp keeps in step in code for that architecture. False for 0, which stands for "native" and the
// like.
inline bool runs_in_lockstep(int architecture) {
    return architecture > 0 && architecture < drift_tables().lockstep_ends;
}

} // namespace cudacc
