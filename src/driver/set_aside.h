#pragma once

#include "util/files.h"
#include "util/scratch.h"

namespace cudacc {

// Keeps a good output out of the way of a relink, which may fail and delete it.
class SetAside {
public:
    explicit SetAside(std::string output) : m_output(std::move(output)), m_folder(folder_of(m_output)) {
        move_file(m_output, m_folder.file("output"));
    }

    void restore() const { move_file(m_folder.file("output"), m_output); }

private:
    std::string m_output;
    Scratch m_folder;
};

} // namespace cudacc
