#include "repair/torch/old_results.h"

#include <utility>

namespace cudacc {

bool ResultEditor::calls_torch(const WrittenToken& name) const {
    if (name.text(-1) == "::")
        return is_torch_namespace(name.text(-2));
    return !survey.project_declares_function(name.text());
}

void ResultEditor::wrap(const SourceFile& file, TokenRun tokens, const std::string& before,
                        const std::string& behind) {
    m_wrappings.push_back({&file, tokens, before, behind});
}

void ResultEditor::finish() {
    // The outer ones first.
    std::ranges::stable_sort(m_wrappings, std::greater(),
                             [](const Wrapping& wrapping) { return wrapping.tokens.size(); });
    std::map<const Token*, std::string> before;
    std::map<const Token*, std::string> behind;
    for (const Wrapping& wrapping : m_wrappings) {
        before[&wrapping.tokens.front()] += wrapping.before;
        behind[&wrapping.tokens.back()].insert(0, wrapping.behind);
    }
    for (const Wrapping& wrapping : m_wrappings) {
        const Token& first = wrapping.tokens.front();
        const Token& last = wrapping.tokens.back();
        if (const std::string text = std::exchange(before[&first], ""); !text.empty())
            edits.insert_before(*wrapping.file, first, text);
        if (const std::string text = std::exchange(behind[&last], ""); !text.empty())
            edits.insert_behind(*wrapping.file, last, text);
    }
    m_wrappings.clear();
}

std::string use_rules_for(TorchAge age, const WrittenToken& user, TorchEdits& edits) {
    edits.include(user, Header::shipped("torch/old_torch.h"));
    return age == TorchAge::before_1_5 ? "torch_1_4" : "any_torch";
}

bool may_have_new_result(const WrittenToken& written) {
    return may_take_mask(written) || may_divide(written) || may_fill_new_tensor(written) ||
           may_copy_strides(written);
}

void keep_old_results(const TorchSurvey& survey, TorchAge age, TorchEdits& edits) {
    ResultEditor editor(survey, age, edits);
    for (const WrittenToken& written : survey.live()) {
        if (!survey.reaches_compiler(written))
            continue;
        if (may_take_mask(written))
            pass_mask_as_bool(written, editor);
        if (age == TorchAge::since_1_6)
            continue;
        if (may_divide(written))
            keep_quotient(written, editor);
        if (may_fill_new_tensor(written))
            keep_type_of_filled(written, editor);
        if (may_copy_strides(written))
            keep_layout(written, editor);
    }
    editor.finish();
    refuse_changed_types(survey, age, edits);
}

// The journal keeps nothing of a repair but its name and its edits.
bool keeps_old_results(const Compilation& compilation) {
    return std::ranges::any_of(compilation.edits, [](const TextEdit& edit) {
        return contains(edit.new_text, "torch/old_torch.h") ||
               contains(edit.new_text, "at::MemoryFormat::Contiguous") ||
               contains(edit.new_text, ".to(at::kBool)");
    });
}

} // namespace cudacc
