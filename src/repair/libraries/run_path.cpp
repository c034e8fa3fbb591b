// A library that the linker found and the loader will not. The toolkit's, and one that we added, gets a run
// path. The user's own may be meant for installing, so its repair is one that is off by default.
#include "command/translation.h"
#include "finding/executor.h"
#include "loader/temporary_folders.h"
#include "repair/libraries/library_naming.h"
#include "repair/libraries/unfound_libraries.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

constexpr const char* k_install_it =
    "install that library in a permanent folder, or add a run path to where it will be";

// A run path serves every library that the output needs, ahead of the system's folders. This is a file in the
// folder that would be loaded in place of the one that was linked; null if there is none. The libraries of a
// toolkit or a conda prefix are meant to be loaded together.
const Binary* shadowing_file_in(const LinkModel& link, const std::string& folder) {
    System& system = link.system();
    if (link.is_in_toolkit(folder + "/") || is_system_folder(folder, system))
        return nullptr;
    for (const NamedLibrary& library : link.resolution().libraries) {
        const Binary& linked = *library.file;
        const std::string its_folder = folder_of(linked.path);
        if (!linked.image || library.dropped || is_stub_folder(its_folder) ||
            system.is_among(its_folder, output_run_path(link)))
            continue;
        const Binary* other = link.search.in({folder}).find_file(linked.soname());
        if (other && other->image && !system.same_file(other->path, linked.path) &&
            !system.same_file(folder, its_folder) && other->contents.bytes != linked.contents.bytes)
            return other;
    }
    return nullptr;
}

Findings outdated_libraries(const LinkEvidence& evidence) {
    System& system = evidence.system();
    for (const auto& [version, library, user] : evidence.loading->missing_versions) {
        const Binary* linked = evidence.link.search.find_file(library->soname());
        if (!linked || user != evidence.loading->files[0])
            continue;
        const Strings flags =
            for_linker(evidence.link.call.dialect, {"-rpath=" + folder_of(system.real_path(linked->path))});
        return {{Verdict::warning,
                 Topic::outdated_library,
                 fmt::format("the loader would take {}, which lacks version {}", library->path, version),
                 {fmt::format("add {} to load the one that was linked", shell_command(flags))}}};
    }
    return {};
}

class RunPathPlanner {
public:
    explicit RunPathPlanner(const LinkEvidence& evidence)
        : m_evidence(evidence), m_link(evidence.link), m_system(m_link.system()) {}

    Findings plan() {
        if (has_program())
            m_findings = outdated_libraries(m_evidence);
        for (const UnfoundLibrary& library : unfound_libraries(m_evidence)) {
            // A shared library may leave its dependencies to the program that loads it.
            if (library.file)
                plan_for(library);
            else if (has_program())
                report_absent(library);
        }
        for (Finding* repair : {&m_for_own, &m_for_added}) {
            if (repair->reasons.empty())
                continue;
            repair->headline = "added " + shell_command(added_words(repair->plan, m_link.call.dialect));
            m_findings.push_back(*repair);
        }
        return m_findings;
    }

private:
    bool has_program() const { return m_evidence.loading && !m_link.command.shared; }

    void plan_for(const UnfoundLibrary& library) {
        const std::string folder = m_system.tidy_path(folder_of(library.file->path));
        const bool is_ours =
            m_link.is_in_toolkit(library.file->path) || was_found_by_repair(m_evidence, *library.file);
        if (contains(folder, ":")) {
            if (is_ours)
                decline(library, Topic::run_path, folder + " has a colon in its name", k_install_it);
        } else if (m_system.is_among(folder, output_run_path(m_link))) {
            add_run_path(m_for_added, library, folder);
        } else if (is_ours) {
            plan_for_added(library, folder);
        } else if (m_evidence.loading) {
            plan_for_own(library, folder);
        }
    }

    void plan_for_added(const UnfoundLibrary& library, const std::string& folder) {
        if (goes_before_output(folder, m_link.call.output))
            plan_for_temporary(library, folder);
        else if (const Binary* shadowing = shadowing_file_in(m_link, folder))
            decline_to_shadow(library, Topic::run_path, *shadowing);
        else
            add_run_path(m_for_added, library, folder);
    }

    void plan_for_own(const UnfoundLibrary& library, const std::string& folder) {
        if (const Binary* shadowing = shadowing_file_in(m_link, folder))
            decline_to_shadow(library, Topic::own_run_path, *shadowing);
        else
            add_run_path(m_for_own, library, movable_run_path(folder, folder_of(m_link.call.output)));
    }

    // The library is in a folder that will be deleted, so no run path may lead there.
    void plan_for_temporary(const UnfoundLibrary& library, const std::string& folder) {
        const std::string installed = run_path_once_installed(folder, m_link.call.output);
        const Strings written = split(join(m_link.command.run_path, ":"), ":");
        if (installed.empty())
            decline(library, Topic::run_path, folder + " is temporary", k_install_it);
        else if (!is_in(installed, written) && !library.user)
            add_run_path(m_for_added, library, installed);
    }

    void add_run_path(Finding& repair, const UnfoundLibrary& library, const std::string& run_path) const {
        if (!m_system.is_among(folder_of(library.file->path), output_run_path(m_link)))
            add_once(repair.plan.fixes, AddOptions{{"-rpath=" + run_path}, Tool::linker});
        if (library.loaded_instead) {
            add_once(repair.reasons, fmt::format("the loader would take {}, which is another toolkit's",
                                                 library.loaded_instead->path));
        } else if (!library.user) {
            add_once(repair.reasons, fmt::format("the loader would not find {}", library.soname));
        } else {
            // Needed by the output itself, it is found through the output's run path.
            const std::string name = name_for_linker(m_evidence, *library.file, repair.plan);
            repair.plan.add(AddLibraries{{name}, AddLibraries::kept});
            repair.reasons.push_back(
                fmt::format("{} needs {}, and a RUNPATH does not reach a dependency's dependencies",
                            file_name(library.user->path), library.soname));
        }
    }

    // If the program links only through repairs, the link loop makes a refusal of a warning on `run-path`.
    void warn(const UnfoundLibrary& library, Topic topic, Strings reasons) {
        m_findings.push_back(
            {Verdict::warning, topic,
             fmt::format("{} will not find {} at run time", m_link.call.output, library.soname),
             std::move(reasons)});
    }

    void decline(const UnfoundLibrary& library, Topic topic, const std::string& cause,
                 const std::string& advice) {
        if (m_evidence.loading)
            warn(library, topic, {cause + ", so it gets no run path", advice});
    }

    void decline_to_shadow(const UnfoundLibrary& library, Topic topic, const Binary& shadowing) {
        decline(
            library, topic,
            fmt::format("its folder also holds {}, which would be loaded in place of the one that was linked",
                        shadowing.path),
            "remove that file, or move one of the two libraries to a folder of its own");
    }

    // No file has that soname.
    void report_absent(const UnfoundLibrary& library) {
        for (const NamedLibrary& named : m_link.resolution().libraries) {
            const Binary& linked = *named.file;
            const std::string folder = folder_of(linked.path);
            if (!linked.image || linked.soname() != library.soname || is_stub_folder(folder) ||
                !was_found_by_repair(m_evidence, linked))
                continue;
            warn(library, Topic::run_path,
                 {fmt::format("that is the soname of {}, and no file has that name", linked.path),
                  fmt::format("make {} a link to it", in_folder(folder, library.soname))});
            return;
        }
        warn(library, Topic::missing_dependency, {});
    }

    const LinkEvidence& m_evidence;
    const LinkModel& m_link;
    System& m_system;
    Findings m_findings;
    Finding m_for_added{.verdict = Verdict::repair, .topic = Topic::run_path, .plan = {Phase::link}};
    Finding m_for_own{.verdict = Verdict::repair, .topic = Topic::own_run_path, .plan = {Phase::link}};
};

} // namespace

Findings add_run_paths(const LinkEvidence& evidence) {
    return RunPathPlanner(evidence).plan();
}

} // namespace cudacc
