#include "command/plan.h"

#include "command/translation.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

Words folder_words(const Plan& plan) {
    return mapped(plan.library_folders, [](const std::string& folder) { return "-L" + folder; });
}

// nvcc's links are one group already.
Words library_words(const Plan& plan, Dialect dialect, bool in_group) {
    Words words;
    for (const std::string& library : plan.libraries) {
        const bool is_odd_file = !library.starts_with("-l") && is_versioned_library(library);
        append(words,
               dialect == Dialect::nvcc && is_odd_file ? for_linker(dialect, {library}) : Words{library});
    }
    if (plan.grouped && !in_group) {
        Words group = for_linker(dialect, {"--start-group"});
        append(group, words);
        append(group, for_linker(dialect, {"--end-group"}));
        words = group;
    }
    if (!plan.kept_libraries.empty()) {
        Words kept{"--push-state", "--no-as-needed"};
        append(kept, plan.kept_libraries);
        kept.emplace_back("--pop-state");
        append(words, for_linker(dialect, kept));
    }
    return words;
}

Words trailing_words(const Plan& plan, Dialect dialect, bool in_group) {
    Words words = plan.options;
    append(words, for_host_compiler(dialect, plan.host_options));
    append(words, library_words(plan, dialect, in_group));
    append(words, for_linker(dialect, plan.linker_options));
    return words;
}

template <class Predicate>
size_t position_of(const CommandLine& command, Predicate is_wanted) {
    return static_cast<size_t>(std::ranges::find_if(command.arguments, is_wanted) -
                               command.arguments.begin());
}

bool is_start_file(const Argument& argument) {
    return argument.option == Option::input && matches("*crt*.o", file_name(argument.value));
}

size_t place_for_objects(const CommandLine& command) {
    return position_of(command, [&](const Argument& argument) {
        const bool is_linked_file = argument.option == Option::input && !is_start_file(argument) &&
                                    kind_of_input(argument.value) == InputKind::linker_input;
        return is_linked_file || argument.option == Option::library ||
               !command.linker_words_of(argument).empty();
    });
}

size_t place_for_folders(const CommandLine& command, const LinkPlaces& places) {
    return position_of(command, [&](const Argument& argument) {
        return argument.option == Option::library_folder && !is_in(argument.value, places.user_folders);
    });
}

// Without the marker, the link is nvcc's, which is one group; failing that, take the end.
size_t place_for_libraries(const CommandLine& command, const LinkPlaces& places) {
    const size_t marker = position_of(command, [&](const Argument& argument) {
        return argument.option == Option::library_folder && argument.value == places.end_marker;
    });
    if (marker < command.arguments.size())
        return marker;
    return position_of(command, [](const Argument& argument) {
        return argument.option == Option::end_group ||
               (is_start_file(argument) && contains(argument.value, "crtend"));
    });
}

bool is_in_group(const CommandLine& command, size_t position) {
    int depth = 0;
    for (size_t i = 0; i < position; i++)
        depth += (command.arguments[i].option == Option::start_group) -
                 (command.arguments[i].option == Option::end_group);
    return depth > 0;
}

void replace_in(CommandLine& command, const Replacement& replacement) {
    for (size_t i = 0; i < command.arguments.size();) {
        const Argument& argument = command.arguments[i];
        if (argument.option == replacement.option && argument.value == replacement.value &&
            (replacement.words.empty() || replacement.words == argument.words)) {
            i = command.replace(i, replacement.with);
        } else if (const Words passed = command.linker_words_of(argument);
                   !passed.empty() && contains(join(passed), replacement.value)) {
            CommandLine linker = CommandLine::parse(Dialect::ld, passed);
            replace_in(linker, replacement);
            i = linker.words() == passed ? i + 1
                                         : command.replace(i, for_linker(command.dialect, linker.words()));
        } else {
            i++;
        }
    }
}

} // namespace

Words added_words(const Plan& plan, Dialect dialect) {
    Words words = plan.objects;
    append(words, folder_words(plan));
    append(words, trailing_words(plan, dialect, dialect == Dialect::nvcc));
    return words;
}

void apply(const Plan& plan, CommandLine& command, const LinkPlaces& places) {
    for (const Replacement& replacement : plan.replacements)
        replace_in(command, replacement);
    command.insert(place_for_objects(command), plan.objects);
    if (command.dialect != Dialect::ld) {
        command.add(folder_words(plan));
        command.add(trailing_words(plan, command.dialect, command.dialect == Dialect::nvcc));
        return;
    }
    command.insert(place_for_folders(command, places), folder_words(plan));
    const size_t end = place_for_libraries(command, places);
    command.insert(end, trailing_words(plan, Dialect::ld, is_in_group(command, end)));
}

Words step_commands(const Plan& plan) {
    Words lines;
    for (const Step& step : plan.steps) {
        if (!step.source_path.empty())
            lines.push_back(cat("printf '%s\\n' ", shell_command(step.source_lines), " > ",
                                shell_word(step.source_path)));
        lines.push_back(shell_command(step.command));
    }
    return lines;
}

} // namespace cudacc
