#pragma once

#include <string>

namespace cudacc {

// Whether it is ours, is no link, and nobody else may write it. What cudacc runs or links comes only from
// such files.
bool is_private(const std::string& path);

} // namespace cudacc
