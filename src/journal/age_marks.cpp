#include "journal/age_marks.h"

#include "binary/hash.h"
#include "journal/build_journal.h"
#include "journal/journal.h"

#include <fcntl.h>
#include <unistd.h>

namespace cudacc {
namespace {

// A prime, since the sizes of objects are multiples of 8.
constexpr uint64_t k_length_of_age_filter = 65521;

// Not the object's own hash, under which the journal has its command.
uint64_t key_of_review(std::string_view object) {
    return hash_of(fmt::format("reviewed {:x}", hash_of(object)));
}

} // namespace

std::string journal_folder(const Settings& settings) {
    if (std::string of_build = journal_of_build(); !of_build.empty())
        return of_build;
    const std::string cache = user_folder("XDG_CACHE_HOME", ".cache");
    if (cache.empty() || !settings.journal)
        return "";
    return cache + "/journal-2";
}

AgeMarks::AgeMarks(const Settings& settings, System& system) : m_settings(settings) {
    const std::string folder = journal_folder(settings);
    if (folder.empty())
        return;
    m_path = folder + "/age";
    if (system.is_file(m_path))
        m_filter = system.read_or_empty(m_path);
}

bool AgeMarks::has(uint64_t key) const {
    const uint64_t position = key % k_length_of_age_filter;
    return position < m_filter.bytes.size() && m_filter.bytes[position] != 0;
}

void AgeMarks::set(uint64_t key) const {
    const int descriptor =
        open(m_path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600);
    if (descriptor < 0)
        return;
    // Like the rest of the journal, a mark may get lost.
    [[maybe_unused]] const ssize_t written =
        pwrite(descriptor, "x", 1, static_cast<off_t>(key % k_length_of_age_filter));
    close(descriptor);
}

bool AgeMarks::has_record(uint64_t hash) const {
    return std::ranges::any_of(Journal::for_settings(m_settings).find(hash),
                               [](const JournalEntry& entry) { return is_in(k_age_mark, entry.repairs); });
}

void AgeMarks::record(const std::string& path, uint64_t hash) const {
    Journal::for_settings(m_settings)
        .record({.compilation = {}, .object = path, .hash = hash, .repairs = {k_age_mark}});
}

bool AgeMarks::may_be_old(size_t file_size) const {
    return has(file_size);
}

bool AgeMarks::is_old_library(std::string_view bytes) const {
    return has(bytes.size()) && has_record(fingerprint_of(bytes));
}

bool AgeMarks::is_old_build_folder(const std::string& folder) const {
    return has(hash_of(folder)) && has_record(hash_of(folder));
}

bool AgeMarks::is_reviewed_object(std::string_view bytes) const {
    return has_record(key_of_review(bytes));
}

void AgeMarks::mark_object(size_t size) const {
    set(size);
}

void AgeMarks::mark_library(const std::string& path, std::string_view bytes) const {
    record(path, fingerprint_of(bytes));
    set(bytes.size());
}

void AgeMarks::mark_build_folder(const std::string& folder) const {
    record(folder, hash_of(folder));
    set(hash_of(folder));
}

void AgeMarks::mark_reviewed_object(const std::string& path, std::string_view bytes) const {
    record(path, key_of_review(bytes));
}

} // namespace cudacc
