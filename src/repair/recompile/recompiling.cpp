#include "repair/recompile/recompiling.h"

#include "command/translation.h"
#include "finding/executor.h"
#include "repair/recompile/recompiling_plan.h"
#include "util/pattern.h"

namespace cudacc {

GeneratedFiles::GeneratedFiles(std::string scratch, const Findings& earlier) : m_scratch(std::move(scratch)) {
    for (const Finding& repair : earlier)
        for (const RunTool& step : repair.plan.all<RunTool>())
            append(m_taken, step.command);
}

std::string GeneratedFiles::name(std::string_view stem, std::string_view extension) {
    std::string path = fmt::format("{}/{}{}", m_scratch, stem, extension);
    for (int number = 2; is_in(path, m_taken); number++)
        path = fmt::format("{}/{}{}{}", m_scratch, stem, number, extension);
    m_taken.push_back(path);
    return path;
}

Origin with_options(Origin origin, const Fixes& more) {
    Compilation& compilation = origin.compilation;
    // The .dwo file would be lost with the scratch folder, so the debug information stays in the object.
    if (contains(join(compilation.options), "-gsplit-dwarf"))
        append(compilation.options, for_host_compiler(compilation.dialect, {"-gno-split-dwarf"}));
    Invocation invocation{compilation.compiler, compilation.command()};
    apply({.fixes = more}, invocation);
    compilation.options = invocation.command.words();
    if (!invocation.launcher.empty())
        compilation.launcher = invocation.launcher;
    append(compilation.edits, invocation.edits);
    origin.own_object.clear();
    return origin;
}

bool writes_profile(const Compilation& compilation) {
    static const Regex option("-(coverage|fprofile-arcs|ftest-coverage|fprofile-generate)");
    return option.search(join(compilation.options)).has_value();
}

std::string add_compile_step(Plan& plan, const Origin& origin, const Fixes& more, GeneratedFiles& files) {
    const Compilation compilation = with_options(origin, more).compilation;
    std::string object = files.name(stem_of(compilation.source) + ".again", ".o");
    const Process process = compilation.process_for_object(object, {});
    plan.add(RunTool{process.command, process.folder});
    return object;
}

std::optional<std::string> obstacle_to_recompiling(const Binary& object, const Origins& origins,
                                                   Binaries& binaries) {
    const Origin* origin = origins.of(object);
    if (!origin)
        return origins.why_unknown(object);
    if (writes_profile(origin->compilation))
        return "it was compiled for coverage or a profile, and a copy's counts would not fit its .gcno file";
    // In this order, one compile answers both questions.
    const bool is_reproducible = origins.reproducible(object) != nullptr;
    if (!origins.untouched(object))
        return origins.why_touched(object);
    if (!is_reproducible)
        return fmt::format("{} no longer compiles to the same code", origin->source());
    if (object.object->is_lto() && !origin->is_this_command())
        return "it was compiled with -flto, so cudacc cannot check that its source still gives the same code";
    if (object.member_name.empty())
        return std::nullopt;
    const Binary& archive = binaries.open(object.path);
    if (archive.archive->is_thin() ||
        std::ranges::count(archive.archive->members(), object.member_name, &Archive::Member::name) > 1)
        return fmt::format("{} is thin, or has two members of that name", object.path);
    return std::nullopt;
}

Plan plan_to_recompile(const std::vector<Recompilation>& work, const Origins& origins,
                       const ArchiveMentions& mentions, GeneratedFiles& files) {
    Plan plan;
    std::map<std::string, std::string> archive_copies;
    for (const auto& [object, more, marks] : work) {
        const Origin& origin = *origins.of(*object);
        const std::string fresh = add_compile_step(plan, origin, more, files);
        Origin fresh_origin = with_options(origin, more);
        append(fresh_origin.repairs, marks);
        origins.expect(fresh, fresh_origin);
        if (object->member_name.empty()) {
            plan.add(ReplaceArgument{Option::input, object->path, {fresh}});
            // The user's command names the source, where ld's names a temporary object.
            if (origin.is_this_command())
                plan.add(ReplaceArgument{Option::input, origin.compilation.source, {fresh}});
            continue;
        }
        std::string& copy = archive_copies[object->path];
        if (copy.empty()) {
            copy = files.name(stem_of(object->path), ".a");
            origins.expect_copy(copy, object->path);
            plan.add(RunTool{{"install", "-m", "644", "--", object->path, copy}});
            for (ReplaceArgument mention : mentions(object->path)) {
                mention.with = {copy};
                plan.add(mention);
            }
        }
        plan.add(RunTool{{"ar", "rbc", "--", object->member_name, copy, fresh}});
        plan.add(RunTool{{"ar", "ds", "--", copy, object->member_name}});
    }
    return plan;
}

Finding recompile(Topic topic, const std::vector<const Binary*>& objects, const Fixes& more,
                  const Origins& origins, const ArchiveMentions& mentions, GeneratedFiles& files) {
    std::vector<Recompilation> work;
    Strings sources;
    for (const Binary* object : objects) {
        work.push_back({object, more});
        add_once(sources, origins.of(*object)->source());
    }
    const std::string option = join(plain_words(more));
    return {.verdict = Verdict::repair,
            .topic = topic,
            .headline =
                fmt::format("compiled {} again with {}, for this link only", some_of(sources), option),
            .lasting = CompileWith{sources, more},
            .plan = plan_to_recompile(work, origins, mentions, files)};
}

} // namespace cudacc
