#include "wrap/failures/make_errors.h"

#include "buildfile/make_output.h"
#include "repair/toolchain/absent_compiler.h"
#include "tables/tools.h"
#include "toolchain/toolkit.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/process.h"
#include "wrap/failures/missing_files.h"
#include "wrap/failures/spaced_folder.h"

#include <sstream>

namespace cudacc {
namespace {

// Under -j, make ends with "*** Waiting for unfinished jobs....", in the user's language.
bool is_waiting_for_jobs(const std::string& message) {
    return contains(message, "*** ") && (message.ends_with("...") || message.ends_with("…"));
}

Strings folders_with_libraries(const Settings& settings) {
    const Toolkit toolkit = Toolkit::around(find_nvcc(settings.nvcc));
    Strings folders = toolkit.library_folders;
    for (const char* wildcard : {"/usr/local/lib", "/usr/lib/*-linux-gnu", "/usr/lib64", "/usr/lib"})
        append(folders, expand_wildcard(wildcard));
    append(folders, toolkit.stub_folders);
    return folders;
}

// The installed library of that name, or "". libcurand.so.6.5 is libcurand.so now.
std::string installed_library(const std::string& name, const Strings& folders) {
    Strings names{name};
    const size_t version = name.find(".so.");
    if (version != std::string::npos)
        names.push_back(name.substr(0, version) + ".so");
    for (const std::string& wanted : names)
        for (const std::string& folder : folders)
            if (is_file(in_folder(folder, wanted)))
                return tidy_path(in_folder(folder, wanted));
    return "";
}

// Each language has its own quotation marks. A recipe that failed is named in brackets.
std::string lost_library_in(const Strings& messages) {
    const std::string library = "lib[-+[:alnum:]_.]+\\.(a|so(\\.[0-9]+)*)";
    const Regex whole("\\*\\*\\* [^][/]*[^-[:alnum:]_.]((/[^/'\"]+)*/" + library + ")[^-[:alnum:]_./]");
    if (const std::optional<Strings> found = whole.search(messages[0]))
        return (*found)[1];
    if (!is_waiting_for_jobs(messages[0]) || messages.size() < 2)
        return "";
    // That message has overwritten the start of the one before.
    const Regex remainder("^[^][]*(/" + library + ")[^]:[:alnum:]_./-][^][]*$");
    if (const std::optional<Strings> found = remainder.search(messages[1]))
        return "..." + (*found)[1];
    return "";
}

std::optional<Finding> explain_lost_library(const Strings& messages, const Settings& settings) {
    const std::string path = lost_library_in(messages);
    if (path.empty() || exists(path))
        return std::nullopt;
    Finding finding{Verdict::refusal, Topic::make_prerequisite,
                    fmt::format("make needs {}, which is gone", path)};
    const std::string installed = installed_library(file_name(path), folders_with_libraries(settings));
    if (installed.empty())
        finding.reasons = {fmt::format("neither the toolkit nor the system has a {}", file_name(path))};
    else
        finding.reasons = {
            fmt::format("{} is now at {}", file_name(installed), installed),
            "write that path in the build file; if CMake has the old one in its cache, configure a new "
            "build folder"};
    return finding;
}

std::optional<Finding> explain_lost_program(std::string program, const std::string& last_message,
                                            const Settings& settings) {
    // Otherwise the program may be that of a $(shell ...), whose failure does not stop make.
    const bool recipe_ran = last_message.ends_with(" 127") || is_waiting_for_jobs(last_message);
    // make has tried each folder of PATH.
    if (is_in(folder_of(program), folder_list(variable("PATH"))))
        program = file_name(program);
    if (!recipe_ran || !find_program(program).empty())
        return std::nullopt;
    const std::string headline = fmt::format("make runs {}, which is not installed", program);
    const std::string installed = successor_of_compiler(program, settings, System::real());
    if (!installed.empty())
        return Finding{Verdict::refusal,
                       Topic::make_prerequisite,
                       headline,
                       {fmt::format("this machine has {}: write that in the build file, or set its variable "
                                    "on make's command line",
                                    installed)}};
    const auto package = tool_tables().programs.find(program);
    if (package == tool_tables().programs.end())
        return std::nullopt;
    return Finding{Verdict::refusal,
                   Topic::missing_tool,
                   headline,
                   {fmt::format("its package is {} on Debian and Ubuntu", package->second)}};
}

std::optional<Finding> explain_lost_source(const std::string& folder, const std::string& last_message) {
    const std::string target = target_without_rule(last_message);
    if (target.empty())
        return std::nullopt;
    if (std::optional<Finding> finding = explain_spaced_folder(folder, target, System::real()))
        return finding;
    return explain_missing_file(tidy_path(in_folder(folder, target)), working_folder(), System::real());
}

std::optional<Finding> explain_foreign_makefile(const std::string& folder, const std::string& last_message) {
    if (!contains(last_message, "cmake_check_build_system]"))
        return std::nullopt;
    static const Regex build_folder("\nCMAKE_BINARY_DIR = \"?([^\"\r\n]+)");
    const std::optional<Strings> found = build_folder.search(read_file(folder + "/Makefile").value_or(""));
    if (!found || is_folder((*found)[1]))
        return std::nullopt;
    return explain_foreign_folder(folder, (*found)[1], System::real());
}

// Its line in the Makefile, or "".
std::string recipe_that_could_not_start(const MakeFailure& make) {
    static const Regex place("\\[([^:]+):([0-9]+): .* 12[67]( \\(.*)?$");
    const std::optional<Strings> found = place.search(make.messages[0]);
    if (!found)
        return "";
    std::istringstream text(read_file(in_folder(make.folder, (*found)[1])).value_or(""));
    std::string line;
    for (auto number = leading_number((*found)[2]); number > 0 && text; number--)
        std::getline(text, line);
    return line;
}

// Whether the last command is a link that needs an object which no other has made.
bool lacks_object(const MakeFailure& make) {
    const Strings commands = split(make.commands, ";");
    if (commands.empty() || contains(commands.back(), " -c "))
        return false;
    return std::ranges::any_of(split_on_space(commands.back()), [&](const std::string& word) {
        return word.ends_with(".o") && !exists(in_folder(make.folder, word)) &&
               !contains(make.commands, "-o " + word);
    });
}

// With NVCC := $(shell which nvcc), and none on PATH, a recipe starts with what was to be an argument.
std::optional<Finding> explain_empty_nvcc(const MakeFailure& make, Result build, const Settings& settings) {
    static const Regex search("(^|\n) *(export +)?([A-Za-z_][A-Za-z_0-9]*)[ \t]*[:?]?=[ \t]*"
                              "(\\$\\(shell +|`)(which|command -v|type -[pP]) +nvcc[^|\n]*(\n|$)");
    if (!find_program("nvcc").empty())
        return std::nullopt;
    const std::string makefile = default_makefile_in(make.folder, System::real());
    const std::string text = read_file(in_folder(make.folder, makefile)).value_or("");
    const std::optional<Strings> found = search.search(text);
    const std::string installed = find_nvcc(settings.nvcc);
    if (!found || installed.empty())
        return std::nullopt;
    const std::string& name = (*found)[3];
    // A Makefile that tests the variable either does without nvcc, or says that it cannot.
    const Regex test(fmt::format("(ifn?(eq|def)|\\$\\((if|or))[^\n]*[ ({{]{}([)}} \r\n]|$)", name));
    const Regex recipe(fmt::format("(\n\t|;)[@ ]*\\$[({{]{}[)}}] ", name));
    const bool has_run_nothing =
        !test.search(text) && (recipe.search("\n" + recipe_that_could_not_start(make)) ||
                               (recipe.search(text) && build == Result::failed && lacks_object(make)));
    const bool demands_nvcc = matches("*\\*\\*\\* *@(nvcc|cuda)*stop.", lower_case(make.messages[0])) &&
                              !contains(make.messages[0], "No rule");
    if (!has_run_nothing && !demands_nvcc)
        return std::nullopt;
    return Finding{verdict_on_fault(build),
                   Topic::make_prerequisite,
                   fmt::format("{} is empty, as the Makefile looks for nvcc on PATH", name),
                   {fmt::format("put {} on PATH", folder_of(installed))}};
}

} // namespace

std::vector<MakeFailure> read_make_failures(const std::string& records) {
    static const Regex fields("^([^\n]*)\n([^\n]*)\n([^\n]*)\n(.*)");
    std::vector<MakeFailure> failures;
    for (const std::string& text : split(records, std::string(1, '\0'))) {
        const Strings record = fields.search(text).value_or(Strings(5));
        const Strings messages = split(record[4], "\n");
        if (!messages.empty())
            failures.push_back({record[1], record[2], record[3], messages});
    }
    return failures;
}

Findings explain_make_errors(const std::string& records, Result build, const Settings& settings) {
    Findings findings;
    for (const MakeFailure& make : read_make_failures(records)) {
        if (const std::optional<Finding> finding = explain_empty_nvcc(make, build, settings))
            findings.push_back(*finding);
        if (build == Result::succeeded)
            continue;
        const std::string& last_message = make.messages[0];
        std::optional<Finding> lost_file = explain_lost_source(make.folder, last_message);
        if (!lost_file)
            lost_file = explain_lost_library(make.messages, settings);
        for (const std::optional<Finding>& finding :
             {lost_file, explain_lost_program(make.last_program, last_message, settings),
              explain_foreign_makefile(make.folder, last_message)})
            if (finding)
                findings.push_back(*finding);
    }
    return findings;
}

} // namespace cudacc
