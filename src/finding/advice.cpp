// Puts a repair's changes into words, for "to make it permanent, ...".
#include "finding/changes.h"
#include "finding/executor.h"
#include "util/quoting.h"

#include <map>

namespace cudacc {
namespace {

// What a person does, and where.
struct Instruction {
    std::string action;
    std::string place;
};

Instruction instruction_for_include(const AddInclude& include) {
    const std::string& name = include.header.name;
    if (!include.header.is_shipped)
        return {fmt::format("write #include <{}> in", name), include.file};
    const char* where = include.position == AddInclude::among_includes ? "in" : "first in";
    return {fmt::format("copy {} into the project, and include it {}", name, where), include.file};
}

Instruction instruction_for(const SourceEdit& edit) {
    if (const auto* include = std::get_if<AddInclude>(&edit))
        return instruction_for_include(*include);
    const ReplaceSpan span = as_span(edit).value();
    const std::string place = span.place.text();
    const std::string_view old_text = trim(span.old_text);
    std::string_view new_text = trim(span.new_text);
    const bool gives_linkage = std::holds_alternative<GiveCLinkage>(edit);
    // Its #ifdef __cplusplus is left out.
    if (gives_linkage)
        new_text = "extern \"C\"";
    if (span.old_text.empty() && gives_linkage)
        return {fmt::format("write {} before the declaration at", new_text), place};
    if (span.old_text.empty())
        return {fmt::format("insert {} at", new_text), place};
    if (new_text.empty())
        return {fmt::format("remove {} at", old_text), place};
    return {fmt::format("write {} in place of {} at", new_text, old_text), place};
}

// Edits with the same action share a line.
Strings advice_for_sources(const SourceEdits& edits) {
    Strings actions;
    std::map<std::string, Strings> places;
    for (const auto& [action, place] : mapped(edits, instruction_for)) {
        add_once(actions, action);
        add_once(places[action], place);
    }
    return mapped(actions, [&](const std::string& action) { return action + " " + some_of(places[action]); });
}

std::string advice_for_addition(const Addition& addition) {
    const std::string words = shell_command(addition.words);
    std::string command = "the command";
    if (addition.source)
        command += " that compiles " + *addition.source;
    switch (addition.kind) {
    case Addition::link_input:
        return fmt::format("add {} at the end of the link command", words);
    case Addition::launcher:
        return fmt::format("copy the folder of {} into the project, and put that script before nvcc in {}",
                           words, command);
    case Addition::step:
        return fmt::format("run {}, and add {} to the link, before the libraries",
                           join(mapped(addition.steps, shell_command), "; "), words);
    default:
        if (addition.goes_first)
            return fmt::format("add {} at the start of {}", words, command);
        return fmt::format("add {} to {}", words, command);
    }
}

// For a plan that no build file can hold: what the retry did.
std::string advice_for_steps(const Plan& plan, Dialect dialect) {
    Strings steps = mapped(step_commands(plan), [](const std::string& step) { return "run " + step; });
    const Strings words = added_words(plan, dialect);
    if (!words.empty())
        steps.push_back(fmt::format("add {} to the command", shell_command(words)));
    for (const ReplaceArgument& replacement : plan.all<ReplaceArgument>()) {
        if (replacement.with.empty())
            steps.push_back("remove " + replacement.value);
        else
            steps.push_back(
                fmt::format("write {} in place of {}", shell_command(replacement.with), replacement.value));
    }
    return join(steps, "; ");
}

Strings advice_for_arguments(const std::vector<Replacement>& replacements) {
    Strings parts;
    Strings removed;
    for (const Replacement& replacement : replacements) {
        Strings words = replacement.new_words;
        append(words, replacement.more);
        if (words.empty())
            append(removed, replacement.old_words);
        else
            parts.push_back(fmt::format("write {} in place of {}", shell_command(words),
                                        shell_command(replacement.old_words)));
    }
    if (!removed.empty())
        parts.push_back("remove " + shell_command(removed));
    return parts;
}

} // namespace

std::string advice_for(const Finding& finding, const CommandLine& command) {
    if (const auto* earlier = std::get_if<CompileWith>(&finding.lasting))
        return fmt::format("compile {} with {}", some_of(earlier->sources),
                           join(plain_words(earlier->fixes)));
    const auto* advice = std::get_if<Advice>(&finding.lasting);
    std::optional<Changes> changes;
    if (finding.is_repair())
        changes = changes_for(finding, command);
    // The plan for a relative #include names folders of this machine, so there the advice is better.
    if (advice && (!changes || changes->empty() || finding.topic == Topic::relative_include))
        return advice->text;
    if (!changes)
        return advice_for_steps(finding.plan, command.dialect);
    Strings parts = shortened(advice_for_sources(changes->source_edits), 4);
    if (!changes->compiler.empty())
        parts.push_back(fmt::format("run {} in its place", changes->compiler));
    append(parts, advice_for_arguments(changes->replacements));
    append(parts, mapped(changes->additions, advice_for_addition));
    return join(parts, "; ");
}

} // namespace cudacc
