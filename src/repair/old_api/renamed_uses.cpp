#include "repair/old_api/renamed_uses.h"

#include "repair/language/trial_errors.h"
#include "repair/proof/own_text.h"
#include "repair/proof/renaming.h"
#include "source/name_uses.h"

namespace cudacc {
namespace {

bool has_paste_operator(const TranslationUnit& unit) {
    return std::ranges::any_of(unit.own_files,
                               [](const SourceFile& file) { return is_in("##", file.tokens, &Token::text); });
}

// In cuda(ThreadSynchronize()), the end of the old name gives way to the end of the new one.
void add_renamed_endings(const RenamedName& row, const OwnLine& line, std::vector<RenameAt>& renames) {
    for (const Token& token : line.written) {
        if (!token.is_identifier() || !row.old_name.ends_with(token.text))
            continue;
        const std::string start = row.old_name.substr(0, row.old_name.size() - token.text.size());
        if (row.new_name.starts_with(start))
            add_once(renames, {{line.key.file, token.line, token.span()},
                               std::string(token.text),
                               row.new_name.substr(start.size())});
    }
}

// Whether the edited text is what the macro would make.
bool edits_equal_macro(const std::vector<RenameAt>& renames, const RenamedName& row, const Compilation& plain,
                       const CompileContext& context) {
    const auto as_replacement = [](const RenameAt& rename) {
        return ReplaceSpan{rename.place, rename.old_name, rename.new_name};
    };
    const Compilation edited = with_spans(plain, mapped(renames, as_replacement), context.system);
    return std::ranges::all_of(passes_of(plain, context), [&](const PreprocessorPass& pass) {
        const PreprocessorRun& before = preprocess(plain, pass, context);
        const PreprocessorRun& after = preprocess(edited, pass, context);
        if (!before.is_whole || !after.is_whole)
            return false;
        return differ_by_renaming(before.text.own_code().tokens, after.text.own_code().tokens,
                                  {{row.old_name, row.new_name}});
    });
}

} // namespace

Lasting renaming_edits(const RenamedName& row, const TranslationUnit& unit, const CompileContext& context) {
    if (may_be_pasted_or_quoted(unit, row.old_name))
        return AsPlanned{};
    std::vector<RenameAt> renames;
    for (const Place& place : uses_of(unit, {row.old_name}))
        renames.push_back({place, row.old_name, row.new_name});

    std::vector<const OwnLine*> pasting;
    if (has_paste_operator(unit))
        for (const PreprocessorPass& pass : passes_of(unit.compilation, context))
            append(pasting, lines_that_paste(own_text(unit.compilation, pass, context).text, row.old_name));
    for (const OwnLine* line : pasting)
        add_renamed_endings(row, *line, renames);

    if (renames.empty() || (!pasting.empty() && !edits_equal_macro(renames, row, unit.compilation, context)))
        return AsPlanned{};
    return SourceEdits(renames.begin(), renames.end());
}

} // namespace cudacc
