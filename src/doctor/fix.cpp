// `cudacc fix` adds NEEDED entries and a run path to a program or a library, also inside a jar or a wheel. It
// works on a copy, which is renamed into place when it is complete, so an interruption leaves the original
// unharmed.
#include "doctor/doctor.h"
#include "doctor/patching.h"
#include "doctor/subjects.h"
#include "loader/system_loader.h"
#include "toolchain/site_packages.h"
#include "util/console.h"
#include "util/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cudacc {
namespace {

// Libraries that came with the file move with it, and so do those of its environment. The toolkit stays
// where it is.
std::string run_path_to(const std::string& folder, const Subject& subject, const Toolkit& toolkit,
                        const std::string& target) {
    const std::string site = site_folder_around(folder);
    if (!subject.package) {
        const bool is_in_same_environment = !site.empty() && site == site_folder_around(target);
        if (is_among(folder, toolkit.library_folders) && !is_in_same_environment)
            return folder;
        return movable_run_path(folder, folder_of(target));
    }
    const std::string origin = folder_of(subject.file->path);
    if (subject.package->holds(folder + "/"))
        return movable_run_path(folder, origin);
    // pip will put the wheel's files beside the other packages.
    if (subject.package->is_wheel() && !site.empty())
        return movable_run_path(folder,
                                in_folder(site, folder_of(subject.package->entry_of(subject.file->path))));
    return folder;
}

// From another folder, the file's own $ORIGIN no longer leads to the libraries that it loads now.
Strings run_paths_lost_by_move(const Diagnosis& diagnosis, const std::string& target) {
    const Binary& file = *diagnosis.file;
    const auto folders_from = [&](const std::string& path) {
        return expand_run_path(file.image->run_path(), folder_of(real_path(path)), file.machine);
    };
    Strings lost;
    for (const std::string& folder : folders_from(file.path)) {
        const auto lies_there = [&](const Binary* library) {
            return library != &file && same_file(folder_of(library->path), folder);
        };
        if (!is_among(folder, folders_from(target)) &&
            std::ranges::any_of(diagnosis.loading.files, lies_there))
            add_once(lost, movable_run_path(tidy_path(folder), folder_of(target)));
    }
    return lost;
}

LoaderPatch plan_patch(const Subject& subject, const Diagnosis& diagnosis, const Toolkit& toolkit,
                       const std::string& target) {
    LoaderPatch patch;
    if (!subject.package)
        patch.folders = run_paths_lost_by_move(diagnosis, target);
    for (const Remedy& remedy : filtered(diagnosis.remedies, std::not_fn(&Remedy::hidden_by))) {
        if (!is_in(remedy.library->soname(), diagnosis.file->image->needed))
            patch.needed.push_back(remedy.library->soname());
        std::string folder = remedy.folder;
        // Under -z nodefaultlib, even a folder of the system's must be named.
        if (folder.empty() && diagnosis.file->image->skips_default_folders &&
            !is_driver_library(remedy.library->soname()))
            folder = folder_of(remedy.library->path);
        if (!folder.empty())
            add_once(patch.folders, run_path_to(folder, subject, toolkit, target));
    }
    for (const Binary* library : diagnosis.search_order) {
        // Only what the file names is sure to be found from there.
        const std::string soname = library->soname();
        if (!patch.needed.empty() &&
            (is_in(soname, patch.needed) || is_in(soname, diagnosis.file->image->needed)))
            patch.first.push_back(soname);
    }
    return patch;
}

// A set-user-ID or set-group-ID bit must not pass to another owner.
bool copy_permissions(int descriptor, const struct stat& original) {
    mode_t mode = original.st_mode & (S_ISUID | S_ISGID | 0777);
    if (fchown(descriptor, static_cast<uid_t>(-1), original.st_gid) != 0)
        mode &= ~mode_t{S_ISGID};
    if (fchown(descriptor, original.st_uid, static_cast<gid_t>(-1)) != 0)
        mode &= ~mode_t{S_ISUID};
    return fchmod(descriptor, mode) == 0;
}

// Gives the copy the owners and permissions of the original, and waits until it is on the disk.
void settle_on_disk(const std::string& copy, const std::string& original) {
    struct stat status {};
    const int descriptor = open(copy.c_str(), O_RDONLY | O_CLOEXEC);
    const bool settled = stat(original.c_str(), &status) == 0 && copy_permissions(descriptor, status) &&
                         fsync(descriptor) == 0;
    const std::string failure = system_failure("write", copy);
    close(descriptor);
    if (!settled)
        throw Error(failure);
}

// ldconfig would take libx.so.1.2.orig for a later version than libx.so.1.2, and point libx.so.1 to it.
std::string name_for_backup(const Binary& file, const std::string& path) {
    if (!file.image || file.image->soname.empty() || file.image->soname == file_name(path))
        return path + ".orig";
    return in_folder(folder_of(path), fmt::format("orig.{}", file_name(path)));
}

std::string keep_backup(const std::string& path, const std::string& name, const Scratch& scratch) {
    std::string backup = name;
    for (int number = 2; exists(backup); number++)
        backup = fmt::format("{}{}", name, number);
    write_file(scratch.file("backup"), map_file(path).bytes);
    settle_on_disk(scratch.file("backup"), path);
    move_file(scratch.file("backup"), backup);
    return backup;
}

// Returns whether anything stays missing. The driver may well be on the machine where the file will run.
bool tell_what_remains(const Diagnosis& diagnosis) {
    bool remains = !diagnosis.absent_versions.empty();
    for (const Remedy& remedy : filtered(diagnosis.remedies, &Remedy::hidden_by)) {
        say(fmt::format("the loader takes a different {} from the one that is needed",
                        remedy.library->soname()));
        remains = true;
    }
    for (const MissingLibrary& missing : diagnosis.absent_libraries) {
        say(fmt::format("{} is not installed here", missing.soname));
        remains |= !is_driver_library(missing.soname);
    }
    for (const UnmetSymbols& unmet : diagnosis.unmet_symbols) {
        say(fmt::format("no known library has {}, which {} needs", some_of(unmet.symbols),
                        file_name(unmet.user->path)));
        // A library may get these symbols from the program that loads it.
        const bool is_program = !diagnosis.file->image->interpreter.empty();
        remains |= is_program || diagnosis.remedies.empty();
    }
    return remains;
}

struct PlannedPatch {
    const Subject* subject;
    LoaderPatch patch;
};

void write_patched_package(const Package& package, const std::vector<PlannedPatch>& patches,
                           const Scratch& scratch, const std::string& copy) {
    std::vector<Contents> patched;
    std::map<std::string, std::string_view> replacements;
    for (const auto& [subject, patch] : patches) {
        const std::string library = scratch.file(fmt::format("library{}", patched.size()));
        write_patched_copy(*subject->file, patch, library);
        replacements[package.entry_of(subject->file->path)] = patched.emplace_back(map_file(library)).bytes;
    }
    package.write_copy(copy, replacements);
}

void tell_what_changed(const std::vector<PlannedPatch>& patches, const std::string& name) {
    for (const auto& [subject, patch] : patches) {
        std::string file = name;
        std::string run_path = "its run path";
        if (subject->package) {
            file += "!/" + subject->package->entry_of(subject->file->path);
            run_path = "the run path of " + file;
        }
        if (!patch.needed.empty())
            say(fmt::format("{} now needs {}", file, some_of(patch.needed, 12)));
        if (!patch.folders.empty())
            say(fmt::format("added {} to {}", some_of(patch.folders, 12), run_path));
    }
}

struct FixPlan {
    std::vector<PlannedPatch> patches;
    // Something would be missing even with the patches.
    bool is_incomplete = false;

    Status status() const {
        if (is_incomplete)
            return {1};
        return {0};
    }
};

// The result must load in any shell, so this shell's LD_LIBRARY_PATH counts only as a place to look.
Strings folders_offered_by_shell() {
    Strings folders = library_path_of_environment();
    std::erase_if(folders, [](const std::string& folder) { return exists(folder + "/libcuda.so.1"); });
    return folders;
}

// `target` is where the result will be written. This also tells the user what no patch can supply.
FixPlan plan_fix(const Subjects& subjects, const std::string& target, Diagnostician& diagnostician) {
    const Strings neighbours = folders_offered_by_shell();
    FixPlan plan;
    for (const Subject& subject : subjects.all()) {
        if (subject.package && (!subject.file->image || subject.file->machine != Machine::host()))
            continue;
        LoadContext context = subject.context;
        append(context.neighbours, neighbours);
        const Diagnosis diagnosis = diagnostician.examine(*subject.file, context);
        plan.is_incomplete |= tell_what_remains(diagnosis);
        if (diagnosis.remedies.empty())
            continue;
        const Toolkit& toolkit = diagnostician.toolkit_for(*subject.file, context);
        const LoaderPatch patch = plan_patch(subject, diagnosis, toolkit, target);
        if (!patch.empty())
            plan.patches.push_back({&subject, patch});
    }
    return plan;
}

// Returns the copy, which lies in the scratch folder. An error names the target instead.
std::string write_fixed_copy(const std::string& path, const std::vector<PlannedPatch>& patches,
                             const Scratch& scratch, const std::string& target) {
    std::string copy = scratch.file("copy");
    try {
        if (patches.empty())
            write_file(copy, map_file(path).bytes);
        else if (const Package* package = patches[0].subject->package)
            write_patched_package(*package, patches, scratch, copy);
        else
            write_patched_copy(*patches[0].subject->file, patches[0].patch, copy);
    } catch (const Error& error) {
        throw Error(replace_all(replace_all(error.what(), copy, target), scratch.path(), folder_of(target)));
    }
    settle_on_disk(copy, path);
    return copy;
}

} // namespace

Status fix(const std::string& path, const std::string& output, const Settings& settings) {
    Diagnostician diagnostician(Toolkit::around(find_nvcc(settings.nvcc)));
    Contexts contexts(diagnostician.binaries(), {});
    Subjects subjects(diagnostician.binaries(), contexts);
    std::string why_unchangeable;
    if (is_package(path)) {
        why_unchangeable = subjects.add_package(path).why_unchangeable();
    } else {
        const std::string reason = why_not_loadable(diagnostician.binaries().open(path));
        if (!reason.empty())
            throw Error(fmt::format("cannot fix {}: {}", path, reason));
        subjects.add(path);
    }

    const bool in_place = output.empty() || same_file(output, path);
    const std::string& destination = in_place ? path : output;
    const std::string target = real_path(destination);
    const FixPlan plan = plan_fix(subjects, target, diagnostician);
    if (plan.patches.empty() && plan.is_incomplete) {
        say(path + " cannot be repaired here; cudacc doctor says more");
        return plan.status();
    }
    if (plan.patches.empty()) {
        say(path + " lacks nothing");
        if (in_place)
            return plan.status();
    } else if (!why_unchangeable.empty()) {
        throw Error(fmt::format("cannot fix {}: {}; cudacc run --for supplies what it lacks", path,
                                why_unchangeable));
    }
    if (exists(target) && !is_file(target))
        throw Error(fmt::format("cannot write {}: it is no regular file", target));

    const Scratch scratch(folder_of(target));
    const std::string copy = write_fixed_copy(path, plan.patches, scratch, target);
    std::string backup;
    if (in_place)
        backup = keep_backup(target, name_for_backup(diagnostician.binaries().open(path), target), scratch);
    move_file(copy, target);
    tell_what_changed(plan.patches, destination);
    if (in_place)
        say("the original is kept as " + backup);
    return plan.status();
}

} // namespace cudacc
