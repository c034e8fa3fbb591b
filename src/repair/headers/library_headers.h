// Which public header declares a name of the C or C++ library, of POSIX, or of Thrust.
#pragma once

#include "repair/compile_evidence.h"

namespace cudacc {

struct DeclaringHeader {
    std::string header;
    // No standard reserves the name, so a program may have its own.
    bool is_everyday = false;
    // A function or a template: it is followed by ( or <.
    bool is_applied = false;
    // The C++ standard that brought it.
    int year = 0;
};

// The name is qualified: "std::sort". Thrust's are looked up in the copy of Thrust that the unit includes.
std::optional<DeclaringHeader> header_declaring(const std::string& name, const TranslationUnit* unit,
                                                const CompileContext& context);

// Whether std has that name for streams. `cout << left` compiles with a variable of the project's too, and
// prints a number. So no trial can show which of the two is meant.
bool is_stream_name(const DeclaringHeader& in_std);

// Whether some installed header of the unit may declare the name. It errs towards yes.
bool may_be_declared(const std::string& name, const TranslationUnit& unit, const CompileContext& context);

} // namespace cudacc
