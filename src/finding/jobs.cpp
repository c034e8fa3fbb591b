#include "finding/jobs.h"

#include "command/splitting.h"
#include "finding/executor.h"
#include "finding/side_outputs.h"
#include "util/files.h"

namespace cudacc {
namespace {

// Without a source, only the repairs that are meant for the whole command.
Invocation repaired(Invocation invocation, const Findings& repairs,
                    const std::optional<std::string>& source) {
    for (const Finding& repair : repairs)
        if (!repair.plan.only_source || repair.plan.only_source == source)
            apply(repair.plan, invocation);
    return invocation;
}

Strings sources_to_split(const CommandLine& command, const Findings& repairs, Split split) {
    Strings sources = command.sources();
    Strings chosen = filtered(sources, [&](const std::string& source) {
        return std::ranges::any_of(repairs, [&](const Finding& repair) {
            return repair.plan.only_source == source && !repair.plan.fixes.empty();
        });
    });
    // -x would also apply to the objects. Of sources that write one dependency file, the last must stay last.
    const bool needs_all = command.has(Option::language) || has_side_outputs(command);
    if (split != Split::where_needed || (!chosen.empty() && needs_all))
        return sources;
    return chosen;
}

std::string unused_object_name(const std::string& prefix, const std::string& source,
                               const std::vector<Job>& jobs) {
    std::string name = fmt::format("{}{}.o", prefix, stem_of(source));
    if (is_in(name, jobs, &Job::object))
        return fmt::format("{}{}.{}.o", prefix, stem_of(source), jobs.size());
    return name;
}

// A lone source needs a command of its own only if its repair would change how other inputs are read.
bool is_one_job(const CommandLine& command, const Findings& repairs, Split split) {
    if (command.sources().size() != 1 || split == Split::before_link)
        return false;
    const auto changes_language = [](const Finding& repair) { return repair.plan.has<CompileAsCuda>(); };
    return command.values(Option::input).size() == 1 || std::ranges::none_of(repairs, changes_language);
}

} // namespace

Invocation Job::with_naming_options() const {
    Invocation named = invocation;
    named.command.add(naming_options);
    return named;
}

std::vector<Job> jobs_for(const Invocation& typed, const Findings& repairs, Split split,
                          const std::function<std::string()>& object_prefix) {
    if (is_one_job(typed.command, repairs, split))
        return {{repaired(typed, repairs, typed.command.sources()[0])}};

    Invocation rest = repaired(typed, repairs, std::nullopt);
    const bool combines = combines_sources(rest.command);
    std::vector<Job> jobs;
    for (const std::string& source : sources_to_split(rest.command, repairs, split)) {
        Job job{repaired(typed, repairs, source)};
        CommandLine& command = job.invocation.command;
        ReplaceArgument in_rest{Option::input, source, {}};
        if (combines) {
            job.object = unused_object_name(object_prefix(), source, jobs);
            command = compiled_apart(source, *job.object, command);
            in_rest.with = {*job.object};
        } else {
            command = with_only(source, command);
        }
        apply({.fixes = {in_rest}}, rest);
        jobs.push_back(std::move(job));
    }
    if (!jobs.empty())
        rest.command.remove(Option::language);
    if (!jobs.empty() && rest.command.sources().empty())
        rest.edits.clear();
    if (jobs.empty() || combines || !rest.command.sources().empty())
        jobs.push_back({rest});
    return jobs;
}

Strings names_of_repairs(const Findings& repairs, const std::string& source) {
    Strings names;
    for (const Finding& repair : repairs)
        if (repair.plan.reaches(source))
            add_once(names, std::string(row_of(repair.topic).name));
    return names;
}

} // namespace cudacc
