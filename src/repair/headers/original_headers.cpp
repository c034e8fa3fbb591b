// A folder of cudacc's stand-ins is added for one missing header, and then silently supplies the others too.
// The project may have its own version of one of those, in a folder that the command does not name, and the
// user may have NVIDIA's samples. Either comes first, as it would if that header had been the first to be
// missed.
#include "repair/headers/header_folder.h"
#include "settings/installation.h"
#include "source/directives.h"

namespace cudacc {
namespace {

Strings stand_in_folders(const Findings& repairs) {
    Strings folders;
    for (const Finding& repair : repairs)
        for (const AddHeaderFolder& folder : repair.plan.all<AddHeaderFolder>())
            if (folder.rank == AddHeaderFolder::system && is_shipped_file(folder.path))
                add_once(folders, folder.path);
    return folders;
}

// The error that each #include of the project's would give without the folder.
std::vector<Diagnostic> includes_served_by(const std::string& folder, const TranslationUnit& unit,
                                           System& system) {
    std::vector<Diagnostic> errors;
    for (const SourceFile& file : unit.own_files) {
        for (const IncludeLine& include : includes_in(file)) {
            const std::string stand_in = in_folder(folder, include.header());
            // With a header beside the file, it is another stand-in that includes ours.
            if (system.is_file(stand_in) && system.is_among(stand_in, unit.paths) &&
                !include.finds_header_beside(system))
                errors.push_back({.file = file.path,
                                  .line = include.place.line,
                                  .message = "",
                                  .missing_header = include.header()});
        }
    }
    return errors;
}

} // namespace

Findings prefer_original_headers(const CompileEvidence& evidence) {
    for (const std::string& folder : stand_in_folders(evidence.repairs)) {
        for (const Diagnostic& error :
             includes_served_by(folder, *evidence.units()[0], evidence.context.system)) {
            Findings findings =
                prefer_original_header(error, in_folder(folder, error.missing_header), evidence);
            if (!findings.empty())
                return findings;
        }
    }
    return {};
}

} // namespace cudacc
