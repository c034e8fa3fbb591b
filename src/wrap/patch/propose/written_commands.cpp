#include "wrap/patch/propose/written_commands.h"

#include "preload/contract.h"
#include "util/pattern.h"
#include "wrap/patch/propose/statement_edits.h"

namespace cudacc {
namespace {

bool may_name_cache(const Word& word) {
    return matches("*@(cache|distcc|icecc|launcher)*", lower_case(word.text));
}

std::optional<size_t> place_of_compiler(const std::vector<Word>& words) {
    std::optional<size_t> first_variable;
    for (size_t i = 0; i < words.size() && !words[i].text.starts_with('-'); i++) {
        const std::string& text = words[i].text;
        if (may_name_cache(words[i]) || matches("+([A-Z_])=*", text))
            continue;
        if (is_compiler_name(text.c_str()) ||
            matches("$*@(cc|cxx|c++|cpp|gpp|compile|link|ld)*", lower_case(text)))
            return i;
        if (text.starts_with('$') && i == 0)
            first_variable = i;
    }
    return first_variable;
}

// Nothing if the command has a word that the step lacks.
std::optional<size_t> likeness(const WrittenCommand& command, const BuildStep& step, const Strings& words) {
    const Word& program = command.words[command.program];
    if (is_compiler_name(program.text.c_str()) && file_name(program.text) != file_name(step.program))
        return std::nullopt;
    size_t score = 0;
    for (size_t i = command.program + 1; i < command.words.size(); i++) {
        if (!command.words[i].is_literal())
            continue;
        if (!is_in(command.words[i].text, words))
            return std::nullopt;
        score += 2;
    }
    if (command.rule && (mentions(command.file->code_of(*command.rule), step.subject()) ||
                         matches("%.o*:*%" + extension_of(join(step.command.sources())) + "*",
                                 command.file->code_of(*command.rule))))
        score += 3;
    return score + program.is_literal();
}

} // namespace

std::list<WrittenCommand> compiler_commands_in(const BuildFile& file, Span part, std::optional<Span> rule) {
    std::list<WrittenCommand> found;
    for (ShellCommand& command : shell_commands(file.code, part)) {
        const std::optional<size_t> program = place_of_compiler(command.words);
        if (program &&
            !is_one_of(command.words[0].text, "echo", "printf", "which", "command", "$(MAKE)", "$(RM)", "$@"))
            found.push_back({&file, std::move(command.words), *program, rule});
    }
    return found;
}

WrittenCommands commands_like(const BuildStep& step, const WrittenCommands& commands) {
    const Strings words = step.command.expanded_words();
    std::multimap<size_t, const WrittenCommand*, std::greater<>> ranked;
    for (const WrittenCommand* command : commands)
        if (const std::optional<size_t> score = likeness(*command, step, words))
            ranked.emplace(*score, command);
    return mapped(ranked, [](const auto& entry) { return entry.second; });
}

WrittenCommands commands_like(const BuildStep& step, const std::list<WrittenCommand>& commands) {
    return commands_like(step, mapped(commands, [](const WrittenCommand& command) { return &command; }));
}

std::string text_of_addition(const Addition& addition, const BuildFile& file, const BuildStep& step,
                             const Project& project) {
    std::string text = join(mapped(addition.words, [&](const std::string& word) {
        return word_for_file(word, file, step.folder, project);
    }));
    // A patch cannot make a file executable.
    if (addition.kind == Addition::launcher)
        return "sh " + text;
    return text;
}

Edit adding_text(const WrittenCommand& command, const Addition& addition, const std::string& text) {
    const std::string& file = command.file->path;
    const Word& program = command.words[command.program];
    if (addition.kind == Addition::launcher && command.program > 0 &&
        may_name_cache(command.words[command.program - 1])) {
        const Word& cache = command.words[command.program - 1];
        if (text.starts_with('$'))
            return {file, cache.span, fmt::format("$(or {},{})", text, cache.written)};
        return {file, cache.span, text};
    }
    if (addition.kind == Addition::launcher)
        return {file, {program.span.offset}, text + " "};
    if (addition.goes_first || addition.kind == Addition::step)
        return {file, {end_of(program.span)}, " " + text};
    return {file, {end_of(command.words.back().span)}, " " + text};
}

Edits adding_to_command(const WrittenCommand& command, const Addition& addition, const BuildStep& step,
                        const Project& project) {
    const BuildFile& file = *command.file;
    Edits edits{adding_text(command, addition, text_of_addition(addition, file, step, project))};
    const size_t start = command.words[0].span.offset;
    const size_t line = start_of_line(file.text, start);
    for (const Strings& words : addition.steps) {
        if (!step.command.sources().empty() || file.text.find_first_not_of(" \t@", line) != start ||
            trim(file.text.substr(0, line)).ends_with('\\'))
            return {};
        const std::string text = text_of_addition({.words = words}, file, step, project);
        edits.push_back(
            inserting_lines(file.path, file.text, line, file.text.substr(line, start - line) + text + "\n"));
    }
    return edits;
}

} // namespace cudacc
