#include "wrap/cmake/policies.h"

#include "buildfile/cmake_cache.h"
#include "driver/permissions.h"
#include "journal/age_marks.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/quoting.h"
#include "util/scratch.h"
#include "wrap/cmake/policy_edits.h"

namespace cudacc {
namespace {

// The file and the line of the command that CMake refused.
std::optional<Strings> refused_command(const std::string& errors) {
    static const Regex refusal("CMake Error at ([^\n]*):([0-9]+) \\([a-z_A-Z]+\\):\n *Compatibility with "
                               "CMake < 3\\.5 has been removed");
    return refusal.search(replace_all(without_escape_codes(errors), "\r", ""));
}

Lasting lasting_policies(const CMakeCache& cache, const std::string& refused_file, const OldPolicies& old) {
    const std::string refused = tidy_path(in_folder(cache.source_folder(), refused_file));
    Strings files{refused};
    for (const std::string& file : cache.project_files())
        add_once(files, file);
    const SourceEdits edits = raising_cmake_policies(System::real(), files, old);
    if (edits.empty() || std::get<ReplaceSpan>(edits[0]).place.file != refused)
        return Advice{
            fmt::format("write ...{} after the version in {}", k_oldest_cmake_policies, refused_file), true};
    return edits;
}

// A configuration with the later policies, and what its trace shows of the old ones.
struct PolicyTrial {
    CMakeRun run;
    OldPolicies old = {};
};

PolicyTrial try_later_policies(const Process& process, const std::string& option, MachineRepairs& machine) {
    const Scratch scratch;
    const std::string file = scratch.file("trace");
    PolicyTrial trial{
        machine.configure(with_options(with_options(process, trace_options(file)), {option}), Show::nothing)};
    // CMake heads its output with a line for each of those options.
    static const Regex notice(
        "^(Running with expanded trace|Put cmake in trace mode|Trace will be written)[^\n]*\n");
    for (auto& [descriptor, text] : trial.run.held)
        while (const std::optional<Strings> line = notice.search(text))
            text.erase(0, (*line)[0].size());
    const CMakeTrace trace = read_cmake_trace(read_file(file, ~size_t{0}).value_or(""));
    const CMakeCache cache(System::real(), build_folder_of(process.command, trial.run.out));
    trial.old = old_policies_in(trace, cache, System::real());
    if (trace.empty() && trial.run.status.ok())
        trial.old.uses.push_back({"any policy", file, 0, "left no trace to examine"});
    return trial;
}

// The user sees the output of the run before, which says more, unless this one fails.
CMakeRun with_exports(const Process& process, const std::string& option, const CMakeRun& before) {
    const std::string exports = fmt::format("-D{}=ON", k_cmake_exports_variable);
    CMakeRun again = run_cmake(with_options(process, {option, exports}), Show::nothing);
    if (again.status.ok())
        return before;
    return again;
}

void add_old_policies(Finding& repair, const OldPolicies& old) {
    if (old.exports_symbols) {
        repair.headline += fmt::format(" -D{}=ON", k_cmake_exports_variable);
        repair.reasons.emplace_back("its programs keep the -rdynamic that CMake used to give them (CMP0065)");
    }
    for (const OldPolicyUse& use : old.uses)
        repair.reasons.push_back(fmt::format("{}:{}: CMake 4 {} ({})", relative_path(use.file, "."), use.line,
                                             use.change, use.policy));
    if (!old.uses.empty())
        repair.assumption = fmt::format("the project does not need the old behaviour of {}",
                                        some_of(mapped(old.uses, &OldPolicyUse::policy)));
}

} // namespace

Findings raise_refused_policies(CMakeRun& run, const Process& process, const Settings& settings,
                                MachineRepairs& machine) {
    const Strings& argv = process.command;
    const std::optional<Strings> refused = refused_command(run.err);
    // A minimum that the user has set is not overridden.
    if (!run.has_failed() || !refused || contains(join(argv), "CMAKE_POLICY_VERSION_MINIMUM"))
        return {};

    const Permissions may = Permissions::of(settings, Probe::none);
    const std::string option = fmt::format("-DCMAKE_POLICY_VERSION_MINIMUM={}", k_oldest_cmake_policies);
    Finding repair{.verdict = Verdict::repair,
                   .topic = Topic::cmake_policies,
                   .headline = "configured with " + option,
                   .reasons = {fmt::format("{}:{} asks for a CMake that is too old for CMake 4",
                                           (*refused)[1], (*refused)[2])}};
    const bool is_tried = may.apply && settings.allows(repair.topic);
    PolicyTrial trial{run};
    if (is_tried)
        trial = try_later_policies(process, option, machine);
    add_old_policies(repair, trial.old);
    const CMakeCache cache(System::real(), build_folder_of(argv, trial.run.out));
    repair.lasting = lasting_policies(cache, (*refused)[1], trial.old);
    Findings findings = may.admit({repair}, {}, Result::failed);
    if (!findings[0].is_repair())
        trial.run = run;
    else if (trial.run.status.ok() && trial.old.exports_symbols)
        trial.run = with_exports(process, option, trial.run);
    // Left in the cache, the variable would let the next run through unexamined.
    if (is_tried && !trial.run.status.ok())
        run_cmake(with_options(process, {"-UCMAKE_POLICY_VERSION_MINIMUM"}), Show::nothing);
    if (is_tried && trial.run.status.ok())
        AgeMarks(settings, System::real()).mark_build_folder(real_path(build_folder_of(argv, trial.run.out)));
    run = trial.run;
    return findings;
}

} // namespace cudacc
