// Every link must learn whether one of its inputs is part of an old program, and nearly always none is. A
// look-up in the journal for each would be too slow for that. So the journal keeps a small filter: one byte
// for each key, modulo the length of the file. The key of a file is its size, which the link knows anyway.
//
// It also holds each object that needed any other repair, since some of those concern the whole program.
//
// The filter errs towards yes, and the journal's records then decide. Setting a byte needs no lock.
#pragma once

#include "settings/settings.h"
#include "util/system.h"

namespace cudacc {

// Stands among the repairs of a journal entry whose command showed the program's age. All sources of such a
// command have been reviewed.
constexpr const char* k_age_mark = "(old program)";

// "" if no journal is kept.
std::string journal_folder(const Settings& settings);

class AgeMarks {
public:
    AgeMarks(const Settings& settings, System& system);

    // Nothing has been repaired here.
    bool empty() const { return m_filter.bytes.empty(); }
    bool may_be_old(size_t file_size) const;
    bool is_old_library(std::string_view bytes) const;
    // By its absolute path.
    bool is_old_build_folder(const std::string& folder) const;
    // A link has reviewed the object's source, and found no fault.
    bool is_reviewed_object(std::string_view bytes) const;

    // The object's own entry names a repair.
    void mark_object(size_t size) const;
    void mark_library(const std::string& path, std::string_view bytes) const;
    void mark_build_folder(const std::string& folder) const;
    void mark_reviewed_object(const std::string& path, std::string_view bytes) const;

private:
    bool has(uint64_t key) const;
    void set(uint64_t key) const;
    bool has_record(uint64_t hash) const;
    void record(const std::string& path, uint64_t hash) const;

    const Settings& m_settings;
    // Of the filter, or "".
    std::string m_path;
    Contents m_filter;
};

} // namespace cudacc
