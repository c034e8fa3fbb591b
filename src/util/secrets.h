// The log, the report and cudacc's messages end up in bug reports and in CI, so they show *** for:
// - the value after a name that suggests a secret: -DAPI_TOKEN=x, DB_PASSWORD=x, --password x
// - the value of any other macro or variable, unless it is plainly code, a version or a path
// - the user part of a URL, and the values in its query
// - a token of a well-known form, such as ghp_...
// - under any name, the value of a secret variable in our environment or on our command line
#pragma once

#include "util/text.h"

namespace cudacc {

// For a line of prose, or of words that are quoted for sh.
std::string without_secrets(const std::string& text);
// For the words of a command, each of which may hold spaces.
Strings words_without_secrets(Strings words);

} // namespace cudacc
