#include "command/newer_options.h"

#include "util/pattern.h"

namespace cudacc {

bool may_have_newer_option(const CommandLine& command) {
    // Most builds have these, and nvcc --help takes time.
    const Strings everyday{"-Wall",    "-Wextra",  "-fPIC", "-fpic", "-fopenmp",
                           "-pthread", "-march=*", "-Os",   "-Og"};
    return std::ranges::any_of(command.arguments, [&](const Argument& argument) {
        if (argument.option == Option::unknown)
            return true;
        return argument.option == Option::other && argument.owner == Owner::gcc &&
               !matches_any(everyday, argument.words[0]);
    });
}

void learn_nvcc_options(std::string_view help) {
    // "--fmax-errors <number>      (-fmax-errors)"
    static const Regex form("^(--[-_a-zA-Z0-9]+) *([^ (][^(]*)? *\\((-[-_a-zA-Z0-9]+)\\)");
    for (const std::string& line : split(help, "\n")) {
        if (!line.starts_with("--"))
            continue;
        const std::optional<Strings> groups = form.search(line);
        if (!groups)
            continue;
        const Shape shape = (*groups)[2].empty() ? Shape::flag : Shape::separate;
        add_nvcc_option((*groups)[1], shape);
        add_nvcc_option((*groups)[3], shape);
    }
}

} // namespace cudacc
