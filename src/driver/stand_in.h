// Makes the compiler run us in place of ld. There the command is complete and the temporary
// objects still exist, so a repair costs one more link and no compile.
#pragma once

#include "driver/call.h"
#include "util/scratch.h"

namespace cudacc {

// Fills the scratch folder, and changes the command and the environment to lead the compiler there.
// `output` is where the user wants the result.
void insert_stand_in(const Call& call, const std::string& output, const Scratch& scratch,
                     CommandLine& command, EnvironmentChanges& environment);

} // namespace cudacc
