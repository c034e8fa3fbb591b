// The errors in the output of nvcc's front end, gcc, clang, ptxas, nvlink and nvcc itself.
#pragma once

#include "source/source_file.h"

namespace cudacc {

struct Diagnostic {
    std::string file; // empty if a tool speaks of no source
    int line = 0;
    int column = 0; // from 1; 0 if the tool does not say
    // Every kind of quotation mark is written '.
    std::string message;

    // The notes that follow it, a line each. Some tools name a function or a type only there.
    std::string notes = {};

    // For an error that says a name is unknown: the name, and its class or namespace.
    std::string unknown_name = {};
    std::string owner = {};
    // For an error that says a header is missing.
    std::string missing_header = {};
    // Those that the source has opened with `using namespace`. An unknown name may be of one of them.
    Strings open_namespaces = {};
    // For an error inside a macro, gcc names its definition, and then each place that expands it.
    std::vector<Place> expansions = {};
    // Its place among the errors of a run.
    size_t number = 0;

    // "old.cu:13".
    std::string place() const;
    // "cub::Max".
    std::string qualified_name() const;
    // That, and what the name would be in each open namespace. Empty if no name is unknown.
    Strings possible_names() const;
};

using ErrorNumbers = std::vector<size_t>;

// Later errors are not read.
constexpr size_t k_most_errors = 500;

// A tool's output without colours, and with each message on one line.
Strings message_lines(std::string_view output);

std::vector<Diagnostic> parse_errors(std::string_view output);

} // namespace cudacc
