// A folder of compatibility headers holds many, and a project wants only those that it uses.
#pragma once

#include "wrap/patch/edits.h"
#include "wrap/patch/project.h"
#include "wrap/record.h"

namespace cudacc {

// As copy_into_project. But of a folder, it copies only the headers that the call's sources read or name in
// an #include, also in a branch that was not taken. If it finds none, it copies all.
std::string copy_needed_headers(const Project& project, const std::string& path, const RecordedCall& call,
                                Edits& edits);

} // namespace cudacc
