// What `wrap` learns of a build: each call of a compiler, with its findings and the programs above it.
#pragma once

#include "finding/finding.h"

namespace cudacc {

// A program that reads build files, and led to the call.
struct Caller {
    enum Kind { make, shell, python };

    Kind kind = make;
    std::string folder;
    Strings files;
    // What it takes to ask it again. A make that another make has started gets no environment.
    std::string program = {};
    Strings arguments = {};
    Strings environment = {};

    auto operator<=>(const Caller&) const = default;
};

struct RecordedCall {
    std::string folder;
    std::string program;
    Dialect dialect = Dialect::gcc;
    // With response files read. Empty if the program is not a compiler.
    Strings arguments = {};
    // The nearest first.
    std::vector<Caller> callers = {};
    // A build system's test of the compiler.
    bool is_test = false;
    bool succeeded = false;
    // Explain mode only proposes repairs.
    bool is_proposal = false;
    // Generated files have their lasting names.
    Findings findings = {};
    Strings fixed_commands = {};

    CommandLine command() const { return CommandLine::parse(dialect, arguments); }
    bool only_preprocesses() const { return command().has(Option::preprocess); }
};

using RecordedCalls = std::vector<RecordedCall>;

// In one write, so that it is safe under make -j. Throws Error.
void append_call(const std::string& log, const RecordedCall& call);
// In the order in which they ended. Damaged records are skipped.
RecordedCalls read_calls(const std::string& log);

// A note is a refusal that belongs to no compile or link. It is shown only if the build fails.
void append_note(const std::string& log, const Finding& note);
Findings read_notes(const std::string& log);

} // namespace cudacc
