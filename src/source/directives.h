// What a file's #include and #define lines say, in every branch of its conditionals.
#pragma once

#include "source/source_file.h"
#include "util/system.h"

namespace cudacc {

struct IncludeLine {
    // Of the name, with its quotes or angle brackets.
    Place place;
    std::string written;

    std::string header() const { return written.substr(1, written.size() - 2); }
    bool is_quoted() const { return written.starts_with('"'); }
    // Whether the header is in the including file's folder, where the search for a quoted name starts.
    bool finds_header_beside(System& system) const;
};

// Without those whose name a macro gives.
std::vector<IncludeLine> includes_in(const SourceFile& file);

// The first of the folders that holds the header, or null.
const std::string* folder_holding(const std::string& header, const Strings& folders, System& system);

// Whether the token is a parameter of the #define in which it stands.
bool is_macro_parameter(const SourceFile& file, size_t index);

} // namespace cudacc
