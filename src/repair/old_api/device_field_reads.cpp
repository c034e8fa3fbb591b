#include "repair/old_api/device_field_reads.h"

#include "repair/headers/forced_headers.h"
#include "source/brackets.h"
#include "source/structure.h"
#include "tables/removed_names.h"

namespace cudacc {
namespace {

// Where an object such as gpus[i].properties starts, given its last token. Nothing for a call or a cast.
std::optional<size_t> start_of_object(const SourceFile& file, size_t last) {
    size_t at = last;
    while (true) {
        while (file.text_at(at) == "]")
            at = opening_bracket(file.tokens, at).value_or(0) - 1;
        if (at >= file.tokens.size() || !file.tokens[at].is_identifier() ||
            is_one_of(file.text_at(at - 1), "::", "##"))
            return std::nullopt;
        if (!is_one_of(file.text_at(at - 1), ".", "->"))
            return at;
        at -= 2;
    }
}

// It may be assigned to, or have its address taken.
bool may_be_written(const SourceFile& file, size_t start, size_t field) {
    const std::string_view next = file.text_at(field + 1);
    const std::string_view after_next = file.text_at(field + 2);
    // The lexer splits += after the sign, and >>= after its first character.
    const bool is_compound = (next.size() == 1 && contains("+-*/%&|^", next) && after_next == "=") ||
                             (is_one_of(next, "<", ">") && is_one_of(after_next, "<=", ">="));
    const auto is_step = [&](size_t at) {
        return is_one_of(file.text_at(at), "+", "-") && file.text_at(at) == file.text_at(at + 1);
    };
    return next == "=" || next == "(" || is_compound || is_step(field + 1) || is_step(start - 2) ||
           file.text_at(start - 1) == "&";
}

// The type's name in each declaration of that name. It errs towards too many, as with `sizeof card`.
Strings declared_types_of(const TranslationUnit& unit, std::string_view name) {
    Strings types;
    for (const SourceFile& file : unit.own_files) {
        for (size_t i = 1; i < file.tokens.size(); i++) {
            if (file.text_at(i) != name || is_one_of(file.text_at(i + 1), ".", "->"))
                continue;
            size_t type = i - 1;
            if (type > 0 && is_one_of(file.text_at(type), "*", "&"))
                type--;
            if (file.tokens[type].is_identifier())
                add_once(types, std::string(file.text_at(type)));
        }
    }
    return types;
}

bool may_be_properties(const TranslationUnit& unit, std::string_view name) {
    return is_in("cudaDeviceProp", declared_types_of(unit, name));
}

bool is_always_properties(const TranslationUnit& unit, std::string_view name) {
    return declared_types_of(unit, name) == Strings{"cudaDeviceProp"};
}

// For a call as calls_around gives it: "malloc/1".
bool makes_room(const std::string& call) {
    return contains(call, "alloc/") || contains(call, "memset/");
}

// Whether the size of the struct is taken to send, store or copy its bytes. It may then describe the GPU of
// another machine, of which this machine's driver knows nothing.
bool may_move_as_bytes(const TranslationUnit& unit) {
    for (const SourceFile& file : unit.own_files) {
        for (size_t i = 0; i < file.tokens.size(); i++) {
            if (file.text_at(i) != "sizeof")
                continue;
            size_t operand = i + 1;
            while (is_one_of(file.text_at(operand), "(", "*", "struct"))
                operand++;
            const bool is_field = is_one_of(file.text_at(operand + 1), ".", "->");
            const bool is_struct = file.text_at(operand) == "cudaDeviceProp" ||
                                   (!is_field && may_be_properties(unit, file.text_at(operand)));
            if (is_struct && std::ranges::none_of(calls_around(file, file.tokens[i].line), makes_room))
                return true;
        }
    }
    return false;
}

// The project may have a struct of its own with a field of the same name.
bool may_be_field_of_properties(const TranslationUnit& unit, const SourceFile& file, size_t field) {
    if (!use_beyond_field(unit, file.text_at(field)))
        return true;
    const size_t last = field - 2;
    const std::optional<size_t> start = start_of_object(file, last);
    if (!start)
        return false;
    if (file.text_at(last) == "]")
        return is_always_properties(unit, file.text_at(*start));
    return is_always_properties(unit, file.text_at(last));
}

// The bytes from one token through another.
std::string text_between(const SourceFile& file, size_t first, size_t last) {
    const size_t start = file.tokens[first].offset;
    const size_t end = file.tokens[last].offset + file.tokens[last].text.size();
    return std::string(file.contents.bytes.substr(start, end - start));
}

// The edit for the field at that token. Nothing if it is more than a plain read.
std::optional<ReplaceSpan> read_as_call(const TranslationUnit& unit, const SourceFile& file, size_t field) {
    const std::string function = fmt::format("device_{}", file.text_at(field));
    const std::optional<size_t> start = start_of_object(file, field - 2);
    if (!start || may_be_written(file, *start, field) || !uses_of(unit, {function}).empty())
        return std::nullopt;
    // The #include that it needs would reach sources that never use CUDA, or the inside of a namespace.
    const bool is_header = &file != unit.own_files.data();
    if (is_header && (file.tokens[field].in_directive || includes_inside_braces(unit)))
        return std::nullopt;

    std::string address = text_between(file, *start, field - 2);
    if (file.text_at(field - 1) == ".")
        address.insert(0, "&");
    const std::string read = text_between(file, *start, field);
    Place place = file.place_of(file.tokens[*start]);
    place.span.length = read.size();
    return ReplaceSpan{place, read, fmt::format("{}({})", function, address)};
}

} // namespace

SourceEdits asking_for_device_fields(const TranslationUnit& unit, const std::vector<Diagnostic>& errors,
                                     System& system) {
    if (!unit.is_complete || may_move_as_bytes(unit))
        return {};
    SourceEdits edits;
    std::vector<Diagnostic> unanswered = errors;
    for (const SourceFile& file : unit.own_files) {
        for (size_t i = 2; i < file.tokens.size(); i++) {
            const Token& field = file.tokens[i];
            if (!is_one_of(file.text_at(i - 1), ".", "->") ||
                !is_in(field.text, removed_name_tables().device_fields) ||
                !may_be_field_of_properties(unit, file, i))
                continue;
            const std::optional<ReplaceSpan> edit = read_as_call(unit, file, i);
            if (!edit)
                return {};
            edits.emplace_back(*edit);
            edits.emplace_back(AddInclude{file.path, Header::shipped("device_properties.h"),
                                          AddInclude::among_includes, edit->place.span.offset});
            std::erase_if(unanswered, [&](const Diagnostic& error) {
                return error.unknown_name == field.text && error.line == field.line &&
                       system.same_file(error.file, file.path);
            });
        }
    }
    if (!unanswered.empty())
        return {};
    return edits;
}

} // namespace cudacc
