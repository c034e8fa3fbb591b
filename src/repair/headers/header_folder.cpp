// A header that is installed, in a folder that the command does not name. The folder is the toolkit's, or
// what mpicc or pkg-config gives. header_folder_proof.cpp then checks that it changes nothing else.
#include "repair/headers/header_folder.h"

#include "repair/headers/missing_header.h"
#include "repair/headers/project_headers.h"
#include "repair/headers/sdk_headers.h"
#include "repair/old_api/old_code.h"
#include "source/directives.h"
#include "source/name_uses.h"
#include "toolchain/nvcc_profile.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

Strings folders_in_toolkit(const CompileEvidence& evidence, const std::string& header) {
    System& system = evidence.context.system;
    if (evidence.toolkit.include_folder.empty())
        return {};
    Strings all;
    for (const std::string& folder : header_tables().toolkit_header_folders)
        all.push_back(system.tidy_path(in_folder(evidence.toolkit.include_folder, folder)));
    if (!evidence.toolkit.nvcc.empty()) {
        const std::string root = folder_of(folder_of(system.real_path(evidence.toolkit.nvcc)));
        append(all, folders_named_by_toolkit(root, system).headers);
    }
    const std::string* holder = folder_holding(header, all, system);
    if (!holder)
        return {};
    // The main folder and cccl need each other. nvcc adds both itself.
    Strings folders;
    if (!evidence.is_nvcc())
        folders = {all[0], all[1]};
    add_once(folders, *holder);
    return folders;
}

// The commands that may print the package's -I options.
std::vector<Strings> flag_queries(const HeaderPackage& package) {
    std::vector<Strings> queries;
    if (!package.program.empty())
        queries = {{package.program, "--showme:compile"}, {package.program, "-show"}};
    for (const std::string& module : package.modules)
        queries.push_back({"pkg-config", "--cflags-only-I", module});
    return queries;
}

Strings folders_of_package(const CompileEvidence& evidence, const HeaderPackage& package,
                           const std::string& header) {
    System& system = evidence.context.system;
    const std::string toolkit = folder_of(folder_of(system.real_path(evidence.toolkit.nvcc)));
    for (std::string wildcard : package.folders) {
        wildcard = replace_all(wildcard, "{home}", system.variable("HOME"));
        wildcard = replace_all(wildcard, "{toolkit}", toolkit);
        const Strings folders = system.expand_wildcard(wildcard);
        if (const std::string* holder = folder_holding(header, folders, system))
            return {*holder};
    }
    for (const Strings& query : flag_queries(package)) {
        const Strings answer = split_on_space(system.capture({query}).out);
        Strings folders = CommandLine::parse(Dialect::gcc, answer).values(Option::include_folder);
        if (folder_holding(header, folders, system))
            return folders;
    }
    return {};
}

Findings add_folders(const CompileEvidence& evidence, const Diagnostic& error, Strings folders) {
    System& system = evidence.context.system;
    const Strings named = evidence.command.values(Option::include_folder);
    std::erase_if(folders, [&](const std::string& folder) {
        return !system.is_folder(folder) || system.is_among(folder, named);
    });
    if (folders.empty())
        return {};
    const TranslationUnit* unit = evidence.unit_of(error);
    if (!unit)
        return {};
    Strings headers = included_headers(*unit);
    std::erase_if(headers,
                  [&](const std::string& header) { return !folder_holding(header, folders, system); });
    add_once(headers, error.missing_header);
    // In front of the system's folders, these could hide another source's headers.
    Plan plan{.only_source = unit->source()};
    for (const std::string& folder : folders)
        plan.add(AddHeaderFolder{folder});
    return {{.verdict = Verdict::repair,
             .topic = Topic::header_folder,
             .reasons = {fmt::format("{} needs {}, and the command does not name the folder", error.file,
                                     some_of(headers, 4))},
             .plan = plan,
             .errors = {error.number},
             .is_in_baseline = true}};
}

// The project's copies of the header, but for the one in these folders. Each may be another version of it, or
// a stand-in.
Strings rival_copies(const CompileEvidence& evidence, const Diagnostic& error, const Strings& folders) {
    const Strings installed =
        mapped(folders, [&](const std::string& folder) { return in_folder(folder, error.missing_header); });
    return filtered(copies_in_project(error, evidence), [&](const std::string& copy) {
        return !evidence.context.system.is_among(copy, installed);
    });
}

// Many projects have a cuda.h of their own, and mean the toolkit's by <cuda.h>. In quotes it may be either.
bool may_mean_own_copy(const CompileEvidence& evidence, const Diagnostic& error, const Strings& folders) {
    const std::string& header = error.missing_header;
    if (!is_in('"' + header + '"', evidence.context.file(error.file).tokens, &Token::text))
        return false;
    return std::ranges::any_of(rival_copies(evidence, error, folders),
                               [&](const std::string& copy) { return ("/" + copy).ends_with("/" + header); });
}

const HeaderPackage* package_of_header(const std::string& header) {
    return find_first(header_tables().headers,
                      [&](const HeaderPackage& row) { return matches_any(row.headers, header); });
}

} // namespace

bool is_header_of_library(const std::string& header, const CompileEvidence& evidence) {
    const auto supplies_it = [&](const CompatFolder& row) { return is_in(header, row.headers); };
    return !header.starts_with('/') &&
           (package_of_header(header) || std::ranges::any_of(header_tables().compat_folders, supplies_it) ||
            !folders_in_toolkit(evidence, header).empty());
}

Findings prefer_original_header(const Diagnostic& error, const std::string& stand_in,
                                const CompileEvidence& evidence) {
    System& system = evidence.context.system;
    Strings folders;
    if (const HeaderPackage* package = package_of_header(error.missing_header))
        folders = folders_of_package(evidence, *package, error.missing_header);
    // An earlier patch may have brought a copy of the stand-in.
    const auto is_other_version = [&](const std::string& copy) {
        return system.read_or_empty(copy).bytes != system.read_or_empty(stand_in).bytes;
    };
    if (std::ranges::any_of(rival_copies(evidence, error, folders), is_other_version))
        return explain_header_of_project(error, evidence);
    return add_folders(evidence, error, folders);
}

Findings add_header_folders(const CompileEvidence& evidence) {
    const Diagnostic* error = first_missing_header(evidence);
    if (!error || error->missing_header.starts_with('/'))
        return {};
    const std::string& header = error->missing_header;
    if (header.starts_with('.') || project_may_hold(header, evidence.context.system))
        return explain_header_of_project(*error, evidence);

    const Strings toolkit_folders = folders_in_toolkit(evidence, header);
    if (!toolkit_folders.empty()) {
        if (may_mean_own_copy(evidence, *error, toolkit_folders))
            return explain_header_of_project(*error, evidence);
        return add_folders(evidence, *error, toolkit_folders);
    }

    const HeaderPackage* package = package_of_header(header);
    if (!package)
        return explain_header_of_project(*error, evidence);
    const Strings folders = folders_of_package(evidence, *package, header);
    if (!rival_copies(evidence, *error, folders).empty())
        return explain_header_of_project(*error, evidence);
    if (folders.empty() && has_sdk_stand_in(header))
        return {};
    if (folders.empty())
        return {explain_header_of_package(*error, *package, evidence)};
    return add_folders(evidence, *error, folders);
}

} // namespace cudacc
