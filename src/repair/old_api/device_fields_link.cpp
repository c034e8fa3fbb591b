// A source that got the removed fields of cudaDeviceProp needs every call of cudaGetDeviceProperties in
// the link to fill them. It says so through an undefined __real_cudaGetDeviceProperties.
#include "finding/executor.h"
#include "repair/device_code/relocating.h"
#include "repair/explain/wording.h"
#include "repair/old_api/device_field_fillers.h"

namespace cudacc {
namespace {

// An object for a shared library has it too, so that such a link fails until the fields are filled.
constexpr std::string_view k_fields_mark = "cudacc_device_fields_need_filling";

bool asks_for_properties(const Binary* file) {
    const Usage usage = file->object->usage_of("cudaGetDeviceProperties");
    return usage.is_called || usage.is_addressed;
}

} // namespace

Findings fill_device_fields(const LinkEvidence& evidence) {
    const Needs needs = filtered(evidence.needs, [](const Need* need) {
        return is_one_of(need->name.text, "__real_cudaGetDeviceProperties", k_fields_mark);
    });
    if (needs.empty())
        return {};
    const LinkModel& link = evidence.link;
    std::vector<const Binary*> readers;
    for (const Need* need : needs)
        for (const Binary* user : need->users)
            add_once(readers, user);
    const std::string reader =
        name_of(link, *readers[0]) + " reads fields that CUDA 13 has removed from cudaDeviceProp";
    const std::optional<std::string> other = other_filler(link, readers);
    if ((link.command.shared || other) &&
        std::ranges::none_of(link.resolution().objects, asks_for_properties))
        return {{.verdict = verdict_on_fault(evidence.last_link),
                 .topic = Topic::device_fields,
                 .headline = reader,
                 .reasons = {fmt::format("only {} could fill that struct, and there cudacc cannot fill them",
                                         other.value_or("another program or shared library")),
                             "ask for each such value with cudaDeviceGetAttribute"},
                 .symbols = symbols_of(needs)}};

    Finding finding{.verdict = Verdict::repair,
                    .topic = Topic::device_fields,
                    .reasons = {reader + ", and this fills them"},
                    .lasting = FollowsCompile{},
                    .plan = {Phase::link, {AddOptions{{"--wrap=cudaGetDeviceProperties"}, Tool::linker}}},
                    .symbols = symbols_of(needs)};
    if (is_in(k_fields_mark, finding.symbols))
        finding.plan.add(defining_mark(k_fields_mark));
    if (other)
        finding.assumption =
            fmt::format("those fields are never read from a struct that {} has filled; else ask for each "
                        "value with cudaDeviceGetAttribute",
                        *other);
    return {finding};
}

} // namespace cudacc
