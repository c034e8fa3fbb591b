// config/torch.toml as types. That file explains each field. It is parsed on first use.
#pragma once

#include "util/text.h"

#include <map>

namespace cudacc {

struct TorchHeader {
    Strings headers;
    std::string successor;
    std::string gone_in;
    bool had_math_h = false;
};

struct TorchRenaming {
    std::map<std::string, std::string> names;
    std::string header;
    std::string shipped_header;
    std::string gone_in;
    bool takes_state = false;
    bool allocates = false;
    bool evaluated_message = false;
    // These two count from 1, and are 0 if there is no such argument.
    size_t drops = 0;
    size_t printf_format = 0;
    std::string first_argument;
};

struct TorchPort {
    Strings names;
    std::string advice;
};

struct TorchTables {
    Strings factories;
    Strings stride_copiers;
    Strings mask_takers;
    Strings dividing_operations;
    Strings changed_operations;
    Strings scalar_operations;
    Strings mask_operations;
    Strings names_since_1_2;
    Strings templates_since_1_3;
    Strings names_since_1_6;
    Strings describers;
    Strings pointer_getters;
    Strings type_keepers;
    Strings comparisons;
    Strings index_makers;
    Strings pair_makers;
    Strings integer_types;
    Strings overloaded_maths;
    std::vector<TorchHeader> headers;
    std::vector<TorchRenaming> renamed;
    std::vector<TorchPort> ports;
};

const TorchTables& torch_tables();

} // namespace cudacc
