#include "wrap/failures/spaced_folder.h"

#include "buildfile/make_output.h"
#include "util/paths.h"
#include "util/pattern.h"

#include <map>

namespace cudacc {
namespace {

using MakeValues = std::map<std::string, std::string>;

// Only plain references are followed. Anything else stays, and then names no folder.
std::string with_make_values(std::string text, const MakeValues& values) {
    constexpr int deepest_reference = 8;
    static const Regex reference("\\$[({]([A-Za-z_0-9]+)[)}]");
    for (int i = 0; i < deepest_reference; i++) {
        const std::optional<Strings> found = reference.search(text);
        if (!found || !values.contains((*found)[1]))
            break;
        text = replace_all(text, (*found)[0], values.at((*found)[1]));
    }
    return text;
}

} // namespace

std::optional<Finding> explain_spaced_folder(const std::string& folder, const std::string& target,
                                             System& system) {
    static const Regex assignment("^ *([A-Za-z_0-9]+)[ \t]*[:?]?=[ \t]*([^# \t]+)([ \t]*)(#.*)?$");
    const std::string makefile = default_makefile_in(folder, system);
    const std::string text(system.read_or_empty(in_folder(folder, makefile)).bytes);
    const auto is_source_of_target = [&](const std::string& file) {
        return stem_of(file) == stem_of(target);
    };

    MakeValues values{{"CURDIR", folder}};
    for (const std::string& line : split(text, "\r\n")) {
        const std::optional<Strings> found = assignment.search(line);
        if (!found)
            continue;
        const std::string& name = (*found)[1];
        const std::string value = with_make_values((*found)[2], values);
        values[name] = value;
        const bool ends_in_blank = !(*found)[3].empty();
        if (!ends_in_blank ||
            !Regex(fmt::format("(^|\n)[^\t\n#=]*:[^\n=]*\\$[({{]{}[)}}]/", name)).search(text) ||
            std::ranges::none_of(system.list_folder(in_folder(folder, value)), is_source_of_target))
            continue;
        return Finding{
            Verdict::refusal,
            Topic::make_prerequisite,
            fmt::format("{} ends in a blank, so make takes $({})/... for two names", name, name),
            {fmt::format("in {}, end the line that sets {} directly after {}", makefile, name, (*found)[2])}};
    }
    return std::nullopt;
}

} // namespace cudacc
