#include "repair/repairs.h"

namespace cudacc {

std::span<const CompileRepair> compile_repairs() {
    static constexpr CompileRepair list[] = {
        retarget_architectures, respell_options,      choose_host_compiler,
        add_header_folders,     rename_removed_names, apply_error_rules,
        add_missing_includes,   relocate_device_code, match_link_architecture,
    };
    return list;
}

std::span<const CompileRepair> compiler_test_repairs() {
    static constexpr CompileRepair list[] = {retarget_architectures, choose_host_compiler};
    return list;
}

std::span<const LinkRepair> link_repairs() {
    static constexpr LinkRepair list[] = {
        // Until every library is found, nobody knows what is unresolved.
        find_named_libraries,
        supply_dependencies,
        compile_position_independent,
        export_template_kernels,
        add_device_link,
        // Before the library search: a definition that the user already links beats a stranger's.
        bridge_names,
        export_jni_names,
        add_missing_libraries,
        // After it: a toolkit that still has the old name needs no bridge.
        bridge_renamed_calls,
        add_run_paths,
    };
    return list;
}

std::span<const LinkRepair> link_explanations() {
    static constexpr LinkRepair list[] = {explain_bad_inputs, explain_unresolved};
    return list;
}

} // namespace cudacc
