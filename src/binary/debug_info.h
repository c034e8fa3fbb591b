// A function's types from debug information, reduced to what decides how values are passed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cudacc {

struct TypeShape {
    enum Kind {
        unknown, // nothing can be said, as of an incomplete type
        nothing, // void
        integer,
        floating,
        pointer,  // or reference; its one part is what it points to
        record,   // its parts are its members
        function, // its parts are the result, then the parameters
    };

    Kind kind = unknown;
    uint64_t size = 0;
    std::vector<TypeShape> parts = {};
    bool variadic = false;
    // Of an integer. An enumeration has none.
    std::optional<bool> is_signed = {};
    // A class with a destructor or a copy constructor, which C++ passes by address and C by value.
    bool has_own_copying = false;
    // For messages.
    std::string spelling = {};
};

// The function that an ELF file declares or defines under that symbol, if its debug information says.
std::optional<TypeShape> function_in_debug_info(std::string_view elf, std::string_view symbol);

} // namespace cudacc
