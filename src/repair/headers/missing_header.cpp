#include "repair/headers/missing_header.h"

#include "repair/headers/project_headers.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

Finding header_refusal(const Diagnostic& error, Topic topic, std::string_view state,
                       const std::string& advice) {
    return {Verdict::refusal,
            topic,
            fmt::format("{}: {} {}", error.place(), error.missing_header, state),
            {advice}};
}

std::string how_to_install(const HeaderPackage& package, const CompileEvidence& evidence) {
    if (!package.advice.empty())
        return package.advice;
    if (package.conda.empty())
        return "its package is " + package.package;
    std::vector<int> version = version_numbers(evidence.toolkit.version(evidence.context.system));
    if (version.size() < 2)
        version = {13, 0};
    // pip's packages had the major version in their names until CUDA 13.
    std::string pip_suffix;
    if (version[0] < 13)
        pip_suffix = fmt::format("-cu{}", version[0]);

    std::string text = fmt::format("its package is {} for apt, {} for conda, and {} for pip", package.package,
                                   package.conda, package.pip);
    text = replace_all(text, "{version}", fmt::format("{}-{}", version[0], version[1]));
    text = replace_all(text, "{major}", std::to_string(version[0]));
    return replace_all(text, "{cu}", pip_suffix);
}

Finding explain_only_copy(const Diagnostic& error, const std::string& copy) {
    const std::string& header = error.missing_header;
    if (!("/" + copy).ends_with("/" + header))
        return header_refusal(
            error, Topic::missing_header, "is not spelled as the file is",
            fmt::format("it is {}; paths on Linux are case-sensitive, and use only /", copy));
    std::string folder = ".";
    if (copy != header)
        folder = copy.substr(0, copy.size() - header.size() - 1);
    return header_refusal(error, Topic::missing_header, "is in another folder of the project",
                          fmt::format("it is {}: add {}", copy, shell_word("-I" + folder)));
}

} // namespace

const Diagnostic* first_missing_header(const CompileEvidence& evidence) {
    return find_first(evidence.errors, [](const Diagnostic& error) { return !error.missing_header.empty(); });
}

Findings explain_header_of_project(const Diagnostic& error, const CompileEvidence& evidence) {
    if (!evidence.is_project_file(error.file))
        return {};
    const Strings copies = copies_in_project(error, evidence);
    if (copies.size() > 1)
        return {header_refusal(error, Topic::missing_header, "is in several folders of the project",
                               fmt::format("add -I for the one that is meant: {}", some_of(copies, 4)))};
    if (copies.size() == 1)
        return {explain_only_copy(error, copies[0])};
    const Strings submodules = empty_submodules(error, evidence.context);
    if (submodules.empty())
        return {};
    return {header_refusal(
        error, Topic::missing_header, "may belong to a git submodule that is empty",
        fmt::format("run git submodule update --init --recursive, for {}", some_of(submodules)))};
}

Finding explain_header_of_package(const Diagnostic& error, const HeaderPackage& package,
                                  const CompileEvidence& evidence) {
    return header_refusal(error, Topic::header_folder, package.state, how_to_install(package, evidence));
}

} // namespace cudacc
