// A "library" such as libc.so may be a script that names the real ones:
//     GROUP ( /lib/libc.so.6 libc_nonshared.a AS_NEEDED ( /lib64/ld-linux-x86-64.so.2 ) )
#pragma once

#include "command/link_command.h"

namespace cudacc {

// The inputs that a script names, in the state of the place where it stands. Other commands are skipped.
std::vector<LinkItem> read_linker_script(std::string_view text, InputState state);

} // namespace cudacc
