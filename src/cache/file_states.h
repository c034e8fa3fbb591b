// Tells whether a path still is what a tool saw. Its state is one number, and 0 if it does not exist.
//
// A file's state comes from its contents, so neither `touch` nor a fresh checkout changes it. Large files,
// which are mostly the tools themselves, go by their size and times instead.
#pragma once

#include "cache/footprint.h"

#include <cstdint>
#include <unordered_map>

namespace cudacc {

// Each call has a scratch folder with a random name. This takes that name out of a text.
std::string without_scratch_name(std::string text, const std::string& scratch);

// A time such that a file which changes from now on will not seem older.
int64_t file_clock_now();

class FileStates {
public:
    explicit FileStates(std::string scratch) : m_scratch(std::move(scratch)) {}

    uint64_t state_of(const Input& input);
    // Nothing if it may have changed since that time, so that a tool which started then saw something else.
    std::optional<uint64_t> state_since(const Input& input, int64_t time);
    // Whether a folder on the way to an input may have been swapped since then. The files in it would not
    // tell.
    bool has_folder_moved(const std::vector<Input>& inputs, int64_t time) const;

    bool is_in_scratch(const std::string& path) const { return path.starts_with(m_scratch + "/"); }

private:
    struct Hashed {
        uint64_t inode;
        int64_t changed_at;
        uint64_t hash;
    };

    uint64_t hash_of_contents(const std::string& path, uint64_t inode, int64_t changed_at);

    std::string m_scratch;
    // Most trials read the same headers.
    std::unordered_map<std::string, Hashed> m_hashed;
};

} // namespace cudacc
