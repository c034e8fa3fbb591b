#include "tables/drift.h"

#include "tables/embedded.h"
#include "tables/rows.h"

namespace cudacc {
namespace {

RetiredOption retired_option(Row& row) {
    return {.option = row.text("option"),
            .error = row.text("error"),
            .successor = row.words("successor"),
            .cause = row.text("cause"),
            .item = row.text("item")};
}

DriftTables read_drift(Row& file) {
    return {.retired_architectures = file.numbers("retired_architectures"),
            .renumbered_architectures = file.numbers_by_number("renumbered_architectures"),
            .feature_architectures = file.numbers("feature_architectures"),
            .signs_of_later_gpu = file.words("signs_of_later_gpu"),
            .features_of_suffix = file.words("features_of_suffix"),
            .specific_instructions = file.texts_by_key("specific_instructions"),
            .lockstep_ends = file.number("lockstep_ends"),
            .maskless_warp_calls = file.words("maskless_warp_calls"),
            .names_after_lockstep = file.words("names_after_lockstep"),
            .instructions_after_lockstep = file.words("instructions_after_lockstep"),
            .headers_after_lockstep = file.words("headers_after_lockstep"),
            .symbols_after_lockstep = file.words("symbols_after_lockstep"),
            .headers_of_cuda_4_sdk = file.words("headers_of_cuda_4_sdk"),
            .toolkit_headers = file.words("toolkit_headers"),
            .signs_of_device_code = file.words("signs_of_device_code"),
            .signs_of_architecture_test = file.words("signs_of_architecture_test"),
            .instructions = file.words("instructions"),
            .options = file.rows("option", retired_option)};
}

} // namespace

const DriftTables& drift_tables() {
    static const DriftTables tables = Row::load(embedded::drift, read_drift);
    return tables;
}

} // namespace cudacc
