#include "repair/architecture/late_review.h"

#include "repair/architecture/built_device_code.h"
#include "repair/architecture/device_sources.h"
#include "repair/architecture/lockstep_signs.h"
#include "repair/proof/preprocessing.h"

namespace cudacc {
namespace {

constexpr std::string_view k_between_paths("\0", 1);

// It is emptied when the offer is withdrawn.
std::string note_of_offer(const std::string& scratch) {
    return in_folder(scratch, "late-review-offered");
}

// It has the paths of the source's own files, whose launches the search needs.
std::string note_of_acceptance(const std::string& scratch) {
    return in_folder(scratch, "late-review-due");
}

// Whether all device code in the output is one source's.
bool builds_lone_cuda_source(const CommandLine& command) {
    const Strings sources = command.sources();
    const auto is_cuda = [&](const std::string& source) {
        return command.has(Option::language) || kind_of_input(source) == InputKind::cuda;
    };
    return command.dialect == Dialect::nvcc && std::ranges::count_if(sources, is_cuda) == 1 &&
           sources == command.values(Option::input) && !command.has(Option::output_folder);
}

// Atomics mostly guard other accesses.
bool is_likely_to_have_exchange(const Compilation& compilation, const CompileContext& context) {
    return may_mention(compilation, "atomic", context) ||
           std::ranges::any_of(context.unit(compilation).own_files, updates_array_from_itself);
}

} // namespace

std::optional<LateReview> LateReview::offer(const CommandLine& command, const std::string& scratch,
                                            System& system) {
    const CommandLine whole = whole_command(command, system);
    if (!builds_lone_cuda_source(whole) || whole.has(Option::run))
        return std::nullopt;
    system.write_file(note_of_offer(scratch), "offered");
    return LateReview(scratch, system);
}

bool LateReview::is_due() const {
    return m_system->is_file(note_of_acceptance(m_scratch));
}

bool LateReview::clears(const std::string& output) const {
    std::vector<SourceFile> own_files;
    for (const std::string& path :
         split(m_system->map_file(note_of_acceptance(m_scratch)).bytes, k_between_paths))
        own_files.emplace_back(path, m_system->map_file(path));
    return rules_out_exchanges(Binary(output, *m_system), own_files);
}

void LateReview::withdraw() const {
    m_system->write_file(note_of_offer(m_scratch), "");
}

bool put_off_warp_review(const Compilation& compilation, const CompileContext& context) {
    const bool is_offered = !context.system.read_or_empty(note_of_offer(context.scratch)).bytes.empty();
    if (!is_offered || !compilation.launcher.empty() || !may_have_own_device_code(compilation, context))
        return false;
    // A device link may bring in the runtime's own kernels.
    if (context.typed.links() && compilation.command().value(Option::relocatable_device_code) == "true")
        return false;
    if (!embeds_telling_ptx(compilation, context) || is_likely_to_have_exchange(compilation, context))
        return false;
    context.system.write_file(
        note_of_acceptance(context.scratch),
        join(mapped(context.unit(compilation).own_files, &SourceFile::path), k_between_paths));
    return true;
}

} // namespace cudacc
