// A call that has made its output's folder cannot say where the build should: that depends on who has run it,
// and on the folders of the other calls.
#pragma once

#include "settings/settings.h"
#include "util/system.h"
#include "wrap/record.h"

namespace cudacc {

// A folder that an earlier build has made looks like the project's own, but a fresh clone lacks it.
enum class EarlierFolders { ignored, repaired };

// Notes the folders that these calls made in the journal. For a patch, it also gives the repair to the first
// call that writes to a folder of an earlier note.
void remember_made_folders(RecordedCalls& calls, const Settings& settings, EarlierFolders earlier,
                           System& system);

// The folder that this repair of the call has made, as seen from the call's own. Nothing for another repair.
std::optional<std::string> folder_made_by(const Finding& repair, const RecordedCall& call, System& system);

// Gives each such repair its lasting edit: one mkdir in the Makefile or the script, for all of its folders.
void write_made_folders_into_build_files(RecordedCalls& calls, System& system);

} // namespace cudacc
