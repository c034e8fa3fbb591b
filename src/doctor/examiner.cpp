#include "doctor/examiner.h"

#include "doctor/doctor.h"
#include "doctor/file_findings.h"
#include "util/files.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

using Commands = std::vector<std::pair<std::string, std::string>>;

Strings relink_flags(const std::vector<Remedy>& remedies) {
    Strings flags;
    for (const Remedy& remedy : remedies) {
        const std::string folder = tidy_path(folder_of(remedy.library->path));
        const std::string name = library_name_of(remedy.library->path);
        if (!is_system_folder(folder) || !remedy.folder.empty())
            add_once(flags, "-L" + folder);
        if (exists(fmt::format("{}/lib{}.so", folder, name)))
            flags.push_back("-l" + name);
        else
            flags.push_back("-l:" + file_name(remedy.library->path));
        if (!remedy.folder.empty())
            add_once(flags, "-Wl,-rpath," + remedy.folder);
    }
    return flags;
}

// "LD_PRELOAD=... COMMAND", keeping what the variables hold now. "" if a path cannot go into them.
std::string preload_command(const LoaderSettings& supplied) {
    std::string text;
    for (const auto& [name, list] :
         {std::pair("LD_PRELOAD", supplied.preload), std::pair("LD_LIBRARY_PATH", supplied.library_path)}) {
        if (join(list, "").find_first_of(" :;$") != std::string::npos)
            return "";
        if (list.empty())
            continue;
        text += fmt::format("{}=", name);
        if (!variable(name).empty())
            text += fmt::format("${}:", name);
        text += shell_word(join(list, ":")) + " ";
    }
    return text + "COMMAND";
}

// What the user names to reach the file: the jar or wheel, if it is in one.
const std::string& path_on_disk(const Subject& subject) {
    if (subject.package)
        return subject.package->path();
    return subject.file->path;
}

// The last one always preloads.
Commands commands_for(const Subject& subject, const Diagnosis& diagnosis) {
    const std::string file = shell_word(path_on_disk(subject));
    const auto is_unpacked = [&](const Remedy& remedy) {
        return subject.package && subject.package->holds(remedy.library->path);
    };
    const bool has_lasting_paths = std::ranges::none_of(diagnosis.remedies, is_unpacked);
    const bool file_is_to_blame = std::ranges::none_of(diagnosis.remedies, &Remedy::hidden_by);
    Commands commands;
    if (file_is_to_blame && has_lasting_paths)
        commands.emplace_back("relink", "add after its objects: -Wl,--no-as-needed " +
                                            shell_command(relink_flags(diagnosis.remedies)));
    const bool can_be_changed = !subject.package || subject.package->why_unchangeable().empty();
    if (file_is_to_blame && can_be_changed)
        commands.emplace_back("fix", "cudacc fix " + file);
    std::string preload;
    if (has_lasting_paths)
        preload = preload_command(diagnosis.environment());
    if (preload.empty())
        preload = fmt::format("cudacc run --for {} -- COMMAND", file);
    commands.emplace_back("preload", preload);
    return commands;
}

// A file for another machine can still be examined if its loader or its C library is installed, as for i386.
bool can_be_examined_here(const Binary& file, Binaries& binaries) {
    return file.machine == Machine::host() || exists(file.image->interpreter) ||
           find_loadable("libc.so.6", {}, file.machine, binaries);
}

Examination for_other_machine(const Subject& subject) {
    Examination result{subject.name,
                       Health::unknown,
                       {{Verdict::note, Topic::other_machine,
                         fmt::format("it is for another machine ({})", subject.file->machine.multiarch())}}};
    // A jar or a wheel often holds a library for each of several machines.
    if (subject.package)
        result.health = Health::sound;
    return result;
}

void hide_scratch_paths(const Package& package, Examination& examination) {
    for (Finding& finding : examination.findings) {
        finding.headline = package.with_real_names(finding.headline);
        for (std::string& line : finding.reasons)
            line = package.with_real_names(line);
    }
}

} // namespace

ExaminedFile Examiner::examine(const Subject& subject) {
    const Binary& file = *subject.file;
    if (const std::string reason = why_not_loadable(file); !reason.empty())
        return {unreadable(subject.name, reason)};
    if (!can_be_examined_here(file, m_diagnostician.binaries()))
        return {for_other_machine(subject)};
    try {
        ExaminedFile examined{{subject.name}, m_diagnostician.examine(file, subject.context)};
        auto& [result, diagnosis] = examined;
        result.findings = findings_of_file(subject, diagnosis, m_diagnostician);
        append(result.findings, check_cuda(diagnosis.loading, m_checked));
        result.health = health_of(result.findings);
        if (remedies_suffice(examined))
            result.commands = commands_for(subject, diagnosis);
        else if (!diagnosis.remedies.empty())
            result.findings[diagnosis.remedies.size() - 1].reasons.push_back(
                "to repair this part: " + commands_for(subject, diagnosis).back().second);
        if (subject.package)
            hide_scratch_paths(*subject.package, result);
        return examined;
    } catch (const Error& error) {
        return {unreadable(subject.name, error.what())};
    }
}

bool remedies_suffice(const ExaminedFile& examined) {
    const auto faults = std::ranges::count(examined.examination.findings, Verdict::fault, &Finding::verdict);
    return faults > 0 && static_cast<size_t>(faults) == examined.diagnosis.remedies.size();
}

void list_what_is_missing(const Loading& loading, Examination& examination) {
    for (const MissingLibrary& missing : loading.missing_libraries)
        add_once(examination.missing_libraries, missing.soname);
    for (const MissingSymbol& missing : loading.missing_symbols)
        examination.missing_symbols.emplace_back(missing.name, missing.user->path);
}

Examination unreadable(const std::string& subject, const std::string& reason) {
    return {subject, Health::unknown, {{Verdict::note, Topic::unreadable, reason}}};
}

} // namespace cudacc
