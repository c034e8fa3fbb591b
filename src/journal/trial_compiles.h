// Compiles whose objects are only looked at: for their types, or to compare them with an object of the link.
//
// A trial's files are named after its own command, and no command names a temporary of nvcc's. So a trial is
// the same run in every link that needs it, whatever else that link has tried, and can be recalled.
#pragma once

#include "binary/binaries.h"
#include "toolchain/compilation.h"

#include <map>

namespace cudacc {

// Where the compile has failed, its file is no object.
struct Trial {
    Binary file;
    std::string dump = {};
    // Every file that the compiler read, the source among them, if it has told.
    std::optional<Strings> files_read = {};
};

class TrialCompiles {
public:
    TrialCompiles(System& system, std::string scratch) : m_system(system), m_scratch(std::move(scratch)) {}

    // To see whether the command still gives the same code.
    const Trial& repeat(const Compilation& compilation);
    const Binary& with_debug_info(const Compilation& compilation, const Strings& host_options = {});
    // Only the host's part of the CUDA source from which the running nvcc has made `object`, which takes a
    // fraction of the time of the whole. Null unless that gives the object's very code.
    const Binary* host_code_with_debug_info(const Compilation& compilation, const std::string& object);
    // Its dump has gcc's trees, which alone show the types of a call without a prototype.
    const Trial& with_trees(const Compilation& compilation);

private:
    std::string object_for(const Compilation& compilation, const Strings& host_options) const;
    Captured compile(const Compilation& compilation, Strings host_options, const std::string& object);
    const Trial& run_once(const Compilation& compilation, const Strings& host_options);
    std::string copy_temporary(const std::string& path);

    System& m_system;
    std::string m_scratch;
    std::map<std::string, Trial> m_trials; // by the path of the object
};

} // namespace cudacc
