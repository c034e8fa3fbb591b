#include "wrap/failures/torch_gpus.h"

#include "preload/python_failures.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

Finding supplying_torch_list(const std::string& list) {
    const std::string assignment = fmt::format("{}={}", k_torch_list_variable, shell_word(list));
    return {.verdict = Verdict::repair,
            .topic = Topic::torch_gpus,
            .headline = "set " + assignment,
            .reasons = {"torch sees no GPU, and the setting gpus names these"},
            .lasting = Advice{fmt::format("set {} on a machine without a GPU", assignment), true}};
}

} // namespace

std::string torch_list_for(std::vector<int> gpus) {
    std::ranges::sort(gpus);
    return join(mapped(gpus, [](int gpu) { return fmt::format("{}.{}", gpu / 10, gpu % 10); }), ";") + "+PTX";
}

bool only_builds_package(const Strings& command) {
    const std::string line = join(mapped(command, file_name)) + " ";
    return matches_any({"pip*([0-9.]) *", "uv @(pip|sync|build|add) *", "setup.py *",
                        "python*([0-9.t]) *(-[A-Za-z] )@(-m pip|-m build|setup.py) *"},
                       line);
}

std::optional<SecondRun> with_torch_gpus(Process build, const std::vector<PythonFailure>& failures,
                                         const Settings& settings) {
    if (!settings.gpus || settings.gpus->empty() || std::ranges::none_of(failures, &PythonFailure::lacks_gpu))
        return std::nullopt;
    const std::string list = torch_list_for(*settings.gpus);
    Finding finding = supplying_torch_list(list);
    if (!only_builds_package(build.command))
        finding = {
            Verdict::refusal,
            Topic::torch_gpus,
            fmt::format("for the setting gpus, set {}={} yourself", k_torch_list_variable, shell_word(list)),
            {"cudacc runs only pip, uv and setup.py a second time, since another command may do more "
             "than build"}};
    build.environment[k_torch_list_variable] = list;
    return SecondRun{
        finding, build,
        fmt::format("torch sees no GPU: running the command again with {}", k_torch_list_variable)};
}

} // namespace cudacc
