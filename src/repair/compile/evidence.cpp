#include "repair/compile/evidence.h"

#include "util/files.h"
#include "util/quoting.h"

namespace cudacc {

CompileEvidence::CompileEvidence(const CommandLine& last_command, const std::string& nvcc,
                                 std::string printed, std::string written)
    : command(last_command), toolkit(Toolkit::around(nvcc)), text(std::move(printed)),
      output(std::move(written)), errors(output.empty() ? parse_errors(text) : std::vector<Diagnostic>{}) {}

const Diagnostic* CompileEvidence::error_with(std::string_view part) const {
    const auto found =
        std::ranges::find_if(errors, [&](const Diagnostic& error) { return contains(error.message, part); });
    return found == errors.end() ? nullptr : &*found;
}

const Sources& CompileEvidence::sources() {
    if (!m_sources) {
        Words folders = command.values(Option::include_folder);
        std::erase_if(folders, [](const std::string& folder) { return exists(folder + "/cuda_runtime.h"); });
        m_sources.emplace(command.sources(), folders);
    }
    return *m_sources;
}

std::vector<Replacement> replacing(const std::vector<Argument>& arguments, const Words& words) {
    std::vector<Replacement> replacements;
    for (const Argument& argument : arguments)
        replacements.push_back({argument.option, argument.value, replacements.empty() ? words : Words{}});
    return replacements;
}

std::string as_typed(const std::vector<Argument>& arguments) {
    return shell_command(CommandLine{Dialect::nvcc, arguments}.expanded_words());
}

} // namespace cudacc
