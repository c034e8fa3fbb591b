#include "repair/old_api/old_code.h"

#include "repair/age/program_age.h"
#include "util/pattern.h"

namespace cudacc {

bool may_replace_vanished_compiler(Topic topic) {
    return is_one_of(topic, Topic::compiler_path, Topic::nvcc_path, Topic::host_compiler);
}

bool shows_old_code(const Findings& repairs) {
    using enum Topic;
    return std::ranges::any_of(repairs, [](const Finding& repair) {
        // As a safeguard, lockstep follows from a sign of age and is none itself.
        if (repair.topic == warp_lockstep)
            return !repair.is_safeguard;
        if (may_replace_vanished_compiler(repair.topic))
            return shows_age(repair);
        return is_one_of(repair.topic, bundled_cub, changed_signature, device_fields, legacy_cusparse,
                         npp_context, old_cccl, removed_header, renamed_name, symbol_by_name,
                         texture_references);
    });
}

bool names_removed(const Diagnostic& error, const Strings& wildcards, const std::string& owner) {
    const bool expects_type = contains(error.message, "template") || contains(error.message, "name a type");
    if (is_one_of(error.unknown_name, "texture", "surface") && !expects_type)
        return false;
    const auto fits = [&](const std::string& name) { return matches_any(wildcards, name); };
    if (owner.empty())
        return std::ranges::any_of(error.possible_names(), fits);
    return error.owner == owner && fits(error.unknown_name);
}

bool project_may_hold(const std::string& header, System& system) {
    for (const char* folder : {".", "include", "../include", "inc"})
        if (system.is_file(in_folder(folder, header)))
            return true;
    return false;
}

} // namespace cudacc
