// CUDA 13 removed clockRate and seven other fields from cudaDeviceProp. A macro cannot bring them back,
// since people give their own variables these names, and a derived struct would change mangled names.
// So the source gets a copy of the toolkit's header in which they take some of the reserved space.
#include "binary/hash.h"
#include "repair/compile_evidence.h"
#include "repair/old_api/device_field_reads.h"
#include "repair/old_api/local_structs.h"
#include "settings/installation.h"
#include "tables/removed_names.h"

namespace cudacc {
namespace {

// Its name changes with whatever its headers are made from.
std::string overlay_folder(const CompileEvidence& evidence, const std::string& maker) {
    const CompileContext& context = evidence.context;
    std::string inputs;
    for (const std::string& path :
         {evidence.toolkit.include_folder + "/driver_types.h", maker,
          installed_file("compat/device_fields.h"), installed_file("compat/link_check.h")})
        inputs += context.system.read_or_empty(path).bytes;
    return fmt::format("{}/device-fields-{:016x}", context.lasting_folder(), hash_of(inputs));
}

bool lacks_device_field(const Diagnostic& error) {
    return error.owner == "cudaDeviceProp" && is_in(error.unknown_name, removed_name_tables().device_fields);
}

// The copy must be of the very header that the source has read.
bool has_read_other_toolkit(const TranslationUnit& unit, const CompileEvidence& evidence) {
    const Strings read =
        filtered(unit.paths, [](const std::string& path) { return path.ends_with("/driver_types.h"); });
    return unit.is_complete &&
           !evidence.context.system.is_among(evidence.toolkit.include_folder + "/driver_types.h", read);
}

// Tells the link whether it matters who else fills such a struct. It does not to a source that fills its own.
DefineMacro macro_for_link(const TranslationUnit& unit, const CompileContext& context) {
    const FilledStruct kind{"cudaDeviceProp", "cudaGetDeviceProperties", removed_name_tables().device_fields};
    if (use_of_foreign_struct(kind, unit, context))
        return {"CUDACC_CHECKS_LINK"};
    return {"CUDACC_READS_OWN_STRUCTS"};
}

Lasting lasting_fix_for_fields(const TranslationUnit& unit, const CompileEvidence& evidence) {
    SourceEdits edits = asking_for_device_fields(unit, filtered(evidence.errors, lacks_device_field),
                                                 evidence.context.system);
    if (edits.empty())
        return Advice{"ask for each such value with cudaDeviceGetAttribute", true};
    return edits;
}

} // namespace

Findings restore_device_fields(const CompileEvidence& evidence) {
    const Diagnostic* error = find_first(evidence.errors, lacks_device_field);
    if (!error || evidence.toolkit.include_folder.empty())
        return {};
    const TranslationUnit* unit = evidence.unit_of(*error);
    if (!unit || has_read_other_toolkit(*unit, evidence))
        return {};
    const std::string maker = installed_file("make-device-fields");
    const std::string folder = overlay_folder(evidence, maker);
    return {{.verdict = Verdict::repair,
             .topic = Topic::device_fields,
             .headline = "brought back the removed fields of cudaDeviceProp",
             .reasons = {fmt::format("{} uses {}, which CUDA 13 has removed", error->place(),
                                     error->unknown_name)},
             .lasting = lasting_fix_for_fields(*unit, evidence),
             .plan = {.fixes = {RunTool{{maker, evidence.toolkit.include_folder, folder}},
                                AddHeaderFolder{folder, AddHeaderFolder::first},
                                macro_for_link(*unit, evidence.context)},
                      .only_source = unit->source()},
             .errors = evidence.errors_where(lacks_device_field)}};
}

} // namespace cudacc
