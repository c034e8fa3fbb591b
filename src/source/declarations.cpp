#include "source/declarations.h"

#include "command/response_file.h"
#include "source/nvcc_temporaries.h"

namespace cudacc {
namespace {

bool has_device_side(const Compilation& compilation) {
    return compilation.dialect == Dialect::nvcc && compilation.kind() == InputKind::cuda;
}

} // namespace

void FileScope::advance(const std::vector<Token>& tokens, size_t index) {
    // A bracket is always a token by itself.
    const char first = tokens[index].text[0];
    if (is_one_of(first, '{', '(')) {
        const bool opens_linkage = first == '{' && index > 0 && tokens[index - 1].kind == TokenKind::string;
        m_brackets_that_count.push_back(!opens_linkage);
        m_depth += !opens_linkage;
    } else if (is_one_of(first, '}', ')') && !m_brackets_that_count.empty()) {
        m_depth -= m_brackets_that_count.back();
        m_brackets_that_count.pop_back();
    }
}

Declarations Declarations::read(System& system, Compilation compilation, Side side) {
    if (compilation.kind() == InputKind::fortran)
        return {{}, compilation};
    // nvcc -E shows the device's code.
    if (side == Side::host && has_device_side(compilation))
        append(compilation.options, {"-Xcompiler", "-U__CUDA_ARCH__"});
    Captured run = system.capture(compilation.process({"-E", "-w"}));
    if (!run.status.ok())
        return {{}, compilation};
    return {Contents::owning(std::move(run.out)), compilation};
}

Declarations Declarations::read_for_host(System& system, const Compilation& compilation,
                                         const std::string& object) {
    if (const std::optional<std::string> preprocessed = temporary_beside(object, ".cpp4.ii", system)) {
        Contents kept = system.read_or_empty(*preprocessed);
        if (!kept.bytes.empty())
            return {std::move(kept), compilation};
    }
    return read(system, compilation, Side::host);
}

Declarations::Declarations(Contents preprocessed, const Compilation& compilation)
    : m_text(std::move(preprocessed)), m_files{compilation.path_of(compilation.source)} {
    const std::vector<Token> tokens = tokenize(m_text.bytes);
    std::unordered_map<std::string_view, size_t> file_numbers;
    size_t file = 0;
    int line_offset = 0;
    FileScope scope;
    for (size_t i = 0; i < tokens.size(); i++) {
        const Token& token = tokens[i];
        // A line marker: # 12 "zlib.h"
        if (token.starts_directive && i + 2 < tokens.size() && tokens[i + 1].kind == TokenKind::number) {
            const std::string_view quoted = tokens[i + 2].text;
            const auto [entry, is_new] = file_numbers.try_emplace(quoted, m_files.size());
            if (is_new)
                m_files.push_back(compilation.path_of(join(split_response_file(quoted, Dialect::gcc))));
            file = entry->second;
            line_offset = leading_number(tokens[i + 1].text) - token.line - 1;
        }
        if (token.in_directive)
            continue;
        scope.advance(tokens, i);
        if (!token.is_identifier())
            continue;
        // libpng and others write the name in parentheses: int (name)(void).
        const bool is_parenthesised = i > 0 && i + 2 < tokens.size() && tokens[i - 1].text == "(" &&
                                      tokens[i + 1].text == ")" && tokens[i + 2].text == "(";
        if (!scope.is_current() && !is_parenthesised)
            continue;
        const bool is_initialiser = i > 0 && is_one_of(tokens[i - 1].text, "=", "&");
        if (is_initialiser)
            continue;
        std::vector<Mention>& mentions = m_mentions[token.text];
        if (!is_in(file, mentions, &Mention::file))
            mentions.push_back({file, token.line + line_offset});
    }
}

std::vector<Place> Declarations::of(std::string_view name) const {
    const auto found = m_mentions.find(name);
    if (found == m_mentions.end())
        return {};
    return mapped(found->second, [&](const Mention& mention) {
        return Place{m_files[mention.file], mention.line};
    });
}

} // namespace cudacc
