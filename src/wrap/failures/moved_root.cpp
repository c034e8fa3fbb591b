#include "wrap/failures/moved_root.h"

#include "buildfile/make_output.h"
#include "preload/contract.h"
#include "repair/headers/moved_paths.h"
#include "repair/headers/project_headers.h"
#include "source/project_tree.h"
#include "tables/builds.h"
#include "util/pattern.h"
#include "wrap/failures/make_errors.h"

namespace cudacc {
namespace {

struct RootVariable {
    std::string name;
    std::string value;
    Place place;
};

// "" if the command names another Makefile or folder, or has a goal that a second run would repeat.
std::string makefile_of_plain_make(const Strings& command, System& system) {
    const auto is_plain = [](const std::string& word) {
        return !matches("@(-*([A-Za-z])[BCf]*|--@(always|dir|file|make)*|*clean*)", word);
    };
    if (!is_one_of(file_name(command[0]), "make", "gmake") || !std::ranges::all_of(command, is_plain))
        return "";
    return default_makefile_in(".", system);
}

// The variable whose value is a folder above the file.
std::optional<RootVariable> variable_above(const std::string& file, const std::string& makefile,
                                           const std::string& text) {
    static const Regex assignment(
        "^( *([A-Za-z_][A-Za-z_0-9]*)[ \t]*[:?]?=[ \t]*)(/[^ \t\r#$]*[^ \t\r#$/])/?\r?$");
    int number = 1;
    for (size_t start = 0; start < text.size(); number++) {
        const size_t end = std::min(text.find('\n', start), text.size());
        const std::optional<Strings> found = assignment.search(text.substr(start, end - start));
        if (found && file.starts_with((*found)[3] + "/")) {
            const Span span{start + (*found)[1].size(), (*found)[3].size()};
            return RootVariable{(*found)[2], (*found)[3], {makefile, number, span}};
        }
        start = end + 1;
    }
    return std::nullopt;
}

// A value on the command line beats every other assignment, also those of other Makefiles. And the new one
// holds only in this folder.
bool can_be_overridden(const RootVariable& root, const std::string& text) {
    static const Regex leaves_makefile("(^|\n) *include |MAKE[)}]|[\t ;&@(](make|cd) ");
    const Regex assignment(fmt::format("(^|[^A-Za-z_0-9]){}[ \t]*[:?+]?=", root.name));
    const std::string rest = text.substr(root.place.span.offset);
    const std::string before = text.substr(0, text.rfind('\n', root.place.span.offset) + 1);
    return !leaves_makefile.search(text) && !assignment.search(before) && !assignment.search(rest);
}

// A second run repeats each $(shell ...) and each phony rule, and keeps what the first has made from the lost
// folder. Returns a command of the first run for which that may matter, or "".
std::string obstacle_to_second_run(const std::string& commands, const RootVariable& root,
                                   const std::string& makefile) {
    // By these ways the folder can change a compile that does not name it.
    static const Regex hidden_use(
        "(^|\n) *([-s]include|export|vpath|VPATH)|\\$[({](shell|wildcard|realpath|file) |!=|`");
    const bool may_change_any_compile = hidden_use.search(makefile).has_value();
    static const Regex plumbing("/bin/(ba)?sh -e?c |[12]?>&[12]|[12&]?> */dev/null");
    static const Regex system_folder("^/[a-z/]*/");
    for (const std::string& command : split(plumbing.without_matches(commands), ";&|")) {
        const Strings words = split_on_space(command);
        if (words.empty())
            continue;
        const bool is_sound_compile =
            is_compiler_name(words[0].c_str()) && !contains(command, root.value) && !may_change_any_compile;
        const bool is_repeatable =
            is_in(system_folder.without_matches(words[0]), build_tables().repeatable_programs);
        if (matches("*@([>`]|$\\(|...)*", command) || (!is_sound_compile && !is_repeatable))
            return std::string(trim(command));
    }
    return "";
}

// The lost path was absolute, and may get into the program, as through -D, __FILE__ or a run path.
std::string absolute_in_make(const std::string& folder) {
    return folder == "." ? "$(CURDIR)" : "$(CURDIR)/" + folder;
}

} // namespace

std::optional<SecondRun> with_moved_root(Process build, const std::string& make_errors, System& system) {
    const std::vector<MakeFailure> failures = read_make_failures(make_errors);
    if (failures.size() != 1)
        return std::nullopt;
    const std::string lost = replace_all(target_without_rule(failures[0].messages[0]), "//", "/");
    const std::string makefile = makefile_of_plain_make(build.command, system);
    if (!lost.starts_with('/') || makefile.empty())
        return std::nullopt;

    const std::string text(system.read_or_empty(makefile).bytes);
    const std::optional<RootVariable> root = variable_above(lost, makefile, text);
    if (!root || system.exists(root->value) || !can_be_overridden(*root, text) ||
        !(is_c_family_source(lost) || is_header_name(lost)))
        return std::nullopt;

    const std::string here = system.real_path(system.working_folder());
    const ProjectListing project = ProjectListing::around({here}, system);
    const std::optional<MovedPath> moved = find_under_new_root(lost, project, {here});
    const std::string tail = lost.substr(root->value.size());
    if (!moved || !moved->file.ends_with(tail) || project.may_generate(lost, system))
        return std::nullopt;
    std::string folder = system.relative_path(moved->file.substr(0, moved->file.size() - tail.size()), here);
    const bool can_name_here = !matches("*[][ \t:;#$%&*?()<>|'\"\\\\]*", here);
    if (can_name_here)
        folder = absolute_in_make(folder);
    const std::string file = system.relative_path(moved->file, here);
    Finding repair{.verdict = Verdict::repair,
                   .topic = Topic::moved_file,
                   .headline = fmt::format("replaced {} with {} in {}", root->value, folder, root->name),
                   .reasons = {fmt::format("that folder is gone, and only {} fits {}", file, lost)},
                   .lasting = SourceEdits{ReplaceSpan{root->place, root->value, folder}}};

    const Strings words = split(text, " \t\r\n:=");
    const Strings paths = mapped(words, [&](const std::string& word) {
        return replace_all(word, "$(" + root->name + ")", root->value);
    });
    const bool is_supported = moved->depth > 1 || moved->moves_another_of(paths, system) ||
                              moved->keeps_name_of_project(system) ||
                              filtered(project.paths, is_c_family_source) == Strings{moved->file};
    const std::string obstacle = obstacle_to_second_run(failures[0].commands, *root, text);
    if (!is_supported || is_in(file, words))
        repair.assumption = fmt::format("{} is that file, and not another of the same name", file);
    else if (!obstacle.empty())
        repair.assumption =
            fmt::format("make may run again, although it has already run {}", split_on_space(obstacle)[0]);
    else if (!can_name_here)
        repair.assumption = fmt::format("a relative path will do, as make cannot use the name {}", here);
    const std::string assignment = root->name + "=" + folder;
    build.command.push_back(assignment);
    return SecondRun{repair, build, "running make again with " + assignment};
}

} // namespace cudacc
