#include "source/directives.h"

#include "util/lists.h"
#include "util/paths.h"

namespace cudacc {

bool IncludeLine::finds_header_beside(System& system) const {
    return is_quoted() && system.is_file(in_folder(folder_of(place.file), header()));
}

std::vector<IncludeLine> includes_in(const SourceFile& file) {
    std::vector<IncludeLine> includes;
    for (const Token& token : file.tokens)
        if (token.kind == TokenKind::header_name && token.text.size() > 2)
            includes.push_back({file.place_of(token), std::string(token.text)});
    return includes;
}

const std::string* folder_holding(const std::string& header, const Strings& folders, System& system) {
    return find_first(folders,
                      [&](const std::string& folder) { return system.is_file(in_folder(folder, header)); });
}

bool is_macro_parameter(const SourceFile& file, size_t index) {
    if (!file.tokens[index].in_directive)
        return false;
    size_t start = index;
    while (!file.tokens[start].starts_directive)
        start--;
    const size_t macro = start + 2;
    if (file.text_at(start + 1) != "define" || index <= macro || file.text_at(macro + 1) != "(" ||
        file.text_at(macro).end() != file.text_at(macro + 1).begin())
        return false;
    for (size_t i = macro + 2; i <= index && file.text_at(i) != ")"; i++)
        if (file.text_at(i) == file.text_at(index))
            return true;
    return file.text_at(index) == "__VA_ARGS__";
}

} // namespace cudacc
