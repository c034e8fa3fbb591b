// An #include that fails, although the header exists. In the order in which they are tried:
//     "..\Common\Util.h"                       Windows reads it as ../common/util.h
//     "C:\CUDA\v7.0\include\cuda_runtime.h"    the toolkit's
//     "/home/me/solver/include/grid.h"         the project's, under its author's home
//     "grid.h"                                 in a folder of the project that the command does not name
// The last two take the only file that fits. It must declare something that is used, and must not be one that
// the build is to generate.
#include "repair/headers/header_folder.h"
#include "repair/headers/missing_header.h"
#include "repair/headers/moved_paths.h"
#include "repair/headers/project_headers.h"
#include "repair/headers/sdk_headers.h"
#include "source/directives.h"
#include "source/project_tree.h"
#include "source/top_level_names.h"
#include "util/pattern.h"

#include <set>

namespace cudacc {
namespace {

struct DeadInclude : IncludeLine {
    const Diagnostic& error;
    const CompileEvidence& evidence;
    std::string source;

    System& system() const { return evidence.context.system; }
    std::string path() const { return with_forward_slashes(error.missing_header); }
    std::string own_folder() const { return system().real_path(folder_of(error.file)); }
    const char* machine() const { return path().starts_with('/') ? "another machine" : "a Windows machine"; }
    Strings header_folders() const { return evidence.command.values(Option::include_folder); }

    Findings repair(const Fix& fix, const std::string& reason) const {
        return {{.verdict = Verdict::repair,
                 .topic = Topic::moved_file,
                 .reasons = {reason},
                 .plan = {.fixes = {fix}, .only_source = source},
                 .errors = {error.number},
                 .is_in_baseline = true}};
    }
    Findings rewrite(const std::string& spelling, const std::string& reason) const {
        return repair(ReplaceSpan{place, written, spelling}, reason);
    }
    Findings rewrite_for(const std::string& file, const std::string& reason) const {
        return rewrite('"' + system().relative_path(file, own_folder()) + '"', reason);
    }
};

// Nothing for a name that a macro or an earlier edit has given.
std::optional<DeadInclude> read_dead_include(const Diagnostic& error, const CompileEvidence& evidence) {
    const TranslationUnit* unit = evidence.unit_of(error);
    if (!unit || !evidence.is_project_file(error.file))
        return std::nullopt;
    const SourceFile& file = evidence.context.file(error.file);
    for (const Directive& directive : file.directives()) {
        if (directive.name != "include" || directive.arguments.empty() ||
            directive.arguments[0].line != error.line)
            continue;
        Place place = file.place_of(directive.arguments[0]);
        place.span.length = error.missing_header.size() + 2;
        const std::string written(file.contents.bytes.substr(place.span.offset, place.span.length));
        if (is_one_of(written, '"' + error.missing_header + '"', '<' + error.missing_header + '>'))
            return DeadInclude{{place, written}, error, evidence, unit->source()};
    }
    return std::nullopt;
}

// The path as the files below the folder spell it, or "" unless exactly one fits.
std::string spelled_below(std::string folder, const std::string& path, System& system) {
    Strings parts;
    for (const std::string& part : split(path, "/")) {
        Strings names{part};
        if (!system.exists(in_folder(folder, part)))
            names = filtered(system.list_folder(folder),
                             [&](const std::string& name) { return lower_case(name) == lower_case(part); });
        if (names.size() != 1)
            return "";
        parts.push_back(names[0]);
        folder = in_folder(folder, names[0]);
    }
    return system.is_file(folder) ? join(parts, "/") : "";
}

// The first folder of the search has it, as on Windows.
Findings respell_for_linux(const DeadInclude& include) {
    Strings folders = include.header_folders();
    if (include.is_quoted())
        folders.insert(folders.begin(), include.own_folder());
    const std::string& toolkit = include.evidence.toolkit.include_folder;
    // Without a backslash, "Time.h" is more likely a lost file of the project's than the system's time.h.
    if (contains(include.written, "\\")) {
        if (!toolkit.empty())
            append(folders, {toolkit, toolkit + "/cccl"});
        append(folders, {"/usr/local/include", "/usr/include"});
    } else {
        std::erase_if(folders, [&](const std::string& folder) {
            return !include.evidence.is_project_file(in_folder(folder, "any.h"));
        });
    }
    for (const std::string& folder : folders) {
        const std::string spelled = spelled_below(folder, include.path(), include.system());
        if (spelled.empty())
            continue;
        // matrix.h may well include the <Matrix.h> of a library that is not installed.
        const bool is_other_file =
            !include.system().same_file(in_folder(folder, spelled), include.error.file);
        const bool may_be_installed = !include.is_quoted() && !contains(include.path(), "/");
        if (spelled == include.error.missing_header || !is_other_file || may_be_installed)
            return {};
        return include.rewrite(
            include.written.front() + spelled + include.written.back(),
            "that is how Windows reads it; paths on Linux are case-sensitive, and use only /");
    }
    return {};
}

Findings take_from_toolkit(const DeadInclude& include, const ProjectListing& project) {
    static const Regex in_toolkit("/(cuda|CUDA|Cuda)[-_/v0-9.]*/(targets/[^/]*/)?include/(.+)");
    static const Regex in_samples("(SDK|[Ss]amples).*/(common/inc|Common)/([^/]+)$");
    System& system = include.system();
    std::string name;
    if (const std::optional<Strings> found = in_toolkit.search(include.path())) {
        const std::string& folder = include.evidence.toolkit.include_folder;
        if (!folder.empty() && folder_holding(found->back(), {folder, folder + "/cccl"}, system))
            name = found->back();
    } else if (const std::optional<Strings> sample = in_samples.search(include.path())) {
        if (has_sdk_stand_in(sample->back()) && project.named_like(sample->back()).empty())
            name = sample->back();
    }
    const auto hides_it = [&](const std::string& folder) {
        const std::string path = in_folder(folder, name);
        return system.is_file(path) && include.evidence.is_project_file(path);
    };
    if (name.empty() || std::ranges::any_of(include.header_folders(), hides_it))
        return {};

    return include.rewrite('<' + name + '>',
                           fmt::format("that path is where {} had CUDA", include.machine()));
}

// A name that only an #if asks about does not count: a wrong config.h would change the program unseen.
bool declares_something_used(const std::string& path, const DeadInclude& include,
                             const ProjectListing& project, int depth = 0) {
    constexpr int deepest_include = 3;
    const CompileContext& context = include.evidence.context;
    const SourceFile& header = context.file(path);
    std::set<std::string_view> used;
    for (const std::string& user : {include.error.file, include.source})
        for (const Token& token : context.file(user).tokens)
            if (token.is_identifier() && !token.in_directive)
                used.insert(token.text);
    for (const Token& token : header.tokens)
        if (used.erase(token.text) && !top_level_names(header, token.text).empty())
            return true;
    // It may only gather the project's other headers.
    for (const IncludeLine& inner : includes_in(header)) {
        if (!inner.is_quoted() || depth == deepest_include)
            continue;
        for (const std::string& gathered : project.named_like(inner.header()))
            if (declares_something_used(gathered, include, project, depth + 1))
                return true;
    }
    return false;
}

// The headers that are included by those files of the project that hold the text.
Strings includes_of_files_with(const std::string& text, const ProjectListing& project,
                               const CompileContext& context) {
    Strings headers;
    for (const std::string& path : project.paths)
        if ((is_c_family_source(path) || is_header_name(path)) &&
            contains(context.system.read_or_empty(path).bytes, text))
            append(headers, mapped(includes_in(context.file(path)), &IncludeLine::header));
    return headers;
}

Findings take_from_new_root(const DeadInclude& include, const ProjectListing& project) {
    System& system = include.system();
    const std::string lost = include.path();
    const std::optional<MovedPath> moved = find_under_new_root(lost, project, {include.own_folder()});
    if (!moved || system.is_folder(folder_of(lost)) || system.same_file(moved->file, include.error.file))
        return {};

    Findings findings = include.rewrite_for(
        moved->file,
        fmt::format("that path is of {}, and only this file of the project fits it", include.machine()));

    const CompileContext& context = include.evidence.context;
    const auto is_true_path = [&](const std::string& path) {
        return file_name(path) == file_name(moved->file) && !is_absolute_anywhere(path);
    };
    const Strings includes = includes_of_files_with(file_name(lost), project, context);
    const bool has_other_users = std::ranges::any_of(includes, is_true_path);
    // A header that nothing else includes has no other purpose.
    const bool is_supported = moved->depth > 1 || !has_other_users ||
                              moved->moves_another_of(includes, system) ||
                              moved->keeps_name_of_project(system);
    // A file that includes it by both paths means two different headers.
    const bool includes_both = std::ranges::any_of(includes_in(context.file(include.error.file)),
                                                   is_true_path, &IncludeLine::header);
    if (!is_supported || includes_both || !declares_something_used(moved->file, include, project))
        findings[0].assumption = fmt::format("{} is that header, and not another of the same name",
                                             system.relative_path(moved->file, "."));
    return findings;
}

// An -I whose folder is missing may be where the header was. Those of a toolkit have no file of the
// project's.
Strings lost_header_folders(const DeadInclude& include) {
    return filtered(include.header_folders(), [&](const std::string& folder) {
        return !include.system().is_folder(folder) && folder != "/include" &&
               !matches("*/cuda*([-v0-9./])/@(include|samples/common/inc)*(/)", lower_case(folder));
    });
}

// An -I comes before the system's folders, so a limits.h in it would take the place of <limits.h>.
bool would_hide_installed_header(const std::string& folder, const DeadInclude& include) {
    System& system = include.system();
    const Strings installed{"/usr/include", "/usr/local/include", include.evidence.toolkit.include_folder};
    return std::ranges::any_of(system.list_folder(folder), [&](const std::string& name) {
        const auto has_it = [&](const std::string& other) {
            return !other.empty() && system.exists(in_folder(other, name));
        };
        // The compiler keeps these in a folder of its own.
        return matches("@(float|omp|std*|*intrin).h", name) || std::ranges::any_of(installed, has_it);
    });
}

Findings take_from_other_folder(const DeadInclude& include, const ProjectListing& project) {
    static const Regex way_up("^(\\.\\.?/)+");
    System& system = include.system();
    const std::string tail = way_up.without_matches(include.path());
    const Strings copies = filtered(project.named_like(tail), [&](const std::string& path) {
        return lower_case(path).ends_with("/" + lower_case(tail));
    });
    if (copies.size() != 1 || is_header_of_library(tail, include.evidence) ||
        !empty_submodules(include.error, include.evidence.context).empty())
        return {};
    const std::string& file = copies[0];
    if (system.same_file(file, include.error.file) || !declares_something_used(file, include, project))
        return {};
    const std::string folder = file.substr(0, file.size() - tail.size() - 1);
    const std::string shown_folder = system.relative_path(folder, ".");
    const std::string reason =
        fmt::format("{} needs {}, and the project's only one is {}", include.error.file,
                    include.error.missing_header, system.relative_path(file, "."));
    const bool is_spelled_right = file.ends_with("/" + include.error.missing_header);

    const Strings lost_folders = lost_header_folders(include);
    for (const std::string& lost : lost_folders) {
        const std::optional<MovedPath> moved =
            find_under_new_root(in_folder(lost, tail), project, {include.own_folder()});
        if (is_absolute_anywhere(lost) && is_spelled_right && moved && moved->file == file)
            return include.repair(ReplaceArgument{Option::include_folder, lost, {"-I" + shown_folder}},
                                  reason);
    }
    const bool may_be_installed = !include.is_quoted() && !contains(tail, "/");
    if (!lost_folders.empty() || may_be_installed || project.is_set_apart(file, include.own_folder()) ||
        belongs_to_other_program(file, include.source, system))
        return {};
    if (is_spelled_right && !would_hide_installed_header(folder, include))
        return include.repair(AddHeaderFolder{shown_folder}, reason);
    return include.rewrite_for(file, reason);
}

ProjectListing project_of(const DeadInclude& include) {
    System& system = include.system();
    Strings folders{include.own_folder(), folder_of(include.source), "."};
    for (const std::string& folder : include.header_folders())
        if (!folder.starts_with('/') && system.is_folder(folder))
            folders.push_back(folder);
    return ProjectListing::around(
        mapped(folders, [&](const std::string& path) { return system.real_path(path); }), system);
}

} // namespace

Findings find_moved_header(const CompileEvidence& evidence) {
    const Diagnostic* error = first_missing_header(evidence);
    if (!error)
        return {};
    const std::optional<DeadInclude> include = read_dead_include(*error, evidence);
    if (!include || is_header_of_library(error->missing_header, evidence))
        return {};
    const ProjectListing project = project_of(*include);
    if (project.may_generate(include->path(), include->system()))
        return {};
    if (is_absolute_anywhere(include->path())) {
        const Findings from_toolkit = take_from_toolkit(*include, project);
        return from_toolkit.empty() ? take_from_new_root(*include, project) : from_toolkit;
    }
    const Findings respelled = respell_for_linux(*include);
    return respelled.empty() ? take_from_other_folder(*include, project) : respelled;
}

} // namespace cudacc
