// A header that is installed, in a folder that the command does not name.
#include "config/knowledge.h"
#include "repair/compile/evidence.h"
#include "repair/repairs.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/process.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

bool holds(const Words& folders, const std::string& header) {
    return std::ranges::any_of(folders,
                               [&](const std::string& folder) { return is_file(in_folder(folder, header)); });
}

// The main folder and cccl come together, as they do under nvcc: each needs the other.
Words in_toolkit(const CompileEvidence& evidence, const std::string& header) {
    if (evidence.toolkit.include_folder.empty())
        return {};
    Words all;
    for (const std::string& folder : drift_tables().toolkit_header_folders)
        all.push_back(tidy_path(in_folder(evidence.toolkit.include_folder, folder)));
    const auto holder =
        std::ranges::find_if(all, [&](const std::string& folder) { return holds({folder}, header); });
    if (holder == all.end())
        return {};
    Words folders = evidence.is_nvcc() ? Words{} : Words{all[0], all[1]};
    add_once(folders, *holder);
    return folders;
}

Words from_package(const HeaderPackage& package, const std::string& header) {
    std::vector<Words> queries;
    if (!package.program.empty())
        queries = {{package.program, "--showme:compile"}, {package.program, "-show"}};
    for (const std::string& module : package.modules)
        queries.push_back({"pkg-config", "--cflags-only-I", module});
    for (const Words& query : queries) {
        const Words answer = split_on_space(capture(query).out);
        if (Words folders = CommandLine::parse(Dialect::gcc, answer).values(Option::include_folder);
            holds(folders, header))
            return folders;
    }
    return {};
}

Findings add(CompileEvidence& evidence, const Diagnostic& error, Words folders) {
    const Words named = evidence.command.values(Option::include_folder);
    std::erase_if(folders,
                  [&](const std::string& folder) { return !is_folder(folder) || is_among(folder, named); });
    if (folders.empty())
        return {};
    Words headers = evidence.sources().includes();
    std::erase_if(headers, [&](const std::string& header) { return !holds(folders, header); });
    add_once(headers, error.missing_header);
    Finding finding{Verdict::repair, "header-folder"};
    for (const std::string& folder : folders)
        finding.plan.options.push_back("-I" + folder);
    finding.headline = "added " + shell_command(finding.plan.options);
    finding.evidence = {
        cat(error.file, " needs ", some_of(headers, 4), ", and the command does not name the folder")};
    return {finding};
}

} // namespace

Findings add_header_folders(CompileEvidence& evidence) {
    const auto error =
        std::ranges::find_if(evidence.errors, [](const Diagnostic& e) { return !e.missing_header.empty(); });
    if (error == evidence.errors.end() || error->missing_header.starts_with('.') ||
        error->missing_header.starts_with('/'))
        return {};
    const std::string& header = error->missing_header;
    // The user's own header of that name, in a folder that is not named, must not be outvoted.
    if (holds({".", "include", "../include", "inc"}, header))
        return {};
    if (const Words folders = in_toolkit(evidence, header); !folders.empty())
        return add(evidence, *error, folders);
    for (const HeaderPackage& package : drift_tables().headers) {
        if (!matches_any(package.headers, header))
            continue;
        if (const Words folders = from_package(package, header); !folders.empty())
            return add(evidence, *error, folders);
        return {{Verdict::refusal,
                 "header-folder",
                 cat(error->place(), ": ", header, " is not installed"),
                 {package.advice.empty() ? "its package is " + package.package : package.advice}}};
    }
    return {};
}

} // namespace cudacc
