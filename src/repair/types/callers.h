// What the sources of a name's callers say of it: who declares it, and whether anybody does.
#pragma once

#include "link/model.h"

namespace cudacc {

// The callers that are the user's own.
std::vector<const Binary*> own_users(const LinkModel& link, const Need& need);

bool is_mentioned(const SourceFile& file, std::string_view identifier);

// Where the caller's sources declare the name at file scope. Empty if its sources are not known for certain.
std::vector<Place> places_declaring(const LinkModel& link, const Binary& user, std::string_view name);

// For every caller, an installed header declares it and no file of the project does.
bool is_declared_by_installed_header(const LinkModel& link, const Need& need);
// A source that is likely to be some caller's takes it from an installed header.
bool may_be_from_installed_header(const LinkModel& link, const Need& need);
// The text of some caller's source, or of a header of the project, declares it.
bool is_declared_by_hand(const LinkModel& link, const Need& need);

// C lets a call stand without a declaration. It then promotes the arguments, and takes the result for an int.
bool calls_without_declaration(const LinkModel& link, const Binary& user, std::string_view name);

// Since C99, a function that is only `inline` has no symbol, so an unoptimised call leaves its name
// unresolved. This is where the caller's source or header gives it that body.
std::optional<Place> inline_definition(const LinkModel& link, const Binary& user, std::string_view name);

} // namespace cudacc
