#include "repair/libraries/stand_in_headers.h"

#include "repair/types/callers.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// The mark may stand in another header of the same folder.
bool reads_real_header(const LinkModel& link, const Origin& origin, const std::string& folder,
                       const Family& family) {
    for (const std::string& path : link.origins.unit(origin).paths) {
        if (folder_of(path) != folder)
            continue;
        const Contents text = link.system().read_or_empty(path);
        for (const std::string& mark : family.header_marks)
            if (contains(text.bytes, "define " + mark))
                return true;
    }
    return false;
}

bool program_lacks_handles(const LinkModel& link, const Binary& library, const Family& family) {
    const auto is_handle = [&](const Symbol& symbol) { return matches(family.handle_symbols, symbol.name); };
    if (link.command.shared || !library.image || !library.image->exports_any(is_handle))
        return false;
    for (const Binary* file : link.own_objects())
        if (std::ranges::any_of(file->object->symbols(), is_handle))
            return false;
    return true;
}

std::optional<std::string> sign_of_stand_in(const LinkModel& link, const Need& need, const Binary& user,
                                            const Binary& library, const Family& family) {
    const Origin* origin = link.origins.untouched(user);
    std::vector<Place> places;
    if (origin)
        places = link.origins.declarations(*origin).of(need.name.text);
    if (!places.empty() && !reads_real_header(link, *origin, folder_of(places[0].file), family))
        return fmt::format("it was declared at {}, which is not that library's header", places[0].text());
    if (places.empty() && need.from_object && program_lacks_handles(link, library, family))
        return fmt::format("no object uses its handles ({}), so they were compiled with another header",
                           family.handle_symbols);
    return std::nullopt;
}

} // namespace

std::optional<Assessment> objection_to_stand_in_header(const LinkModel& link, const Need& need,
                                                       const Binary& library) {
    for (const Family* family : families_for_symbol(need.name.text)) {
        if (!matches_any(family->handle_users, need.name.text))
            continue;
        for (const Binary* user : own_users(link, need))
            if (const std::optional<std::string> sign = sign_of_stand_in(link, need, *user, library, *family))
                return contradiction(
                    *sign,
                    "link the stubs that go with that header, or compile with the library's own header");
    }
    return std::nullopt;
}

} // namespace cudacc
