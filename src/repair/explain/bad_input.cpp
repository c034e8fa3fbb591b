// Failures that lie in the inputs themselves: a damaged file, one for another machine, or an archive without
// an index.
#include "repair/explain/wording.h"
#include "repair/link_evidence.h"

namespace cudacc {
namespace {

std::string damage_of(const Binary& file) {
    if (file.damage.empty())
        return "linker scripts are nested too deeply";
    return file.damage;
}

bool lacks_index(const Binary& library) {
    return library.archive && library.archive->index().empty() && !library.archive->members().empty();
}

} // namespace

Findings explain_bad_inputs(const LinkEvidence& evidence) {
    const LinkModel& link = evidence.link;
    Findings findings;
    const auto refuse = [&](const Binary& file, const std::string& reason) {
        findings.push_back(
            {Verdict::refusal, Topic::bad_input, fmt::format("cannot use {}: {}", file.name(), reason)});
    };
    for (const Binary* file : link.resolution().damaged)
        refuse(*file, damage_of(*file));
    for (const Binary* file : link.resolution().objects)
        if (!file->machine.fits(link.search.machine()))
            refuse(*file, fmt::format("it is for another machine ({})", file->machine.multiarch()));
    for (const NamedLibrary& library : link.resolution().libraries)
        if (!evidence.needs.empty() && lacks_index(*library.file) && link.is_users_own(*library.file))
            refuse(*library.file, "it has no index; run ranlib on it");
    // A file that cannot be read may be what defines the names.
    if (!findings.empty())
        findings[0].symbols = symbols_of(evidence.needs);
    return findings;
}

} // namespace cudacc
