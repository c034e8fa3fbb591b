// Where an object came from: a source of this very command, an earlier compile that the journal knows, or a
// source nearby that compiles to the same code. Everything here is found on first use, so a sound build pays
// for none of it.
//
// origins.cpp finds the command of an object, traced_origins.cpp the sources of a file that came built, and
// origin_readings.cpp reads what a source declares.
#pragma once

#include "binary/binaries.h"
#include "journal/journal.h"
#include "journal/nearby_sources.h"
#include "journal/trial_compiles.h"
#include "source/declarations.h"
#include "source/translation_unit.h"

namespace cudacc {

struct Origin {
    Compilation compilation;
    // When an earlier command began to compile it. Nothing for a source of this command.
    std::optional<int64_t> compiled_at = {};
    // The object, if this command made it.
    std::string own_object = {};
    // The names of the repairs that it needed to compile.
    Strings repairs = {};

    bool is_this_command() const { return !compiled_at; }
    std::string source() const { return compilation.path_of(compilation.source); }
};

// What a command compiles on its way to the link.
struct OwnCompilations {
    std::vector<Compilation> all;
    // The source of each object that was compiled apart.
    std::map<std::string, std::string> sources_by_object;
    // The command's other inputs, which came built.
    Strings prebuilt;
    // The names of the repairs that each source has had.
    std::map<std::string, Strings> repairs_by_source = {};
};

class Origins {
public:
    // Compiles that only serve for looking go into the scratch folder.
    Origins(System& system, const OwnCompilations& own, Journal journal, const Toolkit& toolkit,
            std::string scratch);

    // Null if it is unknown. The source may have changed since.
    const Origin* of(const Binary& object) const;
    // Null also if a source or a header has been touched since, or CPATH or its kin differ. Good enough for
    // reading them.
    const Origin* untouched(const Binary& object) const;
    // Null also if the same command no longer gives the same code. Only then may it be compiled again.
    const Origin* reproducible(const Binary& object) const;

    // For an object of unknown origin, why the journal does not help, as the end of a sentence.
    std::string why_unknown(const Binary& object) const;
    // For an object of known origin that is not untouched, why not, likewise.
    std::string why_touched(const Binary& object) const;
    // Notes that a repair will make this object, so that later looks at the link know its origin.
    void expect(const std::string& object, const Origin& origin) const;
    // Likewise for a copy of an archive, whose members the journal knows by the path and time of the
    // original.
    void expect_copy(const std::string& copy, const std::string& archive) const;

    // The next three also serve files that came built. Their commands may be guesses, so these origins are
    // only for reading. The proven sources of an object or a shared library. Empty unless all are known.
    std::vector<const Origin*> sources_of(const Binary& file) const;
    // The proven source in which the file defines the symbol, or null.
    const Origin* source_defining(const Binary& file, std::string_view symbol) const;
    // Sources that are probably the file's. They may veto a repair, and never prove one.
    std::vector<const Origin*> likely_sources_of(const Binary& file) const;
    // An origin's source and headers as a search of the text finds them, which runs no compiler.
    const SourceWithHeaders& texts_of(const Binary& file, const Origin& origin) const;
    // Whether the header is installed, and so no part of the file's project.
    bool is_installed_for(const Binary& file, const std::string& header) const;
    const NearbySources& nearby() const { return m_nearby; }
    const Toolkit& toolkit() const { return m_toolkit; }

    // The first line of the source itself that has the identifier; 0 if none does, or it has changed.
    int line_of(const Origin& origin, std::string_view identifier) const;
    const TranslationUnit& unit(const Origin& origin) const;
    // Of the host's code, which is what the linker sees.
    const Declarations& declarations(const Origin& origin) const;
    // The object's own debug information if that has the name; else that of a copy compiled with -g.
    const DebugInfo& debug_info(const Binary& object, std::string_view symbol) const;
    // Whether a compile of that source of the file has the very types that the file was built with.
    bool shows_types(const Binary& file, const Origin& origin) const;
    // That of a copy compiled with -g.
    const DebugInfo& debug_info(const Origin& origin, std::string_view symbol) const;
    const Trial& trees(const Origin& origin) const { return m_trials.with_trees(origin.compilation); }

private:
    // What is known of one object or library. A link may ask the same for each of hundreds of names.
    struct Record {
        std::optional<Origin> origin;
        std::optional<bool> is_untouched = {};
        std::optional<bool> is_reproducible = {};
        bool has_doubtful_records = false;
        bool had_other_variables = false;
        std::map<std::string, std::optional<Origin>> traced = {}; // by source
        std::optional<const Origin*> traced_by_name = {};
        std::optional<std::vector<Origin>> likely = {};
        std::map<std::string, bool> is_installed = {}; // by header
    };
    // What has been read of one origin's source.
    struct Readings {
        const SourceWithHeaders* texts = nullptr;
        std::optional<TranslationUnit> unit;
        std::optional<Declarations> declarations;
        std::optional<std::unordered_map<std::string, int>> first_lines;
        const Binary* debug_copy = nullptr;
        std::optional<bool> shows_types;
    };

    Record& record_of(const Binary& object) const;
    std::optional<Origin> from_this_command(const Binary& object) const;
    std::optional<Origin> from_repair(const Binary& object) const;
    std::string original_of(const std::string& archive) const;
    bool may_be_untouched(const Record& record) const;
    bool are_untouched(const Strings& paths, const Origin& origin) const;
    const Origin* traced(const Binary& file, const std::string& source) const;
    const Origin* first_traced(const Binary& file, const Strings& sources) const;
    const Origin* source_of_object(const Binary& object) const;
    std::vector<const Origin*> sources_of_library(const Binary& library) const;

    System& m_system;
    const OwnCompilations& m_own;
    Journal m_journal;
    const Toolkit& m_toolkit;
    std::string m_scratch;
    NearbySources m_nearby;
    mutable TrialCompiles m_trials;
    mutable std::unordered_map<const Binary*, Record> m_records;
    mutable std::unordered_map<const Origin*, Readings> m_readings;
};

// The -I and -isystem folders of a compilation, as seen from our working folder.
Strings include_folders_of(const Compilation& compilation);

} // namespace cudacc
