#include "doctor/post_mortem.h"

#include "doctor/causes.h"
#include "doctor/examiner.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

struct ComplaintForm {
    Regex expression;
    // The field that gets the expression's first group.
    std::string LoaderComplaint::*field;
};

void add_lines(const Finding& finding, Strings& lines) {
    lines.push_back(finding.headline);
    for (const std::string& line : finding.reasons)
        lines.push_back("  " + line);
}

// Whether the command itself unpacked the library, as Java does from a jar, under a new name each time.
bool was_unpacked_by(const FailedRun& run, const std::string& path) {
    const auto holds_it = [&](const std::string& folder) {
        return !folder.empty() && real_path(path).starts_with(real_path(folder) + "/");
    };
    if (!exists(path))
        return true;
    const bool is_temporary = holds_it("/tmp") || holds_it(variable("TMPDIR"));
    return is_temporary && !is_unchanged_since(path, run.started_at);
}

std::string how_to_supply(const std::string& quoted_path) {
    return fmt::format("add --for {0}, or repair it permanently with: cudacc fix {0}", quoted_path);
}

Strings explain_unpacked(const FailedRun& run) {
    const Strings jars = filtered(split(join(run.command, ":"), ":"), is_package);
    std::string jar = "JAR";
    if (jars.size() == 1)
        jar = shell_word(jars[0]);
    return {"the command unpacked that library itself, so repair the archive that holds it",
            how_to_supply(jar)};
}

Strings explain_file(const std::string& path, Diagnostician& diagnostician, Contexts& contexts) {
    const Binary& file = diagnostician.binaries().open(path);
    if (!file.image)
        return {fmt::format("{} cannot load, as {}: remove or replace it", path, why_unusable(file))};
    const Subject subject{&file, path, contexts.of_file(file)};
    const ExaminedFile examined = Examiner(diagnostician).examine(subject);
    Strings lines;
    for (const Finding& finding : examined.examination.findings)
        if (finding.verdict == Verdict::fault ||
            is_one_of(finding.topic, Topic::import_order, Topic::executable_stack))
            add_lines(finding, lines);
    if (remedies_suffice(examined)) {
        if (std::ranges::any_of(examined.diagnosis.remedies, &Remedy::hidden_by))
            lines.push_back("to run with the right one, add --for " + shell_word(path));
        else
            lines.push_back(how_to_supply(shell_word(path)));
    }
    if (lines.empty())
        lines.push_back(
            fmt::format("{} would load by itself, so the cause is something that was loaded before it; "
                        "LD_DEBUG=files shows what",
                        file_name(path)));
    return lines;
}

std::string how_to_reach(const Binary& library, const LoaderComplaint& complaint,
                         const PythonEnvironment* python) {
    if (const Framework* framework = framework_of_library(complaint.soname))
        return fmt::format("import {} first, which loads it", framework->name);
    std::string advice = fmt::format("add {} to LD_LIBRARY_PATH", shell_word(folder_of(library.path)));
    if (!python || complaint.importer.empty())
        return advice;
    const std::string package = python->package_of(complaint.importer);
    if (package.empty())
        return advice;
    return fmt::format("add --python {}, or {}", package, advice);
}

// For "cannot open shared object file", where the loader does not say which file needs the library.
Strings explain_library(const LoaderComplaint& complaint, Diagnostician& diagnostician, Contexts& contexts) {
    const LoadContext context{.loader = contexts.plain(), .python = contexts.active_python_if_any()};
    const Binary* library = find_loadable(complaint.soname, diagnostician.spare_folders(context.python),
                                          Machine::host(), diagnostician.binaries());
    Strings lines;
    if (!library) {
        add_lines(explain_absent({complaint.soname, nullptr}, "the command", context, diagnostician), lines);
        return lines;
    }
    lines.push_back(fmt::format("{} is in {}, where the loader does not look", complaint.soname,
                                folder_of(library->path)));
    lines.push_back("  " + how_to_reach(*library, complaint, context.python));
    return lines;
}

} // namespace

std::optional<LoaderComplaint> LoaderComplaint::find_in(const std::string& errors) {
    static const ComplaintForm forms[] = {
        {Regex("version `[^']*' not found \\(required by (.*)\\)"), &LoaderComplaint::file},
        {Regex("([^: ][^:]*): (undefined symbol: |file too short|invalid ELF header|cannot enable executable "
               "stack)"),
         &LoaderComplaint::file},
        {Regex("([^: ]+): cannot open shared object file"), &LoaderComplaint::soname}};
    static const Regex frame("^  File \"([^<\"][^\"]*)\", line");
    std::optional<LoaderComplaint> last;
    std::string importer;
    for (const std::string& line : split(without_escape_codes(errors), "\r\n")) {
        const bool is_import_machinery = contains(line, "/importlib/") || contains(line, "/ctypes/");
        const std::optional<Strings> traceback = frame.search(line);
        if (traceback && !is_import_machinery)
            importer = traceback->back();
        for (const auto& [expression, field] : forms) {
            if (const auto groups = expression.search(line)) {
                last = LoaderComplaint{.importer = importer};
                (*last).*field = (*groups)[1];
            }
        }
    }
    return last;
}

Strings explain_complaint(const LoaderComplaint& complaint, const FailedRun& run,
                          Diagnostician& diagnostician, Contexts& contexts) {
    const std::string& name = complaint.file;
    if (name.empty())
        return explain_library(complaint, diagnostician, contexts);
    if (contains(name, "/")) {
        if (was_unpacked_by(run, name))
            return explain_unpacked(run);
        return explain_file(name, diagnostician, contexts);
    }
    // The loader may give only a soname, or the name by which a program was started.
    Strings folders = contexts.plain().library_path;
    append(folders, diagnostician.spare_folders(contexts.active_python_if_any()));
    if (const Binary* library = find_loadable(name, folders, Machine::host(), diagnostician.binaries()))
        return explain_file(library->path, diagnostician, contexts);
    if (const std::string program = find_program(name); !program.empty())
        return explain_file(program, diagnostician, contexts);
    return {fmt::format("{} does not load; for the cause, run cudacc doctor on the file that needs it, or "
                        "with --python on its module",
                        name)};
}

} // namespace cudacc
