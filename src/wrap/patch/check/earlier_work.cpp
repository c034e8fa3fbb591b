#include "wrap/patch/check/earlier_work.h"

#include "buildfile/cmake_cache.h"
#include "util/files.h"

#include <set>

namespace cudacc {
namespace {

Strings products_of(const BuildStep& step) {
    if (step.command.has(Option::preprocess) || step.command.values(Option::input).empty())
        return {};
    if (step.command.has(Option::output) || step.command.links())
        return {in_folder(step.folder, step.command.output())};
    return mapped(step.command.sources(),
                  [&](const std::string& source) { return in_folder(step.folder, stem_of(source) + ".o"); });
}

std::set<std::string> up_to_date_products(std::list<Inquiry>& inquiries, const Project& project) {
    std::set<std::string> names;
    for (Inquiry& inquiry : inquiries) {
        if (inquiry.build.needs_replay())
            continue;
        try {
            for (const BuildStep& step : inquiry.answer_for({}).steps)
                for (const std::string& path : products_of(step))
                    if (!step.is_for_other_target && is_file(path) && project.is_older_than_build(path))
                        names.insert(project.name_of(path));
        } catch (const Unanswered&) {
            // Only the objects that the links name can then show a gap.
            continue;
        }
    }
    return names;
}

std::set<std::string> cmake_folders_of(const RecordedCalls& calls) {
    std::set<std::string> above;
    for (const RecordedCall& call : calls)
        for (std::string folder = call.folder; folder.size() > 1; folder = folder_of(folder))
            above.insert(folder);
    std::erase_if(above, [](const std::string& folder) { return !is_file(folder + "/CMakeCache.txt"); });
    return above;
}

// The repairs of a configuration stay in CMake's cache, so the next one needs none.
bool keeps_earlier_repair(const CMakeCache& cache, const RecordedCalls& calls, const Strings& command) {
    const auto was_repaired = [&](Topic topic) {
        return std::ranges::any_of(calls, [&](const RecordedCall& call) {
            return call.arguments.empty() && is_in(topic, call.findings, &Finding::topic);
        });
    };
    const char* minimum = "CMAKE_POLICY_VERSION_MINIMUM";
    if (cache.has(minimum) && !was_repaired(Topic::cmake_policies) && !contains(join(command), minimum) &&
        variable(minimum).empty())
        return true;
    return contains(cache.value("CMAKE_PROJECT_INCLUDE_BEFORE"), "cudacc") &&
           !was_repaired(Topic::nvcc_path) && !was_repaired(Topic::compiler_path);
}

} // namespace

Strings earlier_work_behind(const RecordedCalls& calls, std::list<Inquiry>& inquiries, const Project& project,
                            const Strings& command) {
    Strings sentences;
    if (const std::set<std::string> names = up_to_date_products(inquiries, project); !names.empty())
        sentences.push_back(not_compiled_by_build(names));
    for (const std::string& folder : cmake_folders_of(calls)) {
        const CMakeCache cache(project.system, folder);
        const std::string first_record =
            fmt::format("{}/CMakeFiles/{}/CMakeSystem.cmake", folder, cache.version());
        if (project.is_older_than_build(first_record) && keeps_earlier_repair(cache, calls, command))
            sentences.push_back(
                fmt::format("an earlier configuration left a repair in {}: delete that file, and "
                            "configure under wrap --patch too",
                            project.name_of(folder + "/CMakeCache.txt")));
    }
    return sentences;
}

std::string not_compiled_by_build(const std::set<std::string>& products) {
    return fmt::format("the build did not compile {}, which may need repairs too: clean it and run it again",
                       some_of({products.begin(), products.end()}));
}

} // namespace cudacc
