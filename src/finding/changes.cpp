#include "finding/changes.h"

#include "finding/executor.h"
#include "finding/retargeting.h"

namespace cudacc {
namespace {

// Each argument that the plan changes, as it was typed.
std::vector<Replacement> replacements_in(const Plan& plan, const CommandLine& command) {
    Plan replacing;
    for (const ReplaceArgument& replacement : plan.all<ReplaceArgument>())
        replacing.add(replacement);
    if (replacing.fixes.empty())
        return {};
    std::vector<Replacement> replacements;
    for (const Argument& argument : command.arguments) {
        Invocation alone{"", CommandLine::parse(command.dialect, argument.words)};
        apply(replacing, alone);
        if (alone.command.words() != argument.words)
            add_once(replacements, {argument.words, alone.command.words()});
    }
    return replacements;
}

// The new value goes where the command had that option. False if it had none.
bool write_in_place(std::vector<Replacement>& removals, const Strings& words, Dialect dialect) {
    const Argument added = CommandLine::parse(dialect, words).arguments[0];
    for (Replacement& removal : removals) {
        if (!removal.new_words.empty() || !CommandLine::parse(dialect, removal.old_words).has(added.option))
            continue;
        removal.new_words = added.words;
        removal.more.assign(words.begin() + static_cast<long>(added.words.size()), words.end());
        return true;
    }
    return false;
}

// A standard or an architecture is changed where it stands. Returns the other fixes.
Fixes change_in_place(std::vector<Replacement>& replacements, const Plan& plan, const CommandLine& command) {
    const Dialect dialect = command.dialect;
    Fixes rest = plan.fixes;
    for (const SetStandard& choice : plan.all<SetStandard>()) {
        for (const Argument& argument : command.arguments)
            if (argument.option == Option::standard)
                add_once(replacements, {argument.words});
        if (write_in_place(replacements, choice.standard.options(dialect), dialect))
            std::erase(rest, Fix(choice));
    }

    const std::vector<AddGpuTarget> targets = plan.all<AddGpuTarget>();
    if (targets.empty())
        return rest;
    const Strings words = added_words({.fixes = {targets.begin(), targets.end()}}, dialect);
    if (retarget(replacements, targets, command) || write_in_place(replacements, words, dialect))
        std::erase_if(rest, [](const Fix& fix) { return std::holds_alternative<AddGpuTarget>(fix); });
    return rest;
}

bool is_compile_option(const Fix& fix, Dialect dialect) {
    const auto* options = std::get_if<AddOptions>(&fix);
    return option_for(fix, dialect) && !(options && options->tool == Tool::linker);
}

std::optional<Changes> changes_of_plan(const Finding& repair, const CommandLine& command) {
    const Plan& plan = repair.plan;
    // The only generated file that a build file can make is an object from a tool.
    if (plan.has<WriteFile>() || (plan.has<RunTool>() && !plan.has<AddObject>()))
        return std::nullopt;
    std::vector<Replacement> replacements = replacements_in(plan, command);
    // An argument that an earlier repair added, or that only the linker got, stands in no file.
    if (plan.has<ReplaceArgument>() && replacements.empty() && !plan.has<AddLibraries>())
        return std::nullopt;
    for (Replacement& replacement : replacements)
        replacement.is_optional = plan.has<AddLibraries>() && replacement.new_words.empty();

    Fixes for_link = change_in_place(replacements, plan, command);
    const bool compiles = plan.phase == Phase::compile && !command.sources().empty();
    const Fixes for_compile = take_if(
        for_link, [&](const Fix& fix) { return compiles && is_compile_option(fix, command.dialect); });
    Changes changes = changes_for(for_compile, plan.only_source, command.dialect);
    changes.replacements = replacements;
    for (const ReplaceSpan& edit : plan.all<ReplaceSpan>())
        changes.source_edits.emplace_back(edit);
    for (const auto& [program, launcher, absent] : plan.all<ReplaceCompiler>()) {
        changes.compiler = program;
        if (!launcher.empty())
            changes.additions.push_back({Addition::launcher, {launcher}, plan.only_source});
    }
    for (const AddObject& object : plan.all<AddObject>()) {
        changes.additions.push_back({.kind = Addition::step,
                                     .words = {object.path},
                                     .steps = mapped(plan.all<RunTool>(), &RunTool::command)});
        std::erase(for_link, Fix(object));
    }
    const Strings link_inputs = added_words({.fixes = for_link}, command.dialect);
    if (!link_inputs.empty())
        changes.additions.push_back(
            {.kind = Addition::link_input, .words = link_inputs, .cmake_libraries = repair.cmake_libraries});
    return changes;
}

Addition addition_of(const Plan& options, const std::optional<std::string>& source, Dialect dialect) {
    Addition addition{.words = added_words(options, dialect),
                      .source = source,
                      .goes_first = option_for(options.fixes[0], dialect).value().goes_first,
                      .changes_language = options.has<CompileAsCuda>()};
    if (options.fixes.size() == 1 && options.has<AddHeaderFolder>())
        addition.header_folder = options.all<AddHeaderFolder>()[0].path;
    return addition;
}

} // namespace

Changes changes_for(const Fixes& fixes, const std::optional<std::string>& source, Dialect dialect) {
    Changes changes;
    Plan options;
    for (const Fix& fix : fixes) {
        if (const auto* edit = std::get_if<ReplaceSpan>(&fix)) {
            changes.source_edits.emplace_back(*edit);
            continue;
        }
        const auto* forced = std::get_if<ForceHeader>(&fix);
        if (!forced || !source) {
            options.add(fix);
            continue;
        }
        // In the source, a forced header reaches that file alone, under any build system.
        const auto position = forced->goes_first ? AddInclude::very_first : AddInclude::before_all;
        changes.source_edits.emplace_back(AddInclude{*source, forced->header, position});
    }
    if (!options.fixes.empty())
        changes.additions = {addition_of(options, source, dialect)};
    return changes;
}

std::optional<Changes> changes_for(const Finding& repair, const CommandLine& command) {
    if (const auto* edits = std::get_if<SourceEdits>(&repair.lasting))
        return Changes{.source_edits = *edits};
    // These concern other commands.
    if (std::holds_alternative<CompileWith>(repair.lasting) ||
        std::holds_alternative<FollowsCompile>(repair.lasting))
        return Changes{};
    const auto* advice = std::get_if<Advice>(&repair.lasting);
    if (advice && advice->needs_a_person)
        return std::nullopt;
    return changes_of_plan(repair, command);
}

} // namespace cudacc
