// Under wrap, each call leaves a record for the summary and the patch.
#pragma once

#include "driver/permissions.h"
#include "report/announce.h"
#include "wrap/record.h"

namespace cudacc {

// wrap calls these before and after the build. Records are lost if the disk fills up, or if the build
// empties the temporary folder.
void start_records(const std::string& log);
bool are_records_whole(const std::string& log);
// For a call that cannot tell wrap what it repaired.
void note_lost_record();

// For a wrap that runs inside another: the outer one must know of these repairs too.
void hand_calls_to_outer_wrap(const RecordedCalls& calls, bool are_whole);

// Does nothing outside wrap. A record that cannot be written does not fail the build: the call then speaks
// for itself.
Summary record_for_wrap(const Outcome& outcome, const Invocation& typed, const Permissions& may);

} // namespace cudacc
