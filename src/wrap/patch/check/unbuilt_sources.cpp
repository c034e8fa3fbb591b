#include "wrap/patch/check/unbuilt_sources.h"

#include "repair/architecture/warp_use.h"
#include "tables/drift.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/scratch.h"
#include "wrap/patch/check/terms.h"

namespace cudacc {
namespace {

bool may_mend_other_sources(const Placement& placement) {
    return placement.repair->plan.has<AddHeaderFolder>() ||
           std::ranges::any_of(placement.edits, [](const Edit& edit) {
               return matches("*.@(h|hh|hpp|cuh|inl|cu)", edit.file);
           });
}

bool may_share_memory(const SourceFile& file) {
    return contains(file.contents.bytes, "__shared__") || contains(file.contents.bytes, "volatile");
}

// Those that stand between an `if` and its end, also as objects.
Strings conditional_cuda_sources(const BuildFile& file) {
    Strings paths;
    int depth = 0;
    for (const Span statement : file.statements) {
        const bool is_recipe = file.syntax == Syntax::make && file.code[statement.offset] == '\t';
        if (!is_recipe && file.opens_conditional(statement))
            depth++;
        if (!is_recipe && file.closes_conditional(statement))
            depth--;
        if (depth <= 0)
            continue;
        for (const std::string& word : split(file.code_of(statement), " \t\r\n\"';,=:(){}")) {
            const std::string stem = word.substr(0, word.size() - extension_of(word).size());
            const std::string path = normal_path(folder_of(file.path), fmt::format("./{}.cu", stem));
            if (is_one_of(extension_of(word), ".cu", ".o") && is_file(path))
                add_once(paths, path);
        }
    }
    return paths;
}

} // namespace

UnbuiltSources::UnbuiltSources(const Project& project, const Settings& settings,
                               const std::vector<Placement>& placements)
    : m_project(project), m_settings(settings),
      m_patch_edits_headers(std::ranges::any_of(placements, may_mend_other_sources)) {}

std::optional<std::string> UnbuiltSources::objection_to_retargeting(const BuildStep& before,
                                                                    const BuildStep& now) {
    const auto had_lockstep = [](const GpuTarget& target) {
        return target.source.number < drift_tables().lockstep_ends;
    };
    if (std::ranges::none_of(gpu_targets(before.command), had_lockstep) ||
        contains(join(now.launcher), "nvcc-lockstep"))
        return std::nullopt;
    for (Compilation compilation : Compilation::all_of({find_program(now.program), now.command})) {
        compilation.folder = now.folder;
        if (compilation.kind() != InputKind::cuda)
            continue;
        Strings key = now.command.values(Option::define);
        key.push_back(compilation.path_of(compilation.source));
        if (!m_answers.contains(key))
            m_answers[key] = may_need_lockstep(compilation, before.command);
        const std::string target = before.target.empty() ? "its target" : before.target;
        if (m_answers[key])
            return fmt::format(
                "it could give a wrong program: the edit also reaches {}, which this build did not compile "
                "and which may count on warp lockstep; build {} under wrap too",
                m_project.name_of(key.back()), target);
    }
    return std::nullopt;
}

std::optional<std::string> UnbuiltSources::objection_for_other_options(const Build& build,
                                                                       const BuildGraph& graph,
                                                                       const BuildStep& before,
                                                                       const BuildStep& now) {
    for (const BuildFile& file : build.files) {
        for (const std::string& path : conditional_cuda_sources(file)) {
            const auto reads_it = [&](const BuildStep& step) {
                return std::ranges::any_of(step.command.sources(), [&](const std::string& source) {
                    const std::string compiled = normal_path(step.folder, source);
                    return compiled == path || contains(m_project.text_of(compiled), file_name(path) + "\"");
                });
            };
            if (std::ranges::any_of(graph.steps, reads_it))
                continue;
            BuildStep other{now.folder, {}, now.program, now.command};
            other.command.remove(Option::input);
            other.command.add({path});
            if (auto objection =
                    objection_to_retargeting({.folder = before.folder, .command = before.command}, other))
                return objection;
        }
    }
    return std::nullopt;
}

bool UnbuiltSources::may_need_lockstep(const Compilation& compilation, const CommandLine& typed) const {
    // A rule would make it, or a loop of the shell names it.
    if (!is_file(compilation.path_of(compilation.source)))
        return true;
    const Scratch scratch;
    const CompileContext context{m_project.system, m_settings, typed, Toolkit::around(compilation.compiler),
                                 scratch.path()};
    const WarpUse use = warp_use_of(compilation, context);
    if (use.has_errors)
        return m_patch_edits_headers &&
               std::ranges::any_of(context.unit(compilation).own_files, may_share_memory);
    return use.sign_of_lockstep.has_value();
}

} // namespace cudacc
