// The files of config/, built into the program.
#pragma once

#include <span>
#include <string_view>

namespace cudacc::embedded {

extern const std::string_view libraries;
extern const std::string_view cache;
extern const std::string_view builds;
extern const std::string_view cub_headers;
extern const std::string_view drift;
extern const std::string_view errors;
extern const std::string_view headers;
extern const std::string_view removed_names;
extern const std::string_view silent_changes;
extern const std::string_view standard_names;
extern const std::string_view machine;
extern const std::string_view packages;
extern const std::string_view tools;
extern const std::string_view torch;

// A file of config/help.
struct HelpFile {
    std::string_view topic_name;
    std::string_view text;
};
extern const std::span<const HelpFile> help_files;

} // namespace cudacc::embedded
