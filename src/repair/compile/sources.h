// A rough reading of the user's sources and their own headers, without preprocessing. It errs on
// the side of seeing too much, so it may only hold a repair back, or add to a message.
#pragma once

#include "util/text.h"

#include <optional>

namespace cudacc {

class Sources {
public:
    struct Token {
        std::string text;
        size_t file = 0;
        int line = 0;
        bool in_directive = false;
    };

    // Follows #include lines through the folder of each file and the given ones.
    Sources(const Words& files, const Words& include_folders);

    const Words& includes() const { return m_includes; }
    // Whether a #define or #undef names a macro that fits one of the wildcards.
    bool defines_any(const Words& wildcards) const;
    // "file:line" of each use of one of the words.
    Words places_of(const Words& words) const;

    // Where the user declares something of that name.
    std::optional<std::string> own_declaration(std::string_view name) const;
    // Where a field's name stands for anything but a field.
    std::optional<std::string> use_beyond_field(std::string_view name) const;

private:
    void read(std::string_view text, size_t file, const Words& include_folders);
    bool may_be_type(size_t index) const;
    bool is_member(size_t index) const;
    std::string place_of(const Token& token) const;

    Words m_files;
    Words m_includes;
    std::vector<Token> m_tokens;
};

} // namespace cudacc
