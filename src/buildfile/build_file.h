// The text of a build file, cut into statements. Nothing here knows what a statement does: only the build
// tool can say that.
#pragma once

#include "source/source_file.h"

namespace cudacc {

// A larger build file is not read.
constexpr size_t k_largest_build_file = 4 << 20;

enum class Syntax { make, shell, cmake, meson, python };

struct Word {
    // Without quotes. A variable stays as it is written.
    std::string text;
    // Its bytes, and where they stand.
    std::string written = {};
    Span span = {};

    bool is_literal() const { return written.find_first_of("$`*") == std::string::npos; }
};

struct BuildFile {
    // Any bytes are accepted.
    BuildFile(std::string file, Syntax language, std::string_view bytes);

    std::string path;
    Syntax syntax;
    std::string text;
    // The text with blanks in place of comments, here-documents and Python's long strings.
    std::string code;
    // Each is a line with its continuations, from its first column to the end of its code.
    std::vector<Span> statements;

    std::string_view code_of(Span span) const {
        return std::string_view(code).substr(span.offset, span.length);
    }
    // Its first name, in lower case: "ifeq" or "message".
    std::string keyword_of(Span statement) const;
    bool opens_conditional(Span statement) const;
    bool closes_conditional(Span statement) const;
};

inline size_t end_of(Span span) {
    return span.offset + span.length;
}

size_t start_of_line(std::string_view text, size_t offset);
// After the newline, or at the end of the text.
size_t end_of_line(std::string_view text, size_t offset);
std::string_view indentation_at(std::string_view text, size_t offset);
// After the byte order mark, if there is one.
size_t start_of_text(std::string_view text);
bool is_name_character(char c);
// Whether the name stands in the text, and not as part of a longer one.
bool mentions(std::string_view text, std::string_view name);
// The first name in the text: "ifeq" or "NVCCFLAGS".
std::string_view first_name_in(std::string_view text);
// The offset of the bracket that closes the ( or { at `opening`, or the end of the text.
size_t closing_bracket(std::string_view text, size_t opening);
// The end of CMake's [[text]] or [=[text]=] that starts there, or the same offset if none does.
size_t after_bracket_text(std::string_view text, size_t at);

// Nothing if it cannot be read, or is too large.
std::optional<Contents> read_build_file(System& system, const std::string& path);

} // namespace cudacc
