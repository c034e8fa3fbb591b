#include "wrap/made_folders.h"

#include "binary/hash.h"
#include "journal/journal.h"
#include "repair/toolchain/output_folder.h"
#include "util/pattern.h"

#include <map>
#include <set>

namespace cudacc {
namespace {

struct MadeFolders {
    Caller::Kind kind = Caller::make;
    Strings folders = {};
    std::vector<Finding*> repairs = {};
};

bool makes_folder(const Finding& finding, const std::string& folder) {
    return finding.plan.fixes == making_of_folder(folder).plan.fixes;
}

// The Makefile or the script that should make the call's folders, or "".
std::string build_file_of(const RecordedCall& call, System& system) {
    if (call.callers.empty() || call.callers[0].files.empty() ||
        !system.same_file(call.callers[0].folder, call.folder))
        return "";
    return in_folder(call.callers[0].folder, call.callers[0].files[0]);
}

// A record no longer counts once the build file has another mkdir, as it has after the patch.
uint64_t key_of_made_folder(const std::string& path, const std::string& build_file, System& system) {
    const Strings lines = split(system.read_or_empty(build_file).bytes, "\n");
    const auto makes_folders = [](const std::string& line) { return contains(line, "mkdir"); };
    return hash_of(fmt::format("made {}\n{}", path, join(filtered(lines, makes_folders), "\n")));
}

// With a file such as .gitkeep, the project has adopted it.
bool has_placeholder(const std::string& folder, System& system) {
    return std::ranges::any_of(system.list_folder(folder), [](const std::string& entry) {
        return matches(".@(git*|keep)", file_name(entry));
    });
}

// The start of the first line that is neither a comment nor empty.
size_t end_of_heading(std::string_view text) {
    size_t start = 0;
    while (start < text.size() && is_one_of(text[start], '#', '\n', '\r'))
        start = std::min(text.find('\n', start), text.size() - 1) + 1;
    return start;
}

std::optional<ReplaceSpan> edit_that_makes(MadeFolders made, const std::string& path, System& system) {
    static const Regex changes_folder("(^|[ \t\n;&(])(cd|pushd) ");
    // The folders would be made in the wrong place, or removed again before they are needed.
    static const Regex removes_folders("(^|[ \t\n;&(])rm +-[a-zA-Z]*[rR]");
    const std::string text(system.read_or_empty(path).bytes);
    std::ranges::sort(made.folders);
    std::string line = "mkdir -p " + join(made.folders);
    if (made.kind == Caller::make)
        line = fmt::format("$(shell {})", line);
    else if (made.kind != Caller::shell || changes_folder.search(text) || removes_folders.search(text))
        return std::nullopt;
    const size_t offset = end_of_heading(text);
    const int number = 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
    return ReplaceSpan{{path, number, {offset, 0}}, "", line + (contains(text, "\r\n") ? "\r\n" : "\n")};
}

} // namespace

void remember_made_folders(RecordedCalls& calls, const Settings& settings, EarlierFolders earlier,
                           System& system) {
    const Journal journal = Journal::for_settings(settings);
    std::set<std::string> seen;
    for (RecordedCall& call : calls) {
        if (call.is_proposal || call.is_test || (call.findings.empty() && earlier == EarlierFolders::ignored))
            continue;
        for (const std::string& written : folders_written_by(call.command())) {
            const std::string path = system.tidy_path(in_folder(call.folder, written));
            const bool is_made_now = std::ranges::any_of(
                call.findings, [&](const Finding& finding) { return makes_folder(finding, written); });
            if (!seen.insert(path).second && !is_made_now)
                continue;
            const uint64_t key = key_of_made_folder(path, build_file_of(call, system), system);
            if (is_made_now) {
                journal.record({.compilation = {}, .object = path, .hash = key});
            } else if (earlier == EarlierFolders::repaired && !journal.find(key).empty() &&
                       !has_placeholder(path, system)) {
                call.findings.push_back(making_of_folder(written));
                call.findings.back().headline += " in an earlier build";
            }
        }
    }
}

std::optional<std::string> folder_made_by(const Finding& repair, const RecordedCall& call, System& system) {
    if (repair.topic != Topic::moved_file)
        return std::nullopt;
    for (const std::string& written : folders_written_by(call.command()))
        if (makes_folder(repair, written))
            return system.relative_path(system.tidy_path(in_folder(call.folder, written)), call.folder);
    return std::nullopt;
}

void write_made_folders_into_build_files(RecordedCalls& calls, System& system) {
    std::map<std::string, MadeFolders> by_file;
    for (RecordedCall& call : calls) {
        const std::string build_file = build_file_of(call, system);
        for (Finding& repair : call.findings) {
            const std::optional<std::string> folder = folder_made_by(repair, call, system);
            // Any other name would need quotes.
            if (build_file.empty() || !folder || !matches("[!-]*([-+./A-Za-z_0-9])", *folder))
                continue;
            MadeFolders& made = by_file[build_file];
            made.kind = call.callers[0].kind;
            add_once(made.folders, *folder);
            made.repairs.push_back(&repair);
        }
    }
    for (const auto& [path, made] : by_file)
        if (const std::optional<ReplaceSpan> edit = edit_that_makes(made, path, system))
            for (Finding* repair : made.repairs)
                repair->lasting = SourceEdits{*edit};
}

} // namespace cudacc
