// Most of the preprocessor's time goes into expanding the installed headers' code, which a comparison of the
// project's text never reads. gcc can work in two steps:
//
//     -E -fdirectives-only                 follows #include and #if, and leaves all other lines as they are
//     -E -fdirectives-only -fpreprocessed  expands the macros in that output
//
// An outline is the output of the first step without the code of installed headers. Their #define and #undef
// lines stay in place, so the second step gives the project's lines as one full run would. The exceptions are
// in the functions at the end.
#pragma once

#include "source/source_file.h"

#include <functional>

namespace cudacc {

struct Outline {
    Outline(std::string_view output, const std::function<bool(const std::string& file)>& is_own);

    std::string text;
    // The parts of it that come from the project's files.
    std::string own_text;
    // The names in its line markers, in order of first appearance.
    Strings files;

    // Whether the name is a macro at any point. It errs towards yes.
    bool defines(std::string_view name) const;
    // The value of one of the compiler's own macros, or 0.
    int value_of(std::string_view name) const;
};

// Whether the first step may miss a directive of the file. It lets an open quotation mark run on over the
// following lines, and it has often misread raw strings.
bool may_hide_directives(const SourceFile& file);

// Whether a file of the project's has something that the two steps lose or change.
bool needs_full_run(const SourceFile& file);

// Whether the text has a pop_macro that may matter. The first step acts on a #pragma but does not tell the
// second, which matters if the project uses the macro. It skips a _Pragma, which matters to every later #if.
bool may_restore_macro(std::string_view text, const Outline& outline);

// #line, or a line marker.
bool has_line_directive(const SourceFile& file);

} // namespace cudacc
