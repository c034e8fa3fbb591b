// The command names a library by a path that is gone, as in a toolkit that has been replaced.
#include "link/families.h"
#include "repair/compile_evidence.h"
#include "tables/libraries.h"

namespace cudacc {
namespace {

// If the linker got to see the path, the link loop has weighed it, with the objects at hand.
bool has_reached_linker(const std::string& path, std::string_view messages) {
    return contains(messages, "cannot find " + path) || contains(messages, "cannot open " + path);
}

// Builds of BLAS differ in the width of their integers, and those of MPI in their handles.
bool builds_may_differ(const Family& family) {
    return family.has_32_bit_integers || is_in("mpi.h", family.headers);
}

bool is_unversioned_library(const std::string& path) {
    return file_name(path).starts_with("lib") && is_one_of(extension_of(path), ".so", ".a");
}

// An archive stays one. -l finds the toolkit's, which have no shared twin of the same name.
std::string flag_for(const std::string& path) {
    const std::string name = library_name_of(path);
    const bool is_only_static = contains(name, "_static") || is_one_of(name, "cudadevrt", "culibos");
    if (path.ends_with(".a") && !is_only_static)
        return "-l:" + file_name(path);
    return "-l" + name;
}

} // namespace

Findings replace_stale_library_paths(const CompileEvidence& evidence) {
    Findings findings;
    for (const Argument& argument : evidence.command.arguments) {
        const std::string& path = argument.value;
        if (argument.option != Option::input || !is_unversioned_library(path) ||
            !contains(evidence.run.messages, path) || evidence.context.system.is_file(path))
            continue;
        const std::string name = library_name_of(path);
        const Family* family = family_of_library(name);
        if (!family || !has_moved(path, *family, evidence.context.system) ||
            has_reached_linker(path, evidence.run.messages))
            continue;
        findings.push_back(
            {.verdict = Verdict::repair,
             .topic = Topic::library_path,
             .reasons = {fmt::format("that file is gone, and it is a library of {}", family->name)},
             .plan = {.fixes = {ReplaceArgument{Option::input, path, {flag_for(path)}}}}});
        if (!is_usual_folder(*family, folder_of(path)) || builds_may_differ(*family))
            findings.back().assumption =
                fmt::format("the installed lib{} is compatible with the one at the old path", name);
    }
    return findings;
}

} // namespace cudacc
