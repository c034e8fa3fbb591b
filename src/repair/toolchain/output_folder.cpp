// git keeps no empty folder, so a build that writes to obj/ or bin/ fails in every fresh clone.
#include "repair/toolchain/output_folder.h"

#include "repair/compile_evidence.h"
#include "repair/toolchain/in_build.h"
#include "source/project_tree.h"

namespace cudacc {
namespace {

// Not /obj, as an unset variable leaves it, nor a folder in the author's home.
bool would_lie_in_project(const std::string& folder, System& system) {
    const std::string here = system.working_folder();
    const std::string common = common_folder(here, system.tidy_path(folder));
    return common == here || (!folder.starts_with('/') && may_be_project_folder(common, system));
}

} // namespace

Strings folders_written_by(const CommandLine& command) {
    Strings folders = command.values(Option::output_folder);
    if (command.has(Option::output) && folders.empty())
        folders.push_back(folder_of(command.output()));
    for (const Argument& argument : command.arguments)
        if (argument.words[0].starts_with("-MF") || argument.words[0].starts_with("--dependency-output"))
            folders.push_back(folder_of(argument.value));
    return folders;
}

Finding making_of_folder(const std::string& folder) {
    return {.verdict = Verdict::repair,
            .topic = Topic::moved_file,
            .headline = "made the folder " + folder,
            .reasons = {"the build writes there, and git keeps no empty folder"},
            .plan = {.fixes = {RunTool{{"mkdir", "-p", "--", folder}}}},
            .is_in_baseline = true};
}

Findings make_output_folders(const CompileEvidence& evidence) {
    System& system = evidence.context.system;
    if (!is_step_of_build(system))
        return {};
    Findings findings;
    for (const std::string& folder : folders_written_by(evidence.command)) {
        if (!contains(evidence.run.messages, folder) || system.exists(folder) ||
            !would_lie_in_project(folder, system))
            continue;
        findings.push_back(making_of_folder(folder));
    }
    return findings;
}

} // namespace cudacc
