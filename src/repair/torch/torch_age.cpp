#include "repair/torch/torch_age.h"

#include "tables/torch.h"

namespace cudacc {
namespace {

bool was_gone_in_1_5(std::string_view name) {
    return std::ranges::any_of(torch_tables().renamed, [&](const TorchRenaming& row) {
        return row.names.contains(std::string(name)) && !row.gone_in.empty() &&
               version_numbers(row.gone_in) <= version_numbers("1.5");
    });
}

} // namespace

// A name counts under an #if too: the author then meant the code to work with that release.
TorchAge age_by_new_names(const SourceFile& file) {
    const auto has_any = [&](const Strings& names) {
        return std::ranges::any_of(names, [&](const std::string& name) {
            return contains(file.contents.bytes, name) && is_in(name, file.tokens, &Token::text);
        });
    };
    if (has_any(torch_tables().names_since_1_6))
        return TorchAge::since_1_6;
    if (has_any(torch_tables().names_since_1_2))
        return TorchAge::since_1_2;
    return TorchAge::unknown;
}

TorchAge age_by_new_names(const std::vector<SourceFile>& files) {
    TorchAge age = TorchAge::unknown;
    for (const SourceFile& file : files)
        age = std::max(age, age_by_new_names(file));
    return age;
}

bool knows_type_promotion(const SourceFile& file) {
    for (size_t i = 1; i < file.tokens.size(); i++)
        if (file.text_at(i) == "<" && is_in(file.text_at(i - 1), torch_tables().templates_since_1_3))
            return true;
    return false;
}

bool uses_name_gone_in_1_5(const TorchSurvey& survey) {
    return std::ranges::any_of(survey.live(), [&](const WrittenToken& written) {
        return was_gone_in_1_5(written.text()) && survey.reaches_compiler(written) &&
               !survey.project_declares(written.text());
    });
}

bool replaces_name_gone_in_1_5(const Compilation& compilation) {
    return std::ranges::any_of(compilation.edits, was_gone_in_1_5, &TextEdit::old_text);
}

} // namespace cudacc
