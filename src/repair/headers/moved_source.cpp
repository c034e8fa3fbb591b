// A build names a source by a path that does not exist: under its author's home, on a Windows drive, or in
// another folder of the project. The project's file takes its place if it alone fits, and more than its name
// supports that.
#include "repair/compile_evidence.h"
#include "repair/headers/moved_paths.h"
#include "repair/headers/project_headers.h"
#include "repair/toolchain/in_build.h"

namespace cudacc {
namespace {

// How the build files of the working folder name a file by its true path.
struct TrueUses {
    bool is_compiled = false;
    bool is_prerequisite = false;
};

TrueUses true_uses_of(const std::string& file, System& system) {
    const auto names_file = [&](const std::string& word) {
        return word.ends_with(file_name(file)) && system.same_file(word, file);
    };
    TrueUses uses;
    for (const std::string& name : filtered(system.list_folder("."), is_build_file_name)) {
        bool is_in_its_rule = false;
        for (const std::string& line : split(system.read_or_empty(name).bytes, "\r\n")) {
            const bool has_file = std::ranges::any_of(split(line, " \t\"':;"), names_file);
            if (line.starts_with('\t') || name.ends_with(".sh")) {
                const bool takes_prerequisites = contains(line, "$<") || contains(line, "$^");
                uses.is_compiled |= has_file || (is_in_its_rule && takes_prerequisites);
            } else {
                is_in_its_rule = has_file && contains(line, ":") && !contains(line, "=");
                uses.is_prerequisite |= is_in_its_rule;
                // A list of sources.
                uses.is_compiled |= has_file && contains(line, "=") && !line.starts_with('#');
            }
        }
    }
    return uses;
}

// The project's only source, or the only one with a main function.
bool is_only_program(const std::string& file, const ProjectListing& project, System& system) {
    const Strings sources = filtered(project.paths, is_c_family_source);
    const auto has_main = [&](const std::string& path) { return defines_main(path, system); };
    return sources == Strings{file} || (has_main(file) && std::ranges::count_if(sources, has_main) == 1);
}

// In an empty folder, as a submodule leaves it, or in a checkout that was to be beside this one.
bool may_be_of_other_project(const MovedPath& moved, const ProjectListing& project, System& system) {
    std::string folder = moved.old_root;
    while (folder != "/" && !system.exists(folder))
        folder = folder_of(folder);
    if (system.list_folder(folder).empty())
        return true;
    const bool is_outside = !(folder + "/").starts_with(project.top + "/");
    return is_outside && folder != moved.old_root && !moved.keeps_name_of_project(system);
}

std::optional<MovedPath> find_moved_source(const std::string& lost, const ProjectListing& project,
                                           System& system) {
    const std::string here = system.real_path(system.working_folder());
    const std::string path = with_forward_slashes(lost);
    if (is_absolute_anywhere(path) && !path.starts_with(project.top + "/")) {
        // Only the file is missing from a folder of this machine's.
        if (system.is_folder(folder_of(path)))
            return std::nullopt;
        return find_under_new_root(lost, project, {here});
    }
    const Strings candidates = project.named_like(lost);
    // Outside a build, the user has more likely run the command in the wrong folder.
    if (candidates.size() != 1 || !is_step_of_build(system) || project.is_set_apart(candidates[0], here))
        return std::nullopt;
    const MovedPath moved = MovedPath::between(system.tidy_path(path), candidates[0]);
    if (moved.old_root != moved.new_root && may_be_of_other_project(moved, project, system))
        return std::nullopt;
    return moved;
}

std::optional<Finding> judge_lost_source(const std::string& lost, const ProjectListing& project,
                                         const CompileEvidence& evidence) {
    System& system = evidence.context.system;
    const std::optional<MovedPath> moved = find_moved_source(lost, project, system);
    const Strings inputs = evidence.context.typed.values(Option::input);
    if (!moved || system.is_among(moved->file, inputs) || project.may_generate(lost, system))
        return std::nullopt;
    const std::string found = system.relative_path(moved->file, ".");
    Finding repair{.verdict = Verdict::repair,
                   .topic = Topic::moved_file,
                   .reasons = {"that path does not exist, and only this file of the project fits it"},
                   .plan = {.fixes = {ReplaceArgument{Option::input, lost, {found}}}},
                   .is_in_baseline = true};
    const TrueUses uses = true_uses_of(moved->file, system);
    const bool is_spelled_otherwise = moved->old_root == moved->new_root;
    const bool is_supported = is_spelled_otherwise || moved->depth > 1 || uses.is_prerequisite ||
                              moved->moves_another_of(inputs, system) ||
                              moved->keeps_name_of_project(system) ||
                              is_only_program(moved->file, project, system);
    if (uses.is_compiled)
        repair.assumption =
            fmt::format("the build means {} here too, which it compiles by its true path", found);
    else if (!is_supported)
        repair.assumption = fmt::format("{} is that file, and not another of the same name", found);
    return repair;
}

} // namespace

Findings replace_moved_sources(const CompileEvidence& evidence) {
    System& system = evidence.context.system;
    const Strings lost = filtered(evidence.command.sources(),
                                  [&](const std::string& source) { return !system.exists(source); });
    const auto is_reported = [&](const std::string& source) {
        return contains(evidence.run.messages, file_name(with_forward_slashes(source)));
    };
    if (std::ranges::none_of(lost, is_reported))
        return {};
    const ProjectListing project =
        ProjectListing::around({system.real_path(system.working_folder())}, system);
    Findings findings;
    for (const std::string& source : lost)
        if (const std::optional<Finding> finding = judge_lost_source(source, project, evidence))
            findings.push_back(*finding);
    return findings;
}

} // namespace cudacc
