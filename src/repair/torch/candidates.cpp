#include "repair/torch/candidates.h"

#include "repair/torch/torch_source.h"

namespace cudacc {
namespace {

// The index at which the text of the directive's macro starts; past the directive, if it is no #define.
size_t start_of_macro_text(const Directive& directive) {
    const size_t first = directive.position + 2;
    const TokenRun words = directive.arguments;
    if (directive.name != "define" || words.size() < 2)
        return first + words.size();
    const bool has_parameters = words[1].text == "(" && words[0].text.end() == words[1].text.begin();
    if (!has_parameters)
        return first + 1;
    return first + 1 + static_cast<size_t>(std::ranges::find(words, ")", &Token::text) - words.begin());
}

// For each token: whether it is code or a macro's text, and has no edit from an earlier round.
std::vector<bool> editable_tokens(const SourceFile& file, const TextEdits& earlier, System& system) {
    std::vector<bool> editable = mapped(file.tokens, [](const Token& token) { return !token.in_directive; });
    for (const Directive& directive : file.directives()) {
        const size_t end = std::min(directive.position + 2 + directive.arguments.size(), editable.size());
        for (size_t i = start_of_macro_text(directive); i < end; i++)
            editable[i] = !is_one_of(file.text_at(i - 1), "#", "##") && file.text_at(i + 1) != "##";
    }
    for (const TextEdit& edit : earlier) {
        if (!system.same_file(edit.file, file.path))
            continue;
        for (size_t i = 0; i < editable.size(); i++)
            if (file.tokens[i].offset >= edit.offset &&
                file.tokens[i].offset < edit.offset + edit.old_text.size())
                editable[i] = false;
    }
    return editable;
}

// A library that the project bundles, such as Eigen, divides thousands of times.
bool may_know_tensors(const SourceFile& file) {
    for (size_t i = 0; i < file.tokens.size(); i++)
        if (file.text_at(i) == "Tensor" ||
            (is_torch_namespace(file.text_at(i)) && file.text_at(i + 1) == "::"))
            return true;
    return false;
}

} // namespace

std::vector<WrittenToken> editable_candidates(const TranslationUnit& unit, const TokenPicker& pick,
                                              System& system) {
    std::vector<WrittenToken> candidates;
    for (const SourceFile& file : unit.own_files) {
        const bool takes_slashes = may_know_tensors(file);
        std::set<size_t> picked;
        for (size_t i = 0; i < file.tokens.size(); i++)
            if (file.tokens[i].is_identifier() || (takes_slashes && file.text_at(i) == "/"))
                for (const WrittenToken& candidate : pick({&file, i}))
                    picked.insert(candidate.index);
        if (picked.empty())
            continue;
        const std::vector<bool> editable = editable_tokens(file, unit.compilation.edits, system);
        for (const size_t index : picked) {
            const WrittenToken written{&file, index};
            // An earlier round has reordered its arguments.
            const bool is_done =
                may_be_old_factory(written) && index + 2 < editable.size() && !editable[index + 2];
            if (editable[index] && !is_done)
                candidates.push_back(written);
        }
    }
    return candidates;
}

TokenPicker picking(std::function<bool(const WrittenToken&)> fits) {
    return [fits = std::move(fits)](const WrittenToken& written) -> std::vector<WrittenToken> {
        if (fits(written))
            return {written};
        return {};
    };
}

} // namespace cudacc
