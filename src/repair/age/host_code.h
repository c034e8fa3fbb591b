// The project's own code as the host compiler sees it, and that compiler's warnings about it.
//
// A build hides warnings in many ways: -w, -Wno-return-type, a pragma, -isystem for a folder of its own. So
// the trial compiles the preprocessed text without any of those. Its line markers number the project's
// tokens, and a warning names a token even behind nvcc's front end, which keeps no columns.
#pragma once

#include "binary/object_file.h"
#include "repair/compile_evidence.h"

namespace cudacc {

struct HostWarning {
    // The token at which it points, or one just before.
    size_t token = 0;
    // Such as "return-type".
    std::string option;
    // The text names a 64-bit integer type, as in "initialization of 'long int' from 'int *'".
    bool names_long = false;

    bool operator==(const HostWarning&) const = default;
};

// Code to put in front of tokens, by their index.
using TrialInsertions = std::map<size_t, std::string>;

class HostCode {
public:
    // Of the evidence's only source. Nothing if the preprocessor fails, as the compile then does.
    static std::optional<HostCode> of(const CompileEvidence& evidence);

    // Without directives.
    std::vector<Token> tokens;

    const Preprocessed& text() const { return *m_text; }
    bool is_defined(std::string_view macro) const { return !m_text->macro(macro).definitions.empty(); }
    // "" for an index outside the code.
    std::string_view text_at(size_t index) const { return index < tokens.size() ? tokens[index].text : ""; }
    bool is_device_only(size_t index) const { return m_zones[index] == Zone::device_function; }
    bool installed_text_has(std::string_view part) const;

    // Its file and line, without a span.
    Place line_of(size_t index) const { return m_lines[index]->place(); }
    // Where it stands in its file. Nothing if a macro may have written it.
    std::optional<Place> written_place(size_t index) const;

    // One compile serves all passes. Nothing if the code does not compile.
    std::optional<std::vector<HostWarning>> warnings(const TrialInsertions& insertions = {}) const;
    // What that compile makes of C++, with no function inlined.
    std::optional<ObjectFile> object(const TrialInsertions& insertions = {}) const;

    // For a pass that got no warnings: a refusal, if the source itself compiles and may have one of these
    // kinds.
    Findings refusal_for_lack_of_trial(Topic topic, const Strings& options) const;

private:
    HostCode(const CompileEvidence& evidence, const Preprocessed& text);

    struct Trial {
        // Nothing if it failed.
        std::optional<std::string> messages;
        std::string object;
    };

    Trial compile(const TrialInsertions& insertions, const Strings& optimisation) const;
    bool needs_optimisation() const;
    Strings trial_options(Strings options, const std::string& object) const;
    std::string trial_source(const TrialInsertions& insertions) const;

    const CompileEvidence* m_evidence;
    const Preprocessed* m_text;
    // Beside the tokens.
    std::vector<const OwnLine*> m_lines;
    std::vector<Zone> m_zones;
};

// The warnings among a trial's messages that point into the project's code.
std::vector<HostWarning> parse_host_warnings(std::string_view messages);

// Nothing for C++, or where an int can hold an address.
std::optional<HostCode> c_code_with_64_bit_pointers(const CompileEvidence& evidence);

} // namespace cudacc
