// Before CUDA 11 a project had to bring its own CUB, and some brought their own Thrust. Such a copy now hides
// the toolkit's, on which the toolkit's other headers are built. So the source gets the toolkit's, as it
// would if the submodule were empty:
//
// - An -I for nothing but the copy is dropped.
// - An -I that also supplies other headers stays, behind a folder of links to the toolkit's cub/ and thrust/.
//   The toolkit's own folder cannot go first, since gcc ignores an -I for a folder that nvcc gives it with
//   -isystem.
// - An #include with a path of its own is edited.
#include "binary/hash.h"
#include "repair/headers/changed_copies.h"
#include "repair/headers/missing_header.h"
#include "repair/headers/project_headers.h"
#include "source/directives.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

bool is_in_cub_or_thrust(const std::string& path) {
    return matches("*/@(cub|thrust)*/*", "/" + path);
}

const Diagnostic* first_clash(const CompileEvidence& evidence) {
    return find_first(evidence.errors, [&](const Diagnostic& error) {
        return is_in_cub_or_thrust(error.file) && !evidence.is_project_file(error.file);
    });
}

void put_toolkit_first(Plan& plan, const CompileContext& context) {
    const std::string installed = context.system.real_path(toolkit_cccl_folder(context));
    const std::string links = fmt::format("{}/cccl-{:016x}", context.lasting_folder(), hash_of(installed));
    plan.add(RunTool{{"mkdir", "-p", "--", links}});
    plan.add(RunTool{{"ln", "-sf", "--", installed + "/cub", installed + "/thrust", links}});
    plan.add(AddHeaderFolder{links, AddHeaderFolder::first});
}

// A build file cannot name the folder of links. It can have the shared folder searched last.
Lasting lasting_fix_for_shared_folder(const Compilation& compilation, const Strings& files_read,
                                      const CopyRoutes& routes, const CompileContext& context) {
    const Fixes reordering = searched_last(routes.shared_folders);
    if (keeps_own_headers(compilation, files_read, reordering, context))
        return CompileWith{{compilation.source}, reordering};
    return Advice{fmt::format("delete the project's {}, and include the toolkit's with angle brackets",
                              routes.copies[0].describe(context.system)),
                  true};
}

void require_no_change(Finding& repair, const std::optional<std::string>& sign) {
    if (!sign)
        return;
    repair.reasons.push_back(*sign);
    repair.assumption = "the program does not depend on what the project has changed in its copy";
}

// Before CUB 1.5, the 0 in DeviceReduce::Reduce(..., op, 0) was a stream. The toolkit's would start from it.
bool calls_early_reduce(const LibraryCopy& copy, const Strings& files_read, const CompileContext& context) {
    const SourceFile& header = context.file(in_folder(copy.folder, "device/device_reduce.cuh"));
    if (header.tokens.empty() || is_in("init", header.tokens, &Token::text))
        return false;
    for (const std::string& path : files_read) {
        if (context.is_installed(path) || old_copy_holding(path, context))
            continue;
        const SourceFile& file = context.file(path);
        for (size_t i = 0; i < file.tokens.size(); i++)
            if (file.text_at(i) == "DeviceReduce" && file.text_at(i + 2) == "Reduce")
                return true;
    }
    return false;
}

// A refusal if no change keeps the copies out.
Finding bypass_copies(const Compilation& compilation, const Strings& files_read, const CopyRoutes& routes,
                      const CompileContext& context) {
    const Strings names =
        mapped(routes.copies, [&](const LibraryCopy& copy) { return copy.describe(context.system); });
    Finding finding{
        .verdict = Verdict::repair,
        .topic = Topic::bundled_cub,
        .headline = fmt::format("replaced the project's {} with the toolkit's", some_of(names)),
        .reasons = {fmt::format("{} reads that copy, which is too old for this toolkit", compilation.source)},
        .plan = {.fixes = routes.edits, .only_source = compilation.source},
        .is_in_baseline = true};
    append(finding.plan.fixes, removing(routes.own_folders));
    if (!routes.shared_folders.empty()) {
        put_toolkit_first(finding.plan, context);
        finding.lasting = lasting_fix_for_shared_folder(compilation, files_read, routes, context);
    }
    for (const LibraryCopy& copy : routes.copies) {
        require_no_change(finding, sign_of_change(copy, context.system));
        if (calls_early_reduce(copy, files_read, context))
            finding.plan.add(ForceHeader{Header::shipped("old_cub_reduce.h")});
    }
    if (finding.plan.fixes.empty())
        return {Verdict::refusal,
                Topic::bundled_cub,
                fmt::format("cannot keep the project's {} out of {}", names[0], compilation.source),
                {"that copy is too old for this toolkit: delete it, and include <cub/...> and <thrust/...>"}};
    return finding;
}

Findings bypass_copies_for(const Diagnostic* error, const CompileEvidence& evidence) {
    if (!error || toolkit_cccl_folder(evidence.context).empty())
        return {};
    const TranslationUnit* unit = evidence.unit_of(*error);
    if (!unit)
        return {};
    const Strings files_read = files_read_by(unit->compilation, evidence.context);
    const CopyRoutes routes = routes_to_copies(unit->compilation, files_read, evidence.context);
    if (routes.copies.empty())
        return {};
    Finding finding = bypass_copies(unit->compilation, files_read, routes, evidence.context);
    // The errors in the project's own files may follow from the clash.
    if (finding.is_repair())
        finding.errors = evidence.all_errors();
    return {finding};
}

// "cub/cub.cuh" for "../extern/cub-1.8.0/cub/cub.cuh". "" if the path does not lead into either library.
std::string usual_name_of(const std::string& header) {
    if (file_name(header) == "cub.cuh")
        return "cub/cub.cuh";
    if (matches("*/cub/*.cuh", header))
        return header.substr(header.rfind("/cub/") + 1);
    // Thrust's file names are everyday ones, so its folder must be in a clone's.
    if (matches("*thrust*/thrust/*", header))
        return header.substr(header.rfind("/thrust/") + 1);
    return "";
}

} // namespace

// An error in the toolkit's own CUB or Thrust, while a part of it comes from elsewhere.
Findings replace_clashing_cub(const CompileEvidence& evidence) {
    return bypass_copies_for(first_clash(evidence), evidence);
}

// An error that no other repair has claimed, in the copy or about a name that both libraries have.
Findings replace_broken_cub(const CompileEvidence& evidence) {
    const auto is_fault_of_copy = [&](const Diagnostic& error) {
        if (is_in_cub_or_thrust(error.file))
            return old_copy_holding(error.file, evidence.context).has_value();
        return matches("*@(cub|thrust)*ambiguous*", error.message);
    };
    // The pass above has said why it leaves the copy.
    if (first_clash(evidence))
        return {};
    return bypass_copies_for(find_first(evidence.errors, is_fault_of_copy), evidence);
}

// The path leads into a submodule that is empty, or a copy that the user was to download.
Findings replace_absent_cub(const CompileEvidence& evidence) {
    const CompileContext& context = evidence.context;
    const Diagnostic* error = first_missing_header(evidence);
    if (!error)
        return {};
    const std::string& header = error->missing_header;
    const std::string name = usual_name_of(header);
    const std::string installed = toolkit_cccl_folder(context);
    if (name.empty() || name == header || installed.empty() || !evidence.is_project_file(error->file) ||
        !context.system.is_file(in_folder(installed, name)))
        return {};
    const TranslationUnit* unit = evidence.unit_of(*error);
    const std::vector<IncludeLine> includes = includes_in(context.file(error->file));
    const IncludeLine* include =
        find_first(includes, [&](const IncludeLine& one) { return one.place.line == error->line; });
    if (!unit || !include || !copies_in_project(*error, evidence).empty())
        return {};

    const ReplaceSpan edit{include->place, include->written, fmt::format("<{}>", name)};
    Finding finding{.verdict = Verdict::repair,
                    .topic = Topic::bundled_cub,
                    .headline = fmt::format("replaced {} with the toolkit's {}", header, name),
                    .reasons = {error->place() + " includes it, and the project's copy is not there"},
                    .plan = {.fixes = {edit}, .only_source = unit->source()},
                    .errors = {error->number},
                    .is_in_baseline = true};
    require_no_change(finding, sign_of_fork(split(name, "/")[0], folder_of(error->file), context.system));
    return {finding};
}

// A source that has got the toolkit's library must not read an old copy as well. The preprocessor may have
// stopped before it came to that.
Findings review_bundled_cub(const CompileEvidence& evidence) {
    if (!is_in(Topic::bundled_cub, evidence.repairs, &Finding::topic))
        return {};
    const Compilation& compilation = evidence.compilations.all[0];
    const Strings files_read = files_read_by(compilation, evidence.context);
    CopyRoutes routes = routes_to_copies(compilation, files_read, evidence.context);
    if (routes.copies.empty())
        return {};
    // A safeguard makes no files.
    routes.shared_folders.clear();
    return {bypass_copies(compilation, files_read, routes, evidence.context)};
}

} // namespace cudacc
