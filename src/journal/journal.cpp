#include "journal/journal.h"

#include "binary/file.h"
#include "binary/hash.h"
#include "journal/age_marks.h"
#include "journal/serial.h"
#include "util/files.h"
#include "util/privacy.h"

#include <fcntl.h>
#include <unistd.h>

namespace cudacc {

CUDACC_SERIALIZE(JournalEntry, compilation, object, hash, started_at, repairs, written_at, variables)

namespace {

constexpr std::string_view k_mark = "\xf7\x63\x63\x4a";

struct RecordHeader {
    uint64_t length = 0;
    uint64_t checksum = 0;
};

int open_to_append(const std::string& path) {
    return open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0600);
}

} // namespace

uint64_t hash_of_variables(Dialect dialect, System& system) {
    std::vector<const char*> names{"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};
    if (dialect == Dialect::nvcc)
        append(names, {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"});
    return hash_of(join(mapped(names, [&](const char* name) { return system.variable(name); }), "\n"));
}

std::string encode_record(const JournalEntry& entry) {
    const std::string payload = to_bytes(entry);
    const RecordHeader header{payload.size(), hash_of(payload)};
    return std::string(k_mark).append(reinterpret_cast<const char*>(&header), sizeof header).append(payload);
}

std::vector<JournalEntry> decode_records(std::string_view bytes, std::string_view part) {
    std::vector<JournalEntry> entries;
    for (size_t at = bytes.find(k_mark); at != std::string_view::npos; at = bytes.find(k_mark, at)) {
        at += k_mark.size();
        if (bytes.size() - at < sizeof(RecordHeader))
            break;
        const auto header = read_at<RecordHeader>(bytes, at);
        const std::string_view payload = bytes.substr(at + sizeof header, header.length);
        if (payload.size() == header.length && contains(payload, part) && hash_of(payload) == header.checksum)
            if (std::optional<JournalEntry> entry = from_bytes<JournalEntry>(payload))
                entries.push_back(std::move(*entry));
    }
    return entries;
}

Journal Journal::for_settings(const Settings& settings) {
    return Journal(journal_folder(settings));
}

std::string Journal::file_for(uint64_t hash) const {
    return fmt::format("{}/{:02x}", m_folder, hash % k_file_count);
}

void Journal::record(JournalEntry entry) const {
    entry.written_at = modification_time(entry.object);
    entry.variables = hash_of_variables(entry.compilation.dialect, System::real());
    const std::string bytes = encode_record(entry);
    if (m_folder.empty() || bytes.size() > k_largest_file / 2)
        return;
    const std::string path = file_for(entry.hash);
    int descriptor = open_to_append(path);
    if (descriptor < 0 && errno == ENOENT && make_private_folder(m_folder))
        descriptor = open_to_append(path);
    if (descriptor < 0)
        return;
    const bool is_written = write(descriptor, bytes.data(), bytes.size()) > 0;
    if (is_written && lseek(descriptor, 0, SEEK_CUR) > static_cast<off_t>(k_largest_file))
        rename(path.c_str(), (path + ".old").c_str());
    close(descriptor);
}

std::vector<JournalEntry> Journal::find(uint64_t hash) const {
    std::vector<JournalEntry> found;
    if (m_folder.empty() || !is_private(m_folder))
        return found;
    // A file holds hundreds of records, and decoding them all would cost milliseconds for each object.
    const std::string encoded_hash = to_bytes(hash);
    for (const std::string& path : {file_for(hash) + ".old", file_for(hash)})
        if (is_private(path))
            for (JournalEntry& entry : decode_records(System::real().read_or_empty(path).bytes, encoded_hash))
                if (entry.hash == hash)
                    found.push_back(std::move(entry));
    std::ranges::reverse(found);
    return found;
}

} // namespace cudacc
