// Makefiles and scripts have the compiler's command in their own text. This finds the ones that may have
// become a step, and adds words to them.
#pragma once

#include "buildfile/shell_words.h"
#include "wrap/patch/build.h"

namespace cudacc {

struct WrittenCommand {
    const BuildFile* file;
    std::vector<Word> words;
    // The index of the word that seems to name the compiler.
    size_t program;
    // In a Makefile, the statement that names its rule's targets.
    std::optional<Span> rule = {};
};

using WrittenCommands = std::vector<const WrittenCommand*>;

// Those of the commands in that part that may run a compiler.
std::list<WrittenCommand> compiler_commands_in(const BuildFile& file, Span part,
                                               std::optional<Span> rule = {});
// Those whose literal words the step has too. The closest match comes first.
WrittenCommands commands_like(const BuildStep& step, const WrittenCommands& commands);
WrittenCommands commands_like(const BuildStep& step, const std::list<WrittenCommand>& commands);

// The addition as that file writes it.
std::string text_of_addition(const Addition& addition, const BuildFile& file, const BuildStep& step,
                             const Project& project);
// Puts the text where such an addition belongs. A launcher takes the place of a compiler cache.
Edit adding_text(const WrittenCommand& command, const Addition& addition, const std::string& text);
// With the lines that make the object, for an addition that is a step. Empty if there is no place for them.
Edits adding_to_command(const WrittenCommand& command, const Addition& addition, const BuildStep& step,
                        const Project& project);

} // namespace cudacc
