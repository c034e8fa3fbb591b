// A compiler runs its steps as programs of their own. When one of them dies, the user sees a word from the
// shell, such as "Killed", and no error in any source.
#include "repair/toolchain/experiment.h"
#include "source/failure_signs.h"
#include "tables/machine.h"
#include "toolchain/releases.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

bool shows_death(const std::string& death, std::string_view messages) {
    // Only a stack trace or a request for a bug report follows the line that tells of a death.
    constexpr size_t tail = 4096;
    messages.remove_prefix(messages.size() - std::min(messages.size(), tail));
    return std::ranges::any_of(split(messages, "\n"),
                               [&](const std::string& line) { return is_sign_of(death, line); });
}

Finding for_lack_of_memory(const std::string& headline, const CompileEvidence& evidence) {
    std::string advice = "run fewer jobs at a time: lower -j, or MAX_JOBS under pip";
    const auto asks_for_threads = [](const Argument& argument) {
        return matches("@(-t|-t[0-9]*|--threads*)", argument.words[0]);
    };
    if (evidence.is_nvcc() && std::ranges::any_of(evidence.command.arguments, asks_for_threads))
        advice += ", and nvcc's --threads";
    return {Verdict::refusal,
            Topic::compiler_died,
            headline,
            {advice, "if it is the only job, it needs more memory or swap"}};
}

// With -v, nvcc prints each step before it runs it: #$ "$CICC_PATH/cicc" --c++17 ...
std::string last_step_before_crash(const std::string& verbose_output) {
    std::string step;
    for (const std::string& line : split(verbose_output, "\n")) {
        const Strings words = split(line, " ");
        if (words.size() > 1 && words[0] == "#$")
            step = file_name(replace_all(words[1], "\"", ""));
        else if (is_sign_of("crash", line))
            return step;
    }
    return "";
}

Finding crash_of_host_compiler(const std::string& compiler) {
    return {Verdict::refusal,
            Topic::compiler_died,
            fmt::format("the host compiler {} crashed", compiler),
            {"that is a fault of the compiler, whatever the source holds: use another version of it"}};
}

Findings explain_crash(const CompileEvidence& evidence, const Experiment& failed) {
    if (!evidence.is_nvcc())
        return {crash_of_host_compiler(file_name(evidence.compiler))};
    const Captured again = failed.with_options({"-v"}).run();
    if (again.status.ok() && evidence.compilations.all.size() == 1)
        return {{Verdict::refusal,
                 Topic::compiler_died,
                 "a step of nvcc crashed, and did not crash again",
                 {"run the build once more, with fewer jobs if memory is short"}}};
    const std::string step = last_step_before_crash(again.err);
    if (step.empty())
        return {};
    if (!is_in(step, machine_tables().nvcc_steps))
        return {crash_of_host_compiler(step)};

    Finding finding{Verdict::refusal,
                    Topic::compiler_died,
                    fmt::format("{}, a step of nvcc, crashed", step),
                    {fmt::format("that is a fault of the toolkit, CUDA {}, whatever the source holds",
                                 evidence.toolkit.version(evidence.context.system))}};
    if (const std::optional<InstalledNvcc> sound = failed.other_nvcc_that_passes())
        finding.reasons.push_back(how_to_switch_to(*sound));
    else
        finding.reasons.emplace_back(
            "compile this source with another release, and report the crash to NVIDIA");
    return {finding};
}

} // namespace

// A step that was killed is not run again, since that would take memory from the other jobs.
Findings explain_dead_step(const CompileEvidence& evidence) {
    const std::string& messages = evidence.run.messages;
    // After an ordinary error the source is at fault, even if the compiler then crashed.
    const auto is_ordinary = [](const Diagnostic& error) {
        return !error.file.empty() && !is_sign_of("crash", error.message) &&
               !is_sign_of("no_memory", error.message) && !is_sign_of("full_disk", error.message);
    };
    if (messages.empty() || std::ranges::any_of(evidence.errors, is_ordinary))
        return {};
    if (shows_death("kill", messages))
        return {for_lack_of_memory("a step of the compiler was killed, most likely for lack of memory",
                                   evidence)};
    if (shows_death("no_memory", messages))
        return {for_lack_of_memory("a step of the compiler ran out of memory", evidence)};
    if (shows_death("full_disk", messages))
        return {
            {Verdict::refusal,
             Topic::compiler_died,
             "the compiler has no room for its files",
             {"make room in the build folder and in TMPDIR, or set TMPDIR to a folder on a larger disk"}}};
    if (!shows_death("crash", messages))
        return {};
    const std::optional<Experiment> failed = experiment_for(evidence);
    if (!failed)
        return {};
    return explain_crash(evidence, *failed);
}

} // namespace cudacc
