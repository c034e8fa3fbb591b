// The journal remembers which command made which object, so that a link can name an object's source,
// look at its declarations and compile it again. It is only ever a help: whatever goes wrong with it,
// an object just has no known origin.
//
// An object is known by its contents, so it is found again inside an archive or under another name.
// The records lie in 256 files, chosen by that hash. Writing one is a single append, which needs no
// lock under make -j. A record has a mark, a length and a checksum, so the reader skips a torn one.
// A full file replaces its predecessor, which bounds the size without any sweep.
#pragma once

#include "settings/settings.h"
#include "toolchain/compilation.h"
#include "util/system.h"

namespace cudacc {

struct JournalEntry {
    Compilation compilation;
    std::string object;     // where it was written, as an absolute path
    uint64_t hash = 0;      // of the object
    int64_t started_at = 0; // nanoseconds since 1970
    Strings repairs = {};   // the names of those that its command needed
    int64_t written_at = 0; // the object's time of modification, which Journal::record fills in
    uint64_t variables = 0; // hash_of_variables, which it fills in too
};

// Of the variables that act as options of that compiler, such as CPATH. Their values are not recorded, so a
// command can be repeated only while they are the same.
uint64_t hash_of_variables(Dialect dialect, System& system);

class Journal {
public:
    static constexpr size_t k_file_count = 256;
    static constexpr size_t k_largest_file = 128 << 10;

    // With "" for a folder, it records and finds nothing.
    explicit Journal(std::string folder) : m_folder(std::move(folder)) {}
    // The user's own, unless it is switched off. Its folder's name holds the version of the format.
    static Journal for_settings(const Settings& settings);

    bool is_kept() const { return !m_folder.empty(); }
    void record(JournalEntry entry) const;
    // The entries for an object with this hash, newest first.
    std::vector<JournalEntry> find(uint64_t hash) const;

private:
    std::string file_for(uint64_t hash) const;

    std::string m_folder;
};

std::string encode_record(const JournalEntry& entry);
// The sound records among the bytes, oldest first. Those whose encoding lacks `part` are left out.
std::vector<JournalEntry> decode_records(std::string_view bytes, std::string_view part = "");

} // namespace cudacc
