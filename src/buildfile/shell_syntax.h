// The control flow of a shell script, as a tree. Redirections and here-documents are left out, and words stay
// as they are written.
#pragma once

#include "util/text.h"

#include <optional>

namespace cudacc {

struct ShellNode {
    enum Kind {
        command,    // words
        sequence,   // any parts
        both,       // a && b
        either,     // a || b
        negation,   // ! a
        pipeline,   // any parts
        subshell,   // ( a )
        background, // a &
        branch,     // the condition, then, else
        choice,     // each body of a `case`
        for_loop,   // the variable and its values as words, and the body
        while_loop, // the condition and the body; also `until`
        function,   // the name as a word, and the body
    };

    Kind kind = sequence;
    Strings words = {};
    std::vector<ShellNode> parts = {};
};

// Nothing if the script has syntax that this reader does not know.
std::optional<ShellNode> parse_shell_script(std::string_view text);

// The position after the quotation or the substitution that starts at this one, or else after this character.
size_t end_of_shell_piece(std::string_view text, size_t start);

} // namespace cudacc
