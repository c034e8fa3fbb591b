#include "util/privacy.h"

#include <sys/stat.h>
#include <unistd.h>

namespace cudacc {

bool is_private(const std::string& path) {
    struct stat status {};
    return lstat(path.c_str(), &status) == 0 && status.st_uid == geteuid() &&
           !(status.st_mode & (S_IWGRP | S_IWOTH));
}

} // namespace cudacc
