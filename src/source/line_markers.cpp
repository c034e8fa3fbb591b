#include "source/line_markers.h"

#include "command/response_file.h"

#include <algorithm>
#include <cctype>

namespace cudacc {

bool is_line_marker(std::string_view line) {
    return line.size() > 2 && line.starts_with("# ") && std::isdigit(static_cast<unsigned char>(line[2])) &&
           std::ranges::count(line, '"') >= 2;
}

std::string_view file_in_marker(std::string_view marker) {
    const size_t start = marker.find('"');
    return marker.substr(start, marker.rfind('"') + 1 - start);
}

std::string unquoted_file(std::string_view quoted) {
    return join(split_response_file(quoted, Dialect::gcc));
}

bool names_a_file(std::string_view name) {
    return !name.starts_with('<') && !name.ends_with("//");
}

bool is_macro_directive(std::string_view line) {
    return line.starts_with("#define ") || line.starts_with("#undef ");
}

} // namespace cudacc
