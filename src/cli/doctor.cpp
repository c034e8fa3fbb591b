#include "cli/doctor_report.h"
#include "cli/subjects.h"
#include "loader/cuda_traps.h"
#include "symbols/names.h"
#include "util/files.h"
#include "util/quoting.h"
#include "util/signals.h"

namespace cudacc {
namespace {

std::string as_assignments(const LoaderSettings& settings) {
    std::string text;
    for (const auto& [name, list] :
         {std::pair("LD_PRELOAD", settings.preload), std::pair("LD_LIBRARY_PATH", settings.library_path)})
        if (!list.empty())
            text += cat(name, "=", shell_word(join(list, ":")), " ");
    return text;
}

class FileExaminer {
public:
    FileExaminer(const Subject& subject, Diagnostician& diagnostician)
        : m_subject(subject), m_diagnostician(diagnostician) {}

    Examination run() {
        const Binary& file = m_diagnostician.binaries().open(m_subject.path);
        if (!file.image)
            return unknown(why_not_loadable(file));
        if (file.machine != Machine::host() && !exists(file.image->interpreter) &&
            !find_loadable("libc.so.6", {}, file.machine, m_diagnostician.binaries()))
            return {
                m_subject.name,
                m_subject.is_packed ? Health::sound : Health::unknown,
                {note("other-machine", cat("it is for another machine (", file.machine.multiarch(), ")"))}};
        try {
            return examine(m_diagnostician.examine(file, m_subject.neighbours));
        } catch (const Error& error) {
            return unknown(error.what());
        }
    }

private:
    Examination unknown(const std::string& reason) const {
        return {m_subject.name, Health::unknown, {note("unreadable", reason)}};
    }

    std::string name_of(const Binary* file) const {
        return file->path == m_subject.path ? file_name(m_subject.name) : file->path;
    }

    Examination examine(const Diagnosis& diagnosis) {
        Examination result{m_subject.name};
        for (const MissingLibrary& missing : diagnosis.loading.missing_libraries)
            result.missing_libraries.push_back(missing.soname);
        for (const MissingSymbol& missing : diagnosis.loading.missing_symbols)
            result.missing_symbols.emplace_back(missing.name, missing.user->path);

        const std::string& interpreter = diagnosis.file->image->interpreter;
        if (!interpreter.empty() && !exists(interpreter))
            result.problems.push_back(
                {"missing-loader", cat("its loader, ", interpreter, ", is not installed")});
        for (const Remedy& remedy : diagnosis.remedies)
            result.problems.push_back(describe(remedy));
        for (const MissingLibrary& missing : diagnosis.absent_libraries)
            result.problems.push_back(describe(missing));
        for (const auto& [version, library, user] : diagnosis.loading.missing_versions)
            result.problems.push_back(
                {"missing-version",
                 cat(name_of(user), " needs version ", version, ", which ", library->path, " lacks"),
                 {"it was built against a newer one: put that on LD_LIBRARY_PATH, or build it again here"}});
        for (const UnmetSymbols& unmet : diagnosis.unmet_symbols)
            result.problems.push_back(describe(unmet));
        if (!diagnosis.host_symbols.empty())
            result.problems.push_back(note("host-symbols", cat("it leaves ", some_of(diagnosis.host_symbols),
                                                               " to the program that loads it")));
        for (const Trap& trap : find_cuda_traps(diagnosis.loading))
            result.problems.push_back(problem_of(trap));
        result.commands = commands_for(diagnosis);
        result.health = health_of(result.problems);
        return result;
    }

    Problem describe(const Remedy& remedy) const {
        const std::string soname = remedy.library->soname();
        if (remedy.symbols.empty()) {
            Problem problem{"library-not-found",
                            cat(name_of(remedy.user), " needs ", soname, ", which the loader does not find"),
                            {cat("it lies in ", folder_of(remedy.library->path))}};
            problem.details.push_back(cat("the loader looks in ", some_of(remedy.searched, 6),
                                          remedy.searched.empty() ? "" : ", ",
                                          "ld.so.cache and the system's folders"));
            if (remedy.folder.empty())
                problem.details.emplace_back("a RUNPATH does not reach a dependency's dependencies");
            return problem;
        }
        Problem problem{
            "underlinked",
            cat(name_of(remedy.user), " needs ", some_of(mapped(remedy.symbols, demangled)), " from ",
                soname),
            {cat("it has no NEEDED entry for that library, so the loader never opens it: -l",
                 library_name_of(soname), " was missing at the link, or --as-needed dropped it")}};
        if (is_driver_library(soname) && !find_loadable(soname, folder_list(variable("LD_LIBRARY_PATH")),
                                                        remedy.library->machine, m_diagnostician.binaries()))
            problem.details.push_back(cat(soname, " comes with the NVIDIA driver, which this machine lacks"));
        return problem;
    }

    Problem describe(const MissingLibrary& missing) const {
        Problem problem{"library-not-installed",
                        cat(name_of(missing.user), " needs ", missing.soname, ", which is not installed")};
        if (is_driver_library(missing.soname))
            problem.details.emplace_back(
                "it comes with the NVIDIA driver; in a container, ask for the GPU (docker run --gpus all)");
        else if (const Words others =
                     m_diagnostician.other_versions_of(missing.soname, missing.user->machine);
                 !others.empty())
            problem.details.push_back(
                cat(some_of(others), " is another major version, and cannot stand in for it: install the "
                                     "older one, or build the file again"));
        return problem;
    }

    Problem describe(const UnmetSymbols& unmet) const {
        Problem problem{"undefined-symbols",
                        cat(name_of(unmet.user), " needs ", some_of(mapped(unmet.symbols, demangled), 6),
                            ", which no library that it loads defines")};
        if (const Words strangers = m_diagnostician.strangers_with(unmet.symbols[0], unmet.user->machine);
            !strangers.empty())
            problem.details.push_back(
                cat(demangled(unmet.symbols[0]), " is in ", some_of(strangers), ", which may be unrelated"));
        if (unmet.user->image->interpreter.empty())
            problem.details.emplace_back(
                "that is as it should be in a plug-in whose host program defines them");
        return problem;
    }

    std::vector<std::pair<std::string, std::string>> commands_for(const Diagnosis& diagnosis) const {
        Words flags;
        for (const Remedy& remedy : diagnosis.remedies) {
            const std::string folder = tidy_path(folder_of(remedy.library->path));
            const std::string name = library_name_of(remedy.library->path);
            if (!is_system_folder(folder) || !remedy.folder.empty())
                add_once(flags, "-L" + folder);
            flags.push_back(exists(cat(folder, "/lib", name, ".so"))
                                ? "-l" + name
                                : "-l:" + file_name(remedy.library->path));
            if (!remedy.folder.empty())
                add_once(flags, "-Wl,-rpath," + remedy.folder);
        }
        if (flags.empty())
            return {};
        const std::string file = shell_word(
            m_subject.is_packed ? m_subject.name.substr(m_subject.name.rfind("!/") + 2) : m_subject.path);
        return {{"relink", "add after its objects: -Wl,--no-as-needed " + shell_command(flags)},
                {"fix", cat(m_subject.is_packed ? "unpack it, and then: " : "", "cudacc fix ", file)},
                {"preload", as_assignments(diagnosis.environment()) + "COMMAND"}};
    }

    const Subject& m_subject;
    Diagnostician& m_diagnostician;
};

} // namespace

Status doctor(const Words& paths, Format format, const Settings& settings) {
    Diagnostician diagnostician(Toolkit::around(find_nvcc(settings.nvcc)),
                                folder_list(variable("LD_LIBRARY_PATH")));
    std::vector<Examination> results;
    for (const std::string& path : paths) {
        Subjects subjects;
        try {
            subjects.add(path);
        } catch (const Error& error) {
            results.push_back({path, Health::unknown, {note("unreadable", error.what())}});
        }
        for (const Subject& subject : subjects.all()) {
            throw_if_interrupted();
            results.push_back(FileExaminer(subject, diagnostician).run());
        }
    }
    return print_examinations(results, format);
}

} // namespace cudacc
