// Runs of tokens, and the few pieces of C++ grammar that the edits for PyTorch need.
#pragma once

#include "source/source_file.h"

#include <optional>

namespace cudacc {

// Part of a file's tokens, or of the preprocessor's.
using TokenRun = std::span<const Token>;

// One token of a file as it is written.
struct WrittenToken {
    const SourceFile* file = nullptr;
    size_t index = 0;

    const Token& token() const { return file->tokens[index]; }
    Place place() const { return file->place_of(token()); }
    // The text of the token at that distance, or "".
    std::string_view text(int distance = 0) const { return file->text_at(index + distance); }
    WrittenToken moved(int distance) const { return {file, index + distance}; }
    TokenRun run(size_t length = 1) const { return TokenRun(file->tokens).subspan(index, length); }
};

// The tokens' texts with nothing between them.
std::string spelling_of(TokenRun tokens);
// The bytes from the first token through the last.
Span span_of(TokenRun tokens);
size_t index_in(const SourceFile& file, const Token& token);

// The arguments behind the parenthesis at that index. Nothing if there is none, if it stays open, or if a
// directive stands among them.
std::optional<std::vector<TokenRun>> arguments_behind(const SourceFile& file, size_t opening);

// The index of the first token of the expression that ends at `last`, if that is a name with calls,
// subscripts and members, such as at::CPU(kind) or inputs[0].type().
std::optional<size_t> start_of_postfix(TokenRun tokens, size_t last);

// The same, for one that may also start with parentheses or a template, such as std::get<0>(pair).t().
std::optional<size_t> start_of_operand(TokenRun tokens, size_t last);

// The index behind the expression that starts there: that of a comma, a semicolon or a closing bracket.
size_t end_of_expression(TokenRun tokens, size_t start);

// The calls, subscripts and members that follow a token, as in x[0].t().data<float>().
struct MemberChain {
    std::vector<std::string_view> members;
    // The index behind it.
    size_t end = 0;
};
MemberChain chain_behind(TokenRun tokens, size_t last);

struct Declarator {
    size_t name = 0;
    // Without its namespace. ">" for a template.
    std::string_view type;
};
// The last declaration of that name before the index.
std::optional<Declarator> nearest_declarator(TokenRun tokens, size_t before, std::string_view name);

// The index of the brace that opens the block around that token, and of the one that closes it. Without one,
// the block ends with the tokens.
std::optional<size_t> start_of_block(TokenRun tokens, size_t index);
size_t end_of_block(TokenRun tokens, size_t index);

// Whether the word can be the type in `word name`. `return` and `else` cannot.
bool may_name_type(const Token& word);

// at, torch or c10, each of which has the others' names.
bool is_torch_namespace(std::string_view name);

bool is_comparison_sign(std::string_view text);

// Whether . or -> stands before it.
bool is_member(const WrittenToken& name);
// ::at::full, for the token `full`.
TokenRun with_qualifiers(const WrittenToken& name);

// Whether the run ends with .type() or ->type().
bool ends_with_type_call(TokenRun tokens);

} // namespace cudacc
