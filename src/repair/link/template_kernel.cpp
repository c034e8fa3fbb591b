// Since CUDA 13, the host stub of a kernel template is local to the file that instantiates it.
#include "repair/link/evidence.h"
#include "repair/repairs.h"
#include "symbols/names.h"

namespace cudacc {
namespace {

constexpr const char* k_option = "-static-global-template-stub=false";

// Unlike gcc, clang marks the mangled name as local too.
bool has_local_stub(const Binary& file, const Need& need) {
    return std::ranges::any_of(file.object->symbols(), [&](const Symbol& symbol) {
        return symbol.defined && symbol.binding == Binding::local &&
               identifier_of(symbol.name) == identifier_of(need.name.text) &&
               demangled(symbol.name) == demangled(need.name.text);
    });
}

// Nothing pulls in an archive's member for a local name, so the user's archives are searched too.
std::vector<const Binary*> users_objects(LinkEvidence& evidence) {
    std::vector<const Binary*> objects = evidence.resolution().objects;
    for (const NamedLibrary& library : evidence.resolution().libraries)
        if (library.file->archive && evidence.is_users_own(*library.file))
            append(objects, library.file->members());
    std::erase_if(objects, [](const Binary* file) {
        return !file->object || section_of(file->contents.bytes, ".nvFatBinSegment").empty();
    });
    return objects;
}

} // namespace

Findings export_template_kernels(LinkEvidence& evidence) {
    std::optional<std::vector<const Binary*>> objects;
    Words lines;
    Words prebuilt;
    for (const Need* need : evidence.needs()) {
        if (!need->name.text.starts_with("_Z") || Name(need->name.text).template_arguments.empty())
            continue;
        if (!objects)
            objects = users_objects(evidence);
        const auto definer =
            std::ranges::find_if(*objects, [&](const Binary* file) { return has_local_stub(*file, *need); });
        if (definer == objects->end())
            continue;
        evidence.settle(*need);
        lines.push_back(cat(evidence.name_of(*need->users[0]), " launches ", demangled(need->name.text),
                            ", whose stub is local to ", evidence.name_of(**definer), " since CUDA 13"));
        if (evidence.source_of(**definer).empty())
            add_once(prebuilt, evidence.name_of(**definer));
    }
    if (lines.empty())
        return {};
    if (!prebuilt.empty())
        return {{evidence.state.verdict_on_fault(), "template-kernel",
                 cat("compile ", some_of(prebuilt), " again with ", k_option), shortened(lines, 3)}};
    return {{.verdict = Verdict::repair,
             .name = "template-kernel",
             .headline = cat("added ", k_option),
             .evidence = shortened(lines, 3),
             .plan = {.options = {k_option}}}};
}

} // namespace cudacc
