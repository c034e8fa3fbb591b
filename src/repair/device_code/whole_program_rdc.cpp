// Once cudacc has given one source -rdc=true, the program's other CUDA objects need it too. They compiled
// without an error, but each took an extern device variable for a private one, and has its own copy of what
// inline functions and templates hold.
//
// A round of the link loop compiles again those that can be. The next looks at the rest, which may stay only
// if they have no variable in common with another object. The pass is asked once more about the final link.
#include "link/device_code.h"
#include "repair/device_code/device_variables.h"
#include "repair/device_code/relocating.h"
#include "repair/device_code/rival_device_functions.h"
#include "repair/explain/wording.h"
#include "repair/recompile/link_recompiling.h"

namespace cudacc {
namespace {

using Objects = std::vector<const Binary*>;

constexpr const char* k_why_all_need_rdc =
    "another source needed -rdc=true; a file without it keeps a private copy of each extern device variable";

// nvcc's device link sees only the user's command, so it would miss a library that the link loop has added.
bool is_hidden_from_nvcc(const Binary& object, const LinkEvidence& evidence) {
    if (evidence.link.call.dialect != Dialect::nvcc || object.member_name.empty())
        return false;
    for (const ReplaceArgument& mention : archive_mentions(evidence.link)(object.path))
        for (const Finding& repair : evidence.repairs)
            for (const AddLibraries& added : repair.plan.all<AddLibraries>())
                if (is_in(mention.value, added.names) || is_in("-l" + mention.value, added.names))
                    return true;
    return false;
}

std::optional<std::string> obstacle_in_link(const Binary& object, const LinkEvidence& evidence) {
    if (is_hidden_from_nvcc(object, evidence))
        return fmt::format("the command does not name {}, so nvcc's device link cannot take it", object.path);
    return obstacle_to_relocating(object, evidence.link.origins, evidence.link.search.binaries());
}

// A device link that was made without the new objects must give way. nvcc then makes its own again, so it
// has to run again; for other compilers, add_device_link follows.
void redo_device_link(Plan& plan, const LinkModel& link) {
    plan.phase = link.call.dialect == Dialect::nvcc ? Phase::compile : Phase::link;
    for (const Binary* file : link.own_objects()) {
        const bool is_named = is_in(file->path, link.call.inputs.prebuilt) || link.is_in_scratch(*file);
        if (is_result_of_device_link(*file) && file->member_name.empty() && is_named)
            plan.add(ReplaceArgument{Option::input, file->path, {}});
    }
}

Finding compile_again_with_rdc(const LinkEvidence& evidence, const Objects& objects) {
    const LinkModel& link = evidence.link;
    const Objects earlier =
        filtered(objects, [&](const Binary* file) { return !link.origins.of(*file)->is_this_command(); });
    if (earlier.empty())
        return {.verdict = Verdict::repair,
                .topic = Topic::relocatable_device_code,
                .reasons = {k_why_all_need_rdc},
                .plan = {Phase::compile, {AddOptions{{"-rdc=true"}}}}};

    // The link loop does not know which names the compile loop has taken in the scratch folder.
    const std::string folder = in_folder(link.call.scratch, "relocatable");
    link.system().make_private_folder(folder);
    GeneratedFiles files(folder, evidence.repairs);
    Finding finding = relocate_objects(earlier, Mark::omitted, link.origins, archive_mentions(link), files);
    finding.reasons = {k_why_all_need_rdc};
    finding.assumption = lockstep_assumption(earlier, {}, link.origins, link.system(), files);
    redo_device_link(finding.plan, link);
    return finding;
}

// For each object that stays as it is, the first variable that another object has too.
Strings private_copies(const LinkEvidence& evidence, const Objects& staying) {
    const LinkModel& link = evidence.link;
    Strings lines;
    if (staying.empty())
        return lines;
    std::multimap<std::string, const Binary*> holders;
    for (const Binary* file : link.own_objects_and_members())
        for (const std::string& name : shareable_device_variables(*file))
            holders.emplace(name, file);
    for (const Binary* file : staying) {
        const Strings names = shareable_device_variables(*file);
        const auto* other = find_first(
            holders, [&](const auto& holder) { return holder.second != file && is_in(holder.first, names); });
        if (other)
            lines.push_back(fmt::format(
                "{} may keep a private copy of {}, which {} has too: compile it again with -rdc=true ({})",
                file->name(), other->first, name_of(link, *other->second),
                obstacle_in_link(*file, evidence).value_or("")));
    }
    return lines;
}

} // namespace

Findings relocate_whole_program(const LinkEvidence& evidence) {
    const Needs marks =
        filtered(evidence.needs, [](const Need* need) { return need->name.text == k_added_rdc_mark; });
    const Needs registrations = filtered(
        evidence.needs, [](const Need* need) { return need->name.text.starts_with(k_registration_prefix); });
    // What this link has compiled again for its device link carries no mark.
    const bool has_relocated =
        !registrations.empty() && is_in(Topic::relocatable_device_code, evidence.repairs, &Finding::topic);
    if (marks.empty() && !has_relocated)
        return {};

    // Until this pass is satisfied, no later one may finish the link.
    Needs own_needs = marks;
    append(own_needs, registrations);
    const Strings blocked = symbols_of(own_needs);
    const Needs others = filtered(evidence.needs, [&](const Need* need) { return !is_in(need, own_needs); });
    if (awaits_own_library(evidence, others))
        return {{.verdict = Verdict::note,
                 .topic = Topic::relocatable_device_code,
                 .headline = "one source needed -rdc=true",
                 .symbols = blocked}};

    Objects staying = filtered(evidence.link.own_objects(), [](const Binary* file) {
        return has_finished_device_code(*file) && !is_result_of_device_link(*file);
    });
    const Objects movable =
        take_if(staying, [&](const Binary* file) { return !obstacle_in_link(*file, evidence); });
    if (!movable.empty()) {
        Finding finding = compile_again_with_rdc(evidence, movable);
        finding.symbols = blocked;
        return {finding};
    }
    const Strings lines = private_copies(evidence, staying);
    if (!lines.empty())
        return {
            {.verdict = verdict_on_fault(evidence.last_link),
             .topic = Topic::relocatable_device_code,
             .headline = "one source needed -rdc=true, so the others that share its variables need it too",
             .reasons = shortened(lines),
             .symbols = blocked}};
    if (const std::optional<std::string> rivals = first_rival_device_definitions(evidence.link))
        return {{.verdict = verdict_on_fault(evidence.last_link),
                 .topic = Topic::relocatable_device_code,
                 .headline = "one source needed -rdc=true, which would merge two functions of one name",
                 .reasons = {*rivals, "rename one, or make both static"},
                 .symbols = blocked}};
    if (marks.empty())
        return {};
    return {{.verdict = Verdict::repair,
             .topic = Topic::relocatable_device_code,
             .headline = "linked the objects that got -rdc=true",
             .reasons = {"no object without it has a device variable in common with another"},
             .lasting = FollowsCompile{},
             .plan = {Phase::link, {defining_mark(k_added_rdc_mark)}},
             .symbols = symbols_of(marks)}};
}

} // namespace cudacc
