// Every repair and explanation, in the order in which they are tried.
#pragma once

#include "repair/finding.h"

#include <span>

namespace cudacc {

class CompileEvidence;
class LinkEvidence;

using CompileRepair = Findings (*)(CompileEvidence&);
using LinkRepair = Findings (*)(LinkEvidence&);

// For the driver loop: changes to the compiler's command.
std::span<const CompileRepair> compile_repairs();
// Those that a build system's test of the compiler itself may have.
std::span<const CompileRepair> compiler_test_repairs();
// For the link loop. A round ends with the first that has a plan; the next round sees its result.
std::span<const LinkRepair> link_repairs();
// Run once, when no repair is left.
std::span<const LinkRepair> link_explanations();

Findings replace_vanished_nvcc(const std::string& named, const std::string& installed);

Findings retarget_architectures(CompileEvidence& evidence);
Findings respell_options(CompileEvidence& evidence);
Findings choose_host_compiler(CompileEvidence& evidence);
Findings add_header_folders(CompileEvidence& evidence);
Findings rename_removed_names(CompileEvidence& evidence);
Findings apply_error_rules(CompileEvidence& evidence);
Findings add_missing_includes(CompileEvidence& evidence);
Findings relocate_device_code(CompileEvidence& evidence);
Findings match_link_architecture(CompileEvidence& evidence);

Findings find_named_libraries(LinkEvidence& evidence);
Findings supply_dependencies(LinkEvidence& evidence);
Findings compile_position_independent(LinkEvidence& evidence);
Findings export_template_kernels(LinkEvidence& evidence);
Findings add_device_link(LinkEvidence& evidence);
Findings bridge_names(LinkEvidence& evidence);
Findings export_jni_names(LinkEvidence& evidence);
Findings add_missing_libraries(LinkEvidence& evidence);
Findings bridge_renamed_calls(LinkEvidence& evidence);
Findings add_run_paths(LinkEvidence& evidence);

Findings explain_bad_inputs(LinkEvidence& evidence);
Findings explain_unresolved(LinkEvidence& evidence);

} // namespace cudacc
