// Which of the project's files an #include of cutil.h or helper_cuda.h may mean.
//
// A suite of programs often has one that carries its own copy of such a header, while the others take it from
// NVIDIA's SDK, through an -I whose folder is gone. Those others do not mean the copy.
#pragma once

#include "util/system.h"

namespace cudacc {

bool has_sdk_stand_in(const std::string& header);

// Whether one of the command's header folders is the SDK's by its name, and none that is missing is another.
bool names_lost_sdk(const Strings& header_folders, System& system);

// Whether the header is beside the main function of a program, and the source is outside that folder.
bool belongs_to_other_program(const std::string& header, const std::string& source, System& system);

} // namespace cudacc
