// Every pass, and the order in which they are asked. To add one, declare it here and put it in a list.
#include "repair/passes.h"

namespace cudacc {

// age/
CompilePass declare_pointer_results;
CompilePass keep_calls_of_own_functions;
CompilePass keep_calls_under_later_standard;
CompilePass keep_tests_of_this;
CompilePass mend_missing_returns;
CompilePass refuse_calls_of_lost_overload;
CompilePass refuse_pointers_for_ints;
CompilePass review_addresses_in_ints;
LinkPass review_old_program;

// architecture/
CompilePass match_link_architecture;
CompilePass raise_architecture;
CompilePass retarget_architectures;
CompilePass review_gpu_support;
CompilePass review_warp_scheduling;
CompilePass schedule_maskless_calls;
LinkPass apply_age_to_whole_program;

// bridge/
LinkPass bridge_names;
LinkPass export_jni_names;

// device_code/
CompilePass relocate_device_code;
LinkPass add_device_link;
LinkPass export_template_kernels;
LinkPass relocate_whole_program;

// explain/
CompilePass explain_stray_argument;
LinkPass explain_bad_inputs;
LinkPass explain_duplicates;
LinkPass explain_unresolved;

// headers/
CompilePass add_header_folders;
CompilePass add_missing_includes;
CompilePass anchor_relative_includes;
CompilePass find_moved_header;
CompilePass hide_clashing_macros;
CompilePass prefer_original_headers;
CompilePass prove_header_folders;
CompilePass qualify_ambiguous_names;
CompilePass rename_taken_names;
CompilePass replace_absent_cub;
CompilePass replace_broken_cub;
CompilePass replace_clashing_cub;
CompilePass replace_moved_sources;
CompilePass review_bundled_cub;
CompilePass undefine_taken_names;
LinkPass give_program_one_cub;

// language/
CompilePass allow_lax_c;
CompilePass allow_narrowing;
CompilePass allow_unused_templates;
CompilePass change_language_standard;
CompilePass clear_whole_unions;
CompilePass compile_as_cuda;
CompilePass complete_bare_returns;
CompilePass declare_own_functions;
CompilePass drop_static_from_specializations;
CompilePass order_pointers_against_null;
CompilePass reveal_library_functions;
CompilePass review_evaluation_order;
CompilePass separate_literal_suffixes;
CompilePass set_aside_unused_templates;
LinkPass raise_whole_program;

// libraries/
CompilePass replace_stale_library_paths;
LinkPass add_missing_libraries;
LinkPass add_run_paths;
LinkPass find_named_libraries;
LinkPass supply_dependencies;

// old_api/
CompilePass accept_sync_depth;
CompilePass add_compat_headers;
CompilePass add_npp_contexts;
CompilePass apply_error_rules;
CompilePass explain_newer_names;
CompilePass explain_removed_names;
CompilePass include_legacy_opencv;
CompilePass keep_pointer_errors;
CompilePass refuse_narrow_results;
CompilePass relocate_extern_textures;
CompilePass rename_removed_names;
CompilePass resolve_symbol_names;
CompilePass restore_cccl_macros;
CompilePass restore_device_fields;
CompilePass restore_experimental_random;
CompilePass review_sparse_capture;
CompilePass widen_npp_sizes;
LinkPass bridge_renamed_calls;
LinkPass declare_removed_calls;
LinkPass fill_device_fields;
LinkPass record_symbol_names;
LinkPass watch_texture_launches;

// proof/
CompilePass prove_architecture;
CompilePass prove_declarations;
CompilePass prove_dialect;

// recompile/
LinkPass check_common_variables;
LinkPass check_openmp;
LinkPass compile_position_independent;
LinkPass compile_with_openmp;
LinkPass merge_common_variables;
LinkPass widen_code_model;

// toolchain/
CompilePass add_wheel_header_folders;
CompilePass add_wheel_library_folder;
CompilePass avoid_unreadable_headers;
CompilePass choose_host_compiler;
CompilePass explain_by_other_tools;
CompilePass explain_dead_step;
CompilePass explain_failing_toolchain;
CompilePass explain_foreign_headers;
CompilePass explain_foreign_objects;
CompilePass explain_mixed_toolkit;
CompilePass explain_newer_ptx;
CompilePass explain_old_assembler;
CompilePass explain_old_clang;
CompilePass follow_link_to_nvcc;
CompilePass hide_glibc_math;
CompilePass make_output_folders;
CompilePass match_host_standard;
CompilePass replace_rejected_options;
CompilePass replace_vanished_nvcc;
LinkPass link_newer_cxx_runtime;
LinkPass load_newer_cxx_runtime;
LinkPass refuse_other_toolkits;

// torch/
CompilePass update_torch_names;
LinkPass review_old_extension;

CompilePasses toolchain_passes() {
    return {
        retarget_architectures,   choose_host_compiler, match_host_standard,
        avoid_unreadable_headers, hide_glibc_math,      add_wheel_library_folder,
    };
}

CompilePasses root_cause_passes() {
    return {
        follow_link_to_nvcc, replace_moved_sources, make_output_folders,
        compile_as_cuda,     explain_old_clang,     explain_newer_ptx,
    };
}

CompilePasses source_passes() {
    return {
        // The command.
        replace_vanished_nvcc,
        replace_rejected_options,
        raise_architecture,
        replace_stale_library_paths,
        anchor_relative_includes,
        replace_clashing_cub,
        replace_absent_cub,
        // Before any search for a header that PyTorch has removed.
        update_torch_names,
        find_moved_header,
        add_header_folders,
        separate_literal_suffixes,
        // Names that the project and a header both have. The errors that follow would mislead other passes.
        hide_clashing_macros,
        undefine_taken_names,
        qualify_ambiguous_names,
        change_language_standard,
        allow_narrowing,
        reveal_library_functions,
        // What the toolkit has changed or removed.
        apply_error_rules,
        add_compat_headers,
        add_npp_contexts,
        widen_npp_sizes,
        restore_experimental_random,
        include_legacy_opencv,
        schedule_maskless_calls,
        add_missing_includes,
        relocate_device_code,
        add_wheel_header_folders,
        restore_device_fields,
        rename_removed_names,
        rename_taken_names,
        // What a newer host compiler rejects, and no header mends.
        declare_own_functions,
        complete_bare_returns,
        allow_lax_c,
        allow_unused_templates,
        drop_static_from_specializations,
        order_pointers_against_null,
        // Errors that no repair has claimed.
        replace_broken_cub,
        set_aside_unused_templates,
        explain_removed_names,
        explain_newer_names,
        explain_stray_argument,
        explain_mixed_toolkit,
        explain_foreign_objects,
    };
}

CompilePasses last_resort_passes() {
    return {
        explain_dead_step,
        // These two are source passes too, which a test of the compiler does not get.
        explain_stray_argument,
        explain_mixed_toolkit,
        explain_old_assembler,
        explain_foreign_headers,
        explain_failing_toolchain,
        explain_by_other_tools,
    };
}

CompilePasses result_passes() {
    return {
        match_link_architecture,
    };
}

CompilePasses safeguard_passes() {
    return {
        review_gpu_support,       review_evaluation_order,         review_warp_scheduling,
        relocate_extern_textures, review_sparse_capture,           prefer_original_headers,
        review_bundled_cub,       keep_calls_under_later_standard,
    };
}

CompilePasses age_passes() {
    return {
        resolve_symbol_names,
        accept_sync_depth,
        keep_pointer_errors,
        restore_cccl_macros,
        clear_whole_unions,
        mend_missing_returns,
        keep_tests_of_this,
        declare_pointer_results,
        refuse_pointers_for_ints,
        keep_calls_of_own_functions,
        refuse_narrow_results,
        review_addresses_in_ints,
        refuse_calls_of_lost_overload,
    };
}

CompilePasses proof_passes() {
    return {
        prove_header_folders,
        prove_architecture,
        prove_dialect,
        prove_declarations,
    };
}

LinkPasses link_passes() {
    return {
        widen_code_model,
        raise_whole_program,
        // Before every pass that adds a library.
        refuse_other_toolkits,
        // Until every library is found, nobody knows what is unresolved.
        find_named_libraries,
        supply_dependencies,
        // Objects that need another compile.
        compile_position_independent,
        export_template_kernels,
        merge_common_variables,
        compile_with_openmp,
        fill_device_fields,
        record_symbol_names,
        give_program_one_cub,
        apply_age_to_whole_program,
        // Which objects are relocatable is settled first, since the device link takes them all.
        relocate_whole_program,
        add_device_link,
        watch_texture_launches,
        // Before the library search: a definition that the user links beats an installed one.
        bridge_names,
        export_jni_names,
        link_newer_cxx_runtime,
        add_missing_libraries,
        // After it: a toolkit that still has the old name needs no bridge.
        bridge_renamed_calls,
        declare_removed_calls,
        load_newer_cxx_runtime,
        add_run_paths,
        // Last, when all of the program's objects are in the link.
        review_old_extension,
        review_old_program,
    };
}

std::vector<ProgramCheck> program_checks() {
    return {
        {Topic::language_standard, raise_whole_program},
        {Topic::common_variables, check_common_variables},
        {Topic::openmp, check_openmp},
        {Topic::device_fields, fill_device_fields},
        {Topic::relocatable_device_code, relocate_whole_program},
    };
}

LinkPasses explanation_passes() {
    return {
        explain_bad_inputs,
        explain_duplicates,
        explain_unresolved,
    };
}

} // namespace cudacc
