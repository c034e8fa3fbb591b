#include "repair/architecture/built_device_code.h"

#include "binary/cubin.h"
#include "repair/architecture/launch_aliases.h"
#include "repair/warp/inlining.h"
#include "tables/drift.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// With no lines, only names and instructions show what came from the toolkit's libraries, or was ported.
bool is_modern_function(const PtxFunction& function, const PtxModule& module) {
    const auto is_modern = [](const PtxInstruction& instruction) {
        if (is_one_of(instruction.opcode, "shfl", "vote"))
            return instruction.has("sync");
        return instruction.has("warp") ||
               is_in(instruction.opcode, drift_tables().instructions_after_lockstep);
    };
    return matches_any(drift_tables().symbols_after_lockstep, function.name) ||
           std::ranges::any_of(with_calls_inlined(function, module).body, is_modern);
}

Strings ptx_for_only(int architecture, std::string_view section) {
    const auto is_that = [&](const GpuCode& code) { return code.number == architecture; };
    for (const Fatbin& fatbin : read_fatbins(section))
        if (!std::ranges::all_of(fatbin.codes, is_that))
            return {};
    return filtered(unpacked_codes_in(section), [&](const std::string& code) {
        return !is_cubin(code) && contains(code, fmt::format(".target sm_{}", architecture));
    });
}

// Code that could not be unpacked may still have readable pieces.
bool is_whole_ptx(const std::string& code) {
    const std::string_view text = std::string_view(code).substr(0, code.find('\0'));
    return contains(text, ".target sm_");
}

// The section with a source's PTX. Empty if no source has any there, or several have.
std::string_view section_with_one_source(const Binary& file) {
    const auto has_ptx = [](const Fatbin& fatbin) {
        return is_in(GpuCode::ptx, fatbin.codes, &GpuCode::form);
    };
    const std::string_view linked = file.section(k_linked_device_section);
    const std::string_view relocatable = file.section(k_relocatable_device_section);
    if (!linked.empty() && !relocatable.empty())
        return {};
    const std::string_view section = linked.empty() ? relocatable : linked;
    if (std::ranges::count_if(read_fatbins(section), has_ptx) != 1)
        return {};
    return section;
}

// The toolkit's CUB and Thrust put their version into each name, so no kernel of a project passes for theirs.
bool is_kernel_of_toolkit(const PtxFunction& function) {
    return function.is_kernel && matches("_ZN@(3cub+([0-9])CUB|6thrust+([0-9])THRUST)_[0-9]*", function.name);
}

bool may_have_exchange(std::string_view ptx, const std::vector<SourceFile>& own_files) {
    PtxModule module = read_ptx(ptx);
    std::erase_if(module.functions, [](const auto& entry) { return is_kernel_of_toolkit(entry.second); });
    add_aliased_kernels(module, own_files);
    return !find_exchanges(module, {.finds_lone_stores = true, .allows_for_odd_launches = true}).empty();
}

} // namespace

std::optional<Exchange> strongest_exchange_in(const Binary& object, int architecture) {
    Strings texts = ptx_for_only(architecture, object.section(k_linked_device_section));
    append(texts, ptx_for_only(architecture, object.section(k_relocatable_device_section)));
    std::optional<Exchange> strongest;
    for (const std::string& text : texts) {
        const PtxModule whole = read_ptx(text);
        PtxModule module = whole;
        std::erase_if(module.functions,
                      [&](const auto& entry) { return is_modern_function(entry.second, whole); });
        for (const Exchange& exchange : find_exchanges(module, {.allows_for_odd_launches = true}))
            if (!strongest || exchange.certainty > strongest->certainty)
                strongest = exchange;
    }
    return strongest;
}

bool rules_out_exchanges(const Binary& file, const std::vector<SourceFile>& own_files) {
    const Strings texts = filtered(unpacked_codes_in(section_with_one_source(file)), is_whole_ptx);
    return !texts.empty() && !may_have_exchange(texts[0], own_files);
}

} // namespace cudacc
