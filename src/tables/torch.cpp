#include "tables/torch.h"

#include "tables/embedded.h"
#include "tables/rows.h"

namespace cudacc {
namespace {

TorchHeader torch_header(Row& row) {
    return {.headers = row.words("headers"),
            .successor = row.text("successor"),
            .gone_in = row.text("gone_in"),
            .had_math_h = row.flag("had_math_h")};
}

TorchRenaming torch_renaming(Row& row) {
    return {.names = row.texts_by_key("names"),
            .header = row.text("header"),
            .shipped_header = row.text("shipped_header"),
            .gone_in = row.text("gone_in"),
            .takes_state = row.flag("takes_state"),
            .allocates = row.flag("allocates"),
            .evaluated_message = row.flag("evaluated_message"),
            .drops = static_cast<size_t>(row.number("drops")),
            .printf_format = static_cast<size_t>(row.number("printf_format")),
            .first_argument = row.text("first_argument")};
}

TorchPort torch_port(Row& row) {
    return {.names = row.words("names"), .advice = row.text("advice")};
}

TorchTables read_torch(Row& file) {
    return {.factories = file.words("factories"),
            .stride_copiers = file.words("stride_copiers"),
            .mask_takers = file.words("mask_takers"),
            .dividing_operations = file.words("dividing_operations"),
            .changed_operations = file.words("changed_operations"),
            .scalar_operations = file.words("scalar_operations"),
            .mask_operations = file.words("mask_operations"),
            .names_since_1_2 = file.words("names_since_1_2"),
            .templates_since_1_3 = file.words("templates_since_1_3"),
            .names_since_1_6 = file.words("names_since_1_6"),
            .describers = file.words("describers"),
            .pointer_getters = file.words("pointer_getters"),
            .type_keepers = file.words("type_keepers"),
            .comparisons = file.words("comparisons"),
            .index_makers = file.words("index_makers"),
            .pair_makers = file.words("pair_makers"),
            .integer_types = file.words("integer_types"),
            .overloaded_maths = file.words("overloaded_maths"),
            .headers = file.rows("header", torch_header),
            .renamed = file.rows("renamed", torch_renaming),
            .ports = file.rows("port", torch_port)};
}

} // namespace

const TorchTables& torch_tables() {
    static const TorchTables tables = Row::load(embedded::torch, read_torch);
    return tables;
}

} // namespace cudacc
