#include "buildfile/cmake_trace.h"

#include <nlohmann/json.hpp>

namespace cudacc {

Strings trace_options(const std::string& file) {
    return {"--trace-expand", "--trace-format=json-v1", "--trace-redirect=" + file};
}

CMakeTrace read_cmake_trace(std::string_view text) {
    CMakeTrace trace;
    for (const std::string& line : split(text, "\n")) {
        try {
            const auto entry = nlohmann::json::parse(line);
            trace.push_back({.file = entry.value("file", ""),
                             .line = entry.value("line", 0),
                             .depth = entry.value("global_frame", 0),
                             .name = lower_case(entry.at("cmd").get<std::string>()),
                             .arguments = entry.value("args", Strings{})});
        } catch (const nlohmann::json::exception&) {
            // The first line holds only the format's version.
            continue;
        }
    }
    return trace;
}

} // namespace cudacc
