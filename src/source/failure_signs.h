// Tells from a compiler's messages whether the code or the machine is at fault.
#pragma once

#include "source/diagnostics.h"
#include "tables/machine.h"
#include "util/pattern.h"

namespace cudacc {

// A compile that stops at an option has none.
inline bool has_error_in_file(const std::vector<Diagnostic>& errors) {
    return std::ranges::any_of(errors, [](const Diagnostic& error) { return !error.file.empty(); });
}

// `death` is a key of signs_of_death in config/machine.toml.
inline bool is_sign_of(const std::string& death, const std::string& line) {
    static const std::map<std::string, Regex> signs = [] {
        std::map<std::string, Regex> compiled;
        for (const auto& [name, expressions] : machine_tables().signs_of_death)
            compiled.emplace(name, Regex(join(expressions, "|")));
        return compiled;
    }();
    // An indented line is quoted from the source.
    return !line.starts_with(' ') && signs.at(death).search(line);
}

} // namespace cudacc
