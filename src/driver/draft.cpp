#include "driver/draft.h"

#include "util/files.h"

#include <cstdio>
#include <sys/stat.h>
#include <unistd.h>

namespace cudacc {

Draft::Draft(std::string output, const std::string& scratch)
    : m_output(std::move(output)), m_path(in_folder(folder_of(m_output), "." + file_name(scratch))) {}

bool Draft::is_possible_for(const std::string& output) {
    struct stat status {};
    if (output == "-" || (lstat(output.c_str(), &status) == 0 && !S_ISREG(status.st_mode)))
        return false;
    return access(folder_of(output).c_str(), W_OK) == 0;
}

bool Draft::exists() const {
    return is_file(m_path);
}

void Draft::hide_output() const {
    // A build that works must not fail over this.
    if (is_possible_for(m_output))
        std::rename(m_output.c_str(), m_path.c_str());
}

void Draft::publish() const {
    if (exists())
        move_file(m_path, m_output);
}

void Draft::discard() const {
    remove_file(m_path);
}

} // namespace cudacc
