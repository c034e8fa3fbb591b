// Values on disk, by key: private to the user, bounded, and safe to delete at any time. Nothing here fails;
// a value that cannot be written or read is just not there.
//
// Each value is one compressed file with a checksum, which gets its name only when it is whole, so parallel
// jobs need no lock. The files lie in 16 folders. Adding one to a full folder removes the least
// recently used.
#pragma once

#include <optional>
#include <string>

namespace cudacc {

// Whether the folder's disk is far from full.
bool has_free_space(const std::string& folder);

class Store {
public:
    static constexpr size_t k_usual_size = 512 << 20;

    explicit Store(std::string folder, size_t most_bytes = k_usual_size)
        : m_folder(std::move(folder)), m_most_bytes(most_bytes) {}

    // The key itself is never written, only its SHA-256.
    std::optional<std::string> get(std::string_view key) const;
    void put(std::string_view key, std::string_view value) const;

private:
    std::string file_for(std::string_view key) const;

    std::string m_folder;
    size_t m_most_bytes;
};

} // namespace cudacc
