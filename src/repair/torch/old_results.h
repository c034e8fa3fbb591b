// Some tensor code still compiles, and no longer computes what it did. An extension that builds only through
// a repair must not keep such code, in any of its sources. Where its age is known, the code gets the old
// result. Elsewhere it gets the one that is right at every age, or else a check that throws where releases
// disagree (wrappers/compat/torch/old_torch.h).
#pragma once

#include "repair/torch/torch_age.h"
#include "repair/torch/torch_edits.h"

namespace cudacc {

// What the steps share. They may wrap expressions that start or end at the same token.
class ResultEditor {
public:
    ResultEditor(const TorchSurvey& source_survey, TorchAge source_age, TorchEdits& source_edits)
        : survey(source_survey), age(source_age), edits(source_edits) {}

    const TorchSurvey& survey;
    const TorchAge age;
    TorchEdits& edits;

    bool is_old() const { return age == TorchAge::before_1_5; }
    // Whether it is at::name or a member, and no function of the project's.
    bool calls_torch(const WrittenToken& name) const;

    // Of two around the same tokens, the first is the outer.
    void wrap(const SourceFile& file, TokenRun tokens, const std::string& before, const std::string& behind);
    // Makes the edits for those.
    void finish();

private:
    struct Wrapping {
        const SourceFile* file;
        TokenRun tokens;
        std::string before;
        std::string behind;
    };

    std::vector<Wrapping> m_wrappings;
};

// "torch_1_4" or "any_torch". Includes their header above the user.
std::string use_rules_for(TorchAge age, const WrittenToken& user, TorchEdits& edits);

// Picks candidates for the survey.
bool may_have_new_result(const WrittenToken& written);
// It moves no text, so it comes before reorder_factories.
void keep_old_results(const TorchSurvey& survey, TorchAge age, TorchEdits& edits);
// Whether it has had such edits. Without any, that step may be repeated.
bool keeps_old_results(const Compilation& compilation);

// byte_masks.cpp
bool may_take_mask(const WrittenToken& written);
void pass_mask_as_bool(const WrittenToken& call, ResultEditor& editor);

// divisions.cpp
bool may_divide(const WrittenToken& written);
void keep_quotient(const WrittenToken& division, ResultEditor& editor);
// For a `/` that is known to divide tensors.
void keep_quotient_of_operator(const WrittenToken& slash, TorchAge age, TorchEdits& edits);
// Those among the slashes, as a trial compile shows.
std::vector<WrittenToken> tensor_divisions_among(const std::vector<WrittenToken>& slashes,
                                                 const Compilation& compilation,
                                                 const CompileContext& context);

// element_types.cpp
void refuse_changed_types(const TorchSurvey& survey, TorchAge age, TorchEdits& edits);

// fill_values.cpp
bool may_fill_new_tensor(const WrittenToken& written);
void keep_type_of_filled(const WrittenToken& call, ResultEditor& editor);

// layouts.cpp
bool may_copy_strides(const WrittenToken& written);
void keep_layout(const WrittenToken& call, ResultEditor& editor);

} // namespace cudacc
