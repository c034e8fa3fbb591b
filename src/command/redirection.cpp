#include "command/redirection.h"

#include "command/translation.h"
#include "util/files.h"

namespace cudacc {
namespace {

void drop_side_outputs(CommandLine& command);

// The words for a later tool, if that leaves any out.
std::optional<Words> without_side_outputs(Dialect dialect, const Words& words) {
    if (words.empty())
        return std::nullopt;
    CommandLine passed = CommandLine::parse(dialect, words);
    drop_side_outputs(passed);
    return passed.words() == words ? std::nullopt : std::optional(passed.words());
}

void drop_side_outputs(CommandLine& command) {
    for (const Option option : {Option::side_output, Option::dependency_target, Option::dependency_file,
                                Option::keep_files, Option::output_folder, Option::run})
        command.remove(option);
    if (const auto kept = without_side_outputs(Dialect::gcc, command.host_words())) {
        command.remove(Option::host_options);
        command.add(for_host_compiler(command.dialect, *kept));
    }
    // An option and its value may stand in two arguments: -Wl,-Map -Wl,app.map.
    bool value_follows = false;
    for (size_t i = 0; i < command.arguments.size();) {
        const Words words = command.linker_words_of(command.arguments[i]);
        Words kept;
        for (const std::string& word : words) {
            const OptionMatch match = match_option(Dialect::ld, word);
            const bool writes = match.row && (match.row->option == Option::side_output ||
                                              match.row->option == Option::dependency_file);
            if (!writes && !value_follows)
                kept.push_back(word);
            value_follows = writes && match.takes_next_word;
        }
        i = kept == words ? i + 1 : command.replace(i, for_linker(command.dialect, kept));
    }
}

} // namespace

CommandLine redirected_to(const std::string& folder, CommandLine command) {
    const Words sources = command.sources();
    const bool has_many_outputs =
        !command.has(Option::output) && sources.size() > 1 && command.has(Option::compile_only);
    const std::string output = in_folder(folder, file_name(command.output()));
    drop_side_outputs(command);
    command.remove(Option::output);
    if (has_many_outputs)
        command.add(command.dialect == Dialect::nvcc ? Words{"-odir", folder} : Words{"-fsyntax-only"});
    else if (!command.has(Option::preprocess))
        command.add({"-o", output});
    const auto is_fortran = [](const std::string& path) { return kind_of_input(path) == InputKind::fortran; };
    if (std::ranges::any_of(sources, is_fortran)) {
        for (const std::string& modules : command.values(Option::module_folder))
            command.add({"-I" + modules});
        command.remove(Option::module_folder);
        command.add({"-J" + folder});
    }
    return command;
}

} // namespace cudacc
