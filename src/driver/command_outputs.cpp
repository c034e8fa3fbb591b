#include "driver/command_outputs.h"

#include "command/splitting.h"
#include "finding/side_outputs.h"
#include "repair/proof/preprocessing.h"
#include "util/files.h"

namespace cudacc {
namespace {

std::string in_output_folder(const CommandLine& command, const std::string& name) {
    if (!command.has(Option::output_folder))
        return name;
    return in_folder(command.value(Option::output_folder), name);
}

Strings possible_outputs(const CommandLine& command) {
    if (command.has(Option::output) || combines_sources(command))
        return {output_of(command)};
    Strings paths;
    for (const std::string& source : command.sources()) {
        for (const char* ending :
             {".o", ".s", ".ll", ".bc", ".ptx", ".cubin", ".fatbin", ".ltoir", ".optixir"})
            paths.push_back(in_output_folder(command, stem_of(source) + ending));
        paths.push_back(in_output_folder(command, file_name(source) + ".cpp.ii"));
    }
    return paths;
}

} // namespace

bool makes_objects(const CommandLine& command) {
    return command.has_flag({"-c", "--compile", "-dc", "--device-c", "-dw", "--device-w"}) &&
           !command.has(Option::preprocess) && !command.has_flag({"-S", "-fsyntax-only"});
}

std::string object_of(const CommandLine& command, const std::string& source) {
    if (command.has(Option::output))
        return in_output_folder(command, command.output());
    return in_output_folder(command, stem_of(source) + ".o");
}

std::string output_of(const CommandLine& command) {
    if (command.has(Option::output))
        return in_output_folder(command, command.output());
    if (command.has(Option::device_link))
        return in_output_folder(command, "a_dlink.o");
    if (command.has_flag({"-lib", "--lib"}))
        return in_output_folder(command, "a.a");
    if (makes_objects(command) && !command.sources().empty())
        return object_of(command, command.sources()[0]);
    return in_output_folder(command, command.output());
}

std::optional<CommandLine> with_object_at(const std::string& path, CommandLine command, System& system) {
    const CommandLine whole = whole_command(command, system);
    const std::string object = output_of(command);
    if (!makes_objects(whole) || whole.sources().size() != 1 || output_of(whole) != object)
        return std::nullopt;
    if (whole.has(Option::output_folder) || whole.has(Option::end_of_options))
        return std::nullopt;
    const std::optional<Strings> naming_options = options_that_keep_names(whole, object);
    if (!naming_options)
        return std::nullopt;
    command.remove(Option::output);
    command.add({"-o", path});
    command.add(*naming_options);
    return command;
}

OutputWatch::OutputWatch(const CommandLine& command) {
    for (const std::string& path : possible_outputs(command))
        m_times[path] = modification_time(path);
}

bool OutputWatch::was_written(const std::string& path) const {
    return m_times.contains(path) && modification_time(path) != m_times.at(path);
}

void OutputWatch::remove_written() const {
    for (const auto& [path, time] : m_times)
        if (was_written(path))
            remove_file(path);
}

} // namespace cudacc
