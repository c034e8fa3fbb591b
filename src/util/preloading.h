// The environment for a program that is to start with a library of ours.
#pragma once

#include "util/text.h"

namespace cudacc {

// LD_PRELOAD with these libraries after the user's own. The variable cannot hold a space or a
// colon, so such a path is reached through a link in the scratch folder.
std::string preload_list(const Strings& libraries, const std::string& scratch);

// ASAN_OPTIONS that let a sanitized program start behind a preloaded library.
std::string asan_options_for_preloading();

} // namespace cudacc
