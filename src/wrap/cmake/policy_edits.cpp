#include "wrap/cmake/policy_edits.h"

#include "buildfile/cmake_file.h"
#include "buildfile/old_policies.h"

namespace cudacc {
namespace {

ReplaceSpan exporting_symbols(const CMakeCommand& command, std::string_view text) {
    std::string statement = fmt::format("set({} ON)\n", k_cmake_exports_variable);
    const std::string_view before = text.substr(0, command.next_line);
    if (!before.ends_with('\n'))
        statement.insert(0, "\n");
    if (before.ends_with("\r\n"))
        statement = replace_all(statement, "\n", "\r\n");
    return {{command.file, command.line, {command.next_line, 0}}, "", statement};
}

} // namespace

SourceEdits raising_cmake_policies(System& system, const Strings& files, const OldPolicies& old) {
    SourceEdits edits;
    for (const std::string& path : files) {
        const Contents contents = read_build_file(system, path).value_or(Contents{});
        for (const CMakeCommand& command : read_cmake_commands(path, contents.bytes)) {
            if (!is_one_of(command.name, "cmake_minimum_required", "cmake_policy") ||
                command.text_at(0) != "VERSION" || command.words.size() < 2)
                continue;
            const Word& word = command.words[1];
            const size_t dots = word.written.find("...");
            // A variable may hold any version, and the range must not end below its start.
            if (!word.is_literal() ||
                policy_version_of(word.written) >= policy_version_of(k_oldest_cmake_policies))
                continue;
            edits.push_back(ReplaceSpan{{path, command.line, word.span},
                                        word.written,
                                        word.written.substr(0, dots) + "..." + k_oldest_cmake_policies});
            if (old.exports_symbols && command.name == "cmake_minimum_required")
                edits.push_back(exporting_symbols(command, contents.bytes));
        }
    }
    return edits;
}

Strings variables_replaced_by_policy_edits(const SourceEdits& edits) {
    // A version is replaced, and only exporting_symbols inserts.
    const auto inserts = [](const SourceEdit& edit) {
        return std::get<ReplaceSpan>(edit).place.span.length == 0;
    };
    Strings names{"CMAKE_POLICY_VERSION_MINIMUM"};
    if (std::ranges::any_of(edits, inserts))
        names.emplace_back(k_cmake_exports_variable);
    return names;
}

} // namespace cudacc
