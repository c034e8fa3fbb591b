#pragma once

#include <string>

namespace cudacc {

// A private folder that goes, with all it holds, when this object does.
class Scratch {
public:
    // In TMPDIR, or else a usual place. The path needs no quoting: it passes through nvcc's shell,
    // comma lists and LD_PRELOAD. Throws Error if no place is writable.
    Scratch();
    // Hidden in the given folder, so that a rename reaches that folder's files.
    explicit Scratch(const std::string& parent);
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    const std::string& path() const { return m_path; }
    std::string file(std::string_view name) const;

private:
    std::string m_path;
};

} // namespace cudacc
