// The files that a compiler's command makes.
#pragma once

#include "command/command_line.h"
#include "util/system.h"

#include <map>

namespace cudacc {

bool makes_objects(const CommandLine& command);
std::string object_of(const CommandLine& command, const std::string& source);
// The program, library or file that the command makes; of several objects, the first.
std::string output_of(const CommandLine& command);

// The same compile, except that its object goes to that path. Nothing unless the command makes one object,
// and neither its contents nor any other file would change.
std::optional<CommandLine> with_object_at(const std::string& path, CommandLine command, System& system);

// Notes the times of all files that may be the command's result, before it runs.
class OutputWatch {
public:
    explicit OutputWatch(const CommandLine& command);

    bool was_written(const std::string& path) const;
    void remove_written() const;

private:
    std::map<std::string, int64_t> m_times;
};

} // namespace cudacc
