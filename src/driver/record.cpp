#include "driver/record.h"

#include "util/files.h"

#include <nlohmann/json.hpp>

namespace cudacc {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Settings, nvcc, mode, dry_run, repairs, trusted_libraries)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LinkerSearch, chosen, folders, target)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CallFacts, settings, dialect, compiler, nvcc, host_compiler, scratch,
                                   output, sources, other_inputs, include_folders, library_folders,
                                   library_path, declines_runtime, linker)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Replacement, option, value, with, words)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Step, command, source_path, source_lines)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Plan, steps, replacements, options, host_options, objects, library_folders,
                                   libraries, kept_libraries, grouped, linker_options)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, verdict, name, headline, evidence, assumption, permanent,
                                   cmake_libraries, plan)

namespace {

// CBOR, because a path need not be UTF-8.
void store(const std::string& path, const nlohmann::json& value) {
    std::string bytes;
    nlohmann::json::to_cbor(value, bytes);
    write_file(path, bytes);
}

template <class Value>
std::optional<Value> load(const std::string& path) {
    const auto stored =
        nlohmann::json::from_cbor(read_file(path).value_or(""), /*strict=*/true, /*allow_exceptions=*/false);
    return stored.is_discarded() ? std::nullopt : std::optional(stored.template get<Value>());
}

} // namespace

void write_facts(const CallFacts& facts) {
    store(in_folder(facts.scratch, "facts"), facts);
}

std::optional<CallFacts> read_facts(const std::string& folder) {
    return folder.empty() ? std::nullopt : load<CallFacts>(in_folder(folder, "facts"));
}

void write_findings(const std::string& folder, const Findings& findings) {
    store(in_folder(folder, "findings"), findings);
}

std::optional<Findings> take_findings(const std::string& folder) {
    const std::string path = in_folder(folder, "findings");
    std::optional<Findings> findings = load<Findings>(path);
    remove_file(path);
    return findings;
}

} // namespace cudacc
