// A source may compile with the project's old CUB, while another needed the toolkit's. The two would disagree
// on each type that holds one of CUB's, such as a TempStorage. The link sees both, through the journal, and
// compiles the first again.
#include "binary/fatbin.h"
#include "repair/headers/changed_copies.h"
#include "repair/recompile/link_recompiling.h"

namespace cudacc {
namespace {

bool got_toolkit_cub(const Origin& origin) {
    return is_in(row_of(Topic::bundled_cub).name, origin.repairs);
}

Finding refuse_two_cubs(const std::string& conflict, const std::string& obstacle) {
    return {.verdict = Verdict::refusal,
            .topic = Topic::bundled_cub,
            .headline = conflict,
            .reasons = {obstacle, "delete that copy, and build the whole program again"},
            .is_safeguard = true};
}

// A patch can add an option to the command of an earlier source, and cannot take one out.
Lasting lasting_fix_for_earlier_source(const Origin& origin, const Strings& files_read,
                                       const CopyRoutes& routes, const CompileContext& context) {
    Fixes reordering = searched_last(routes.own_folders);
    append(reordering, searched_last(routes.shared_folders));
    if (reordering.empty()) {
        const std::vector<ReplaceSpan> edits = Plan{.fixes = routes.edits}.all<ReplaceSpan>();
        return SourceEdits(edits.begin(), edits.end());
    }
    if (keeps_own_headers(origin.compilation, files_read, reordering, context))
        return CompileWith{{origin.source()}, reordering};
    return Advice{"delete the project's " + routes.copies[0].describe(context.system), true};
}

Findings recompile_without_copy(const Binary& object, const Origin& repaired, const LinkEvidence& evidence,
                                const CompileContext& context) {
    const LinkModel& link = evidence.link;
    const Origin& origin = *link.origins.of(object);
    const Strings files_read = files_read_by(origin.compilation, context);
    const CopyRoutes routes = routes_to_copies(origin.compilation, files_read, context);
    if (routes.copies.empty())
        return {};

    const std::string conflict = fmt::format("{} has the project's {}, and {} the toolkit's", origin.source(),
                                             routes.copies[0].describe(context.system), repaired.source());
    for (const LibraryCopy& copy : routes.copies) {
        const std::optional<std::string> sign = sign_of_change(copy, context.system);
        if (sign && context.settings.mode != Mode::repair)
            return {refuse_two_cubs(conflict, *sign)};
    }
    if (const auto obstacle = obstacle_to_recompiling(object, link.origins, link.search.binaries()))
        return {refuse_two_cubs(conflict, "cudacc cannot compile it again: " + *obstacle)};
    Fixes fixes = routes.edits;
    append(fixes, removing(routes.own_folders));
    append(fixes, removing(routes.shared_folders));
    append(fixes, searched_last(routes.shared_folders));
    if (!keeps_own_headers(origin.compilation, files_read, fixes, context))
        return {refuse_two_cubs(conflict, "cudacc cannot keep the copy out, and leave the other headers in")};

    Finding finding =
        recompile_in_link(evidence, Topic::bundled_cub, {&object}, fixes, {conflict}, Reach::these_objects);
    finding.headline = fmt::format("compiled {} again with the toolkit's CUB and Thrust, for this link only",
                                   origin.source());
    finding.is_safeguard = true;
    finding.lasting = lasting_fix_for_earlier_source(origin, files_read, routes, context);
    return {finding};
}

} // namespace

Findings give_program_one_cub(const LinkEvidence& evidence) {
    const LinkModel& link = evidence.link;
    if (!link.may_have_repaired_objects())
        return {};
    // Only a program that runs kernels is worth a look at the journal.
    if (evidence.loading && evidence.loading->files[0]->section(k_linked_device_section).empty())
        return {};
    const std::vector<const Binary*> objects = link.own_objects();
    if (objects.size() < 2)
        return {};
    const auto repaired = find_first(objects, [&](const Binary* object) {
        const Origin* origin = link.origins.of(*object);
        return origin && got_toolkit_cub(*origin);
    });
    if (!repaired)
        return {};

    const CommandLine no_command;
    const CompileContext context{link.system(), link.call.settings, no_command, link.toolkit,
                                 link.call.scratch};
    for (const Binary* object : objects) {
        const Origin* origin = link.origins.of(*object);
        if (!origin || got_toolkit_cub(*origin) || !origin->compilation.is_in_c_family())
            continue;
        Findings findings = recompile_without_copy(*object, *link.origins.of(**repaired), evidence, context);
        if (!findings.empty())
            return findings;
    }
    return {};
}

} // namespace cudacc
