#include "repair/age/program_age.h"

#include "finding/jobs.h"
#include "journal/age_marks.h"
#include "repair/age/marked_functions.h"
#include "tables/drift.h"
#include "tables/libraries.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

using ArgumentTest = bool(const ReplaceArgument&);

template <ArgumentTest* is_old>
bool replaces_argument(const Plan& plan) {
    return std::ranges::any_of(plan.all<ReplaceArgument>(), is_old);
}

bool is_dropped(const ReplaceArgument& argument) {
    return argument.with.empty();
}

bool is_retired_option(const ReplaceArgument& argument) {
    return std::ranges::any_of(drift_tables().options, [&](const RetiredOption& row) {
        return matches(row.option, join(argument.typed));
    });
}

bool is_retired_library(const ReplaceArgument& argument) {
    return is_dropped(argument) || std::ranges::any_of(library_tables().retired, [&](const auto& row) {
               return matches(row.first, argument.value);
           });
}

bool sets_old_standard(const Plan& plan) {
    return std::ranges::any_of(plan.all<SetStandard>(),
                               [](const SetStandard& choice) { return choice.standard.year < 2017; });
}

bool allows_narrowing(const Plan& plan) {
    return !plan.has<SetStandard>() && plan.has<AddOptions>();
}

bool edits_old_syntax(const Plan& plan) {
    return plan.has<ReplaceSpan>();
}

bool replaces_path_of_toolkit(const Plan& plan) {
    return std::ranges::any_of(plan.all<ReplaceSpan>(), [](const ReplaceSpan& edit) {
        return edit.new_text.starts_with('<') && edit.old_text.starts_with('"');
    });
}

bool replaces_old_nvcc(const Plan& plan) {
    return std::ranges::any_of(plan.all<ReplaceCompiler>(), names_old_toolkit, &ReplaceCompiler::absent);
}

struct SignOfAge {
    Topic topic;
    // For a topic that also repairs new programs: which of its plans count.
    bool (*counts)(const Plan&) = nullptr;
};

constexpr SignOfAge k_signs_of_age[] = {
    // The command is old.
    // A retired architecture is dropped, and its successor added. One that was only renamed is replaced.
    {Topic::architecture, replaces_argument<is_dropped>},
    {Topic::nvcc_option, replaces_argument<is_retired_option>},
    {Topic::library_name, replaces_argument<is_retired_library>},
    {Topic::cmake_policies},
    {Topic::compiler_path},
    {Topic::nvcc_path, replaces_old_nvcc},
    {Topic::host_compiler, replaces_argument<is_dropped>},
    {Topic::moved_file, replaces_path_of_toolkit},
    // The code uses what a library has removed.
    {Topic::bundled_cub},
    {Topic::changed_signature},
    {Topic::device_fields},
    {Topic::legacy_cusparse},
    {Topic::npp_context},
    {Topic::old_cccl},
    {Topic::old_opencv},
    {Topic::old_sdk},
    {Topic::removed_header},
    {Topic::renamed_name},
    {Topic::symbol_by_name},
    {Topic::texture_references},
    {Topic::warp_lockstep},
    // Only old compilers and their headers took the code.
    {Topic::common_variables},
    {Topic::language_standard, sets_old_standard},
    {Topic::language_standard, allows_narrowing},
    {Topic::language_standard, edits_old_syntax},
    {Topic::lax_c},
    {Topic::literal_suffix},
    {Topic::macro_clash},
    {Topic::missing_include},
    {Topic::template_body},
};

std::optional<std::string> sign_among(const Findings& repairs) {
    const Finding* sign = find_first(repairs, [](const Finding& repair) { return shows_age(repair); });
    if (!sign)
        return std::nullopt;
    return fmt::format("the repair '{}' shows that the program is old", row_of(sign->topic).name);
}

std::string note_of_age(const std::string& scratch) {
    return in_folder(scratch, "age");
}

bool is_old_object(const Binary& object, const LinkModel& link) {
    const Origin* origin = link.origins.of(object);
    return origin && is_in(k_age_mark, origin->repairs);
}

// The input itself, or one of its members.
const Binary* old_part_of(const Binary& input, const AgeMarks& marks, const LinkModel& link) {
    if (input.image && marks.is_old_library(input.contents.bytes))
        return &input;
    if (input.object && marks.may_be_old(input.contents.bytes.size()) && is_old_object(input, link))
        return &input;
    if (!input.archive)
        return nullptr;
    const std::vector<Archive::Member>& members = input.archive->members();
    for (size_t i = 0; i < members.size(); i++) {
        const bool may_be_old = input.archive->is_thin() || marks.may_be_old(members[i].bytes.size());
        if (may_be_old && is_old_object(input.member(i), link))
            return &input.member(i);
    }
    return nullptr;
}

const Binary* first_old_input(const LinkModel& link, const AgeMarks& marks) {
    for (const Binary* input : link.named_inputs())
        if (const Binary* old = old_part_of(*input, marks, link))
            return old;
    return nullptr;
}

// The folder may have been configured again since, for a later version of the project.
std::optional<Topic> repair_of_old_cmake_build(const AgeMarks& marks, System& system) {
    for (std::string folder = system.working_folder(); folder.size() > 1; folder = folder_of(folder)) {
        if (!marks.is_old_build_folder(folder))
            continue;
        const Contents cache = system.read_or_empty(folder + "/CMakeCache.txt");
        if (contains(cache.bytes, "CMAKE_POLICY_VERSION_MINIMUM"))
            return Topic::cmake_policies;
        if (contains(cache.bytes, "/cudacc-compilers.cmake"))
            return Topic::compiler_path;
        break;
    }
    return std::nullopt;
}

} // namespace

bool shows_age(const Finding& repair) {
    return repair.is_repair() && std::ranges::any_of(k_signs_of_age, [&](const SignOfAge& sign) {
               return sign.topic == repair.topic && (!sign.counts || sign.counts(repair.plan));
           });
}

bool shows_age(const Findings& repairs) {
    return sign_among(repairs).has_value();
}

Strings history_of(const std::string& source, const Findings& repairs) {
    Strings names = names_of_repairs(repairs, source);
    if (shows_age(repairs))
        names.emplace_back(k_age_mark);
    append(names, function_marks_of(
                      filtered(repairs, [&](const Finding& repair) { return repair.plan.reaches(source); })));
    return names;
}

void note_age_of_command(const Findings& repairs, const std::string& scratch, System& system) {
    if (const std::optional<std::string> sign = sign_among(repairs))
        system.write_file(note_of_age(scratch), *sign);
}

std::optional<std::string> sign_of_age(const LinkModel& link, const Findings& link_repairs) {
    System& system = link.system();
    if (std::optional<std::string> sign = sign_among(link_repairs))
        return sign;
    if (system.is_file(note_of_age(link.call.scratch)))
        return std::string(system.read_or_empty(note_of_age(link.call.scratch)).bytes);
    const AgeMarks marks(link.call.settings, system);
    if (marks.empty())
        return std::nullopt;
    if (const Binary* input = first_old_input(link, marks))
        return fmt::format("{} needed a repair that shows that the program is old", input->name());
    if (const std::optional<Topic> topic = repair_of_old_cmake_build(marks, system))
        return sign_among({{.verdict = Verdict::repair, .topic = *topic}});
    return std::nullopt;
}

bool names_old_toolkit(const std::string& path) {
    static const Regex release("(cuda|CUDA)[-_/v]*([1-9]|1[0-2])([^0-9]|$)");
    return release.search(path).has_value();
}

} // namespace cudacc
