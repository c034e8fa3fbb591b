#include "repair/bridge/c_linkage.h"

#include "source/brackets.h"
#include "symbol/names.h"

#include <set>

namespace cudacc {
namespace {

// A function at file scope, by the indices of its tokens.
struct FunctionHead {
    const SourceFile* file;
    size_t start;
    size_t name;
    size_t closing;
    // extern "C" can be written before it.
    bool is_plain = true;
};

using FunctionHeads = std::multimap<std::string_view, FunctionHead>;

bool ends_declaration(const Token& token) {
    return token.in_directive || is_one_of(token.text, ";", "{", "}");
}

// extern "C" cannot go before a declaration that has this token, or would reach more than one function.
bool forbids_c_linkage(const Token& token) {
    return token.kind == TokenKind::string ||
           is_one_of(token.text, "static", "inline", "template", "typedef", ",", "=", ")");
}

FunctionHead head_at(const SourceFile& file, size_t name) {
    const size_t closing = closing_bracket(file.tokens, name + 1).value_or(file.tokens.size());
    FunctionHead head{.file = &file, .start = name, .name = name, .closing = closing};
    while (head.start > 0 && !ends_declaration(file.tokens[head.start - 1])) {
        head.start--;
        head.is_plain &= !forbids_c_linkage(file.tokens[head.start]);
    }
    // What stands further up may be a macro that is a declaration of its own.
    head.is_plain &= head.start < name && file.tokens[name].line - file.tokens[head.start].line <= 1 &&
                     file.text_at(head.closing + 1) != ",";
    return head;
}

FunctionHeads function_heads(const TranslationUnit& unit) {
    FunctionHeads heads;
    for (const SourceFile& file : unit.own_files) {
        FileScope scope;
        for (size_t i = 0; i < file.tokens.size(); i++) {
            if (file.tokens[i].in_directive)
                continue;
            scope.advance(file.tokens, i);
            if (scope.is_current() && file.tokens[i].is_identifier() && file.text_at(i + 1) == "(" &&
                file.text_at(i - 1) != "::")
                heads.emplace(file.text_at(i), head_at(file, i));
        }
    }
    return heads;
}

// The tokens of the parameters, without their names.
Strings parameter_types(const FunctionHead& head) {
    const SourceFile& file = *head.file;
    Strings types;
    for (size_t i = head.name + 2; i < head.closing; i++) {
        const bool is_name = file.tokens[i].is_identifier() &&
                             is_one_of(file.text_at(i + 1), ",", ")", "[") &&
                             !is_one_of(file.text_at(i - 1), "(", ",", "const", "struct", "enum", "::") &&
                             !is_one_of(file.text_at(i), "char", "short", "int", "long", "double");
        if (!is_name && !is_one_of(file.text_at(i), "void", "struct", "const", "__restrict__"))
            types.emplace_back(file.text_at(i));
    }
    return types;
}

SourceEdit with_c_linkage(const FunctionHead& head) {
    const SourceFile& file = *head.file;
    const Token& first = file.tokens[head.start];
    Place place = file.place_of(first);
    place.span.length = 0;
    if (first.text == "extern")
        place.span.length = file.tokens[head.start + 1].offset - first.offset;
    const std::string old_text(file.contents.bytes.substr(first.offset, place.span.length));
    return GiveCLinkage{.place = place,
                        .function = std::string(file.text_at(head.name)),
                        .old_text = old_text,
                        .needs_guard = file.path.ends_with(".h") || file.path.ends_with(".c"),
                        .starts_line = head.start == 0 || file.tokens[head.start - 1].line < first.line};
}

// A shared library's sources are unknown, and it would keep the old name.
bool is_used_by_own_shared_library(const LinkModel& link, const Strings& symbols) {
    for (const Binary* library : link.own_shared_libraries())
        for (const std::string& symbol : symbols)
            if (library->defines(HashedName(symbol)) || is_in(symbol, library->imports(), &Import::name))
                return true;
    return false;
}

} // namespace

std::optional<SourceEdits> giving_c_linkage(const LinkModel& link, const Strings& symbols) {
    const std::set<std::string_view> wanted(symbols.begin(), symbols.end());
    std::set<std::string_view> found;
    SourceEdits edits;
    if (symbols.empty())
        return edits;
    for (const Binary* object : link.own_objects_and_members()) {
        std::optional<FunctionHeads> heads;
        for (const Symbol& symbol : object->object->symbols()) {
            if (!wanted.contains(symbol.name))
                continue;
            const Origin* origin = link.origins.untouched(*object);
            if (!origin || !link.origins.unit(*origin).is_complete)
                return std::nullopt;
            if (!heads)
                heads = function_heads(link.origins.unit(*origin));
            const auto [first, end] = heads->equal_range(identifier_of(symbol.name));
            if (first == end)
                return std::nullopt;
            for (auto entry = first; entry != end; ++entry) {
                if (!entry->second.is_plain ||
                    parameter_types(entry->second) != parameter_types(first->second))
                    return std::nullopt;
                edits.push_back(with_c_linkage(entry->second));
            }
            found.insert(symbol.name);
        }
    }
    if (found != wanted || is_used_by_own_shared_library(link, symbols))
        return std::nullopt;
    return edits;
}

} // namespace cudacc
