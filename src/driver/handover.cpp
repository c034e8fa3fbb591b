#include "driver/handover.h"

#include "finding/serial.h"
#include "journal/serial.h"
#include "util/files.h"

namespace cudacc {

CUDACC_SERIALIZE(Settings, nvcc, host_compiler, report, log, gpus, mode, dry_run, journal, quiet, repairs,
                 trusted_libraries, warnings)
CUDACC_SERIALIZE(LinkerSearch, chosen, folders, target, compiler_to_ask)
CUDACC_SERIALIZE(OwnCompilations, all, sources_by_object, prebuilt, repairs_by_source)
CUDACC_SERIALIZE(CallFacts, settings, dialect, compiler, nvcc, host_compiler, scratch, output, inputs,
                 include_folders, library_folders, library_path, declines_runtime, asks_for_pie, runs_program,
                 linker)
CUDACC_SERIALIZE(EarlierLinks, plain_code, plain_errors, repairs)

void write_facts(const CallFacts& facts) {
    write_file(in_folder(facts.scratch, "facts"), to_bytes(facts));
}

std::optional<CallFacts> read_facts(const std::string& folder) {
    if (folder.empty())
        return std::nullopt;
    return from_bytes<CallFacts>(read_file(in_folder(folder, "facts")).value_or(""));
}

void write_findings(const std::string& folder, const Findings& findings) {
    write_file(in_folder(folder, "findings"), to_bytes(findings));
}

Findings take_findings(const std::string& folder) {
    const std::string path = in_folder(folder, "findings");
    const std::optional<std::string> bytes = read_file(path);
    remove_file(path);
    if (!bytes)
        return {};
    return from_bytes<Findings>(*bytes).value_or(Findings{});
}

void write_earlier_links(const EarlierLinks& links, const std::string& scratch, System& system) {
    system.write_file(in_folder(scratch, "earlier-links"), to_bytes(links));
}

std::optional<EarlierLinks> read_earlier_links(const std::string& scratch, System& system) {
    const std::string path = in_folder(scratch, "earlier-links");
    if (!system.is_file(path))
        return std::nullopt;
    return from_bytes<EarlierLinks>(system.read_or_empty(path).bytes);
}

void mark_as_linked(const std::string& folder) {
    write_file(in_folder(folder, "linked"), "");
}

bool is_marked_as_linked(const std::string& folder) {
    return exists(in_folder(folder, "linked"));
}

Analysis analyse_in_isolation(System& system, const std::function<Analysis()>& analyse) {
    return from_bytes<Analysis>(system.run_isolated([&] { return to_bytes(analyse()); })).value();
}

} // namespace cudacc
