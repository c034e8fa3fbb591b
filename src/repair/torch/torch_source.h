// The steps that bring a source up to date with PyTorch. Each kind of change has a file here, with a test
// that picks candidates among the written tokens, and a step that edits those which the survey confirms.
// old_results.h has the steps for code that still compiles.
#pragma once

#include "repair/torch/survey.h"
#include "repair/torch/torch_edits.h"

namespace cudacc {

// The project's uses of a THCState, as far as its tokens show them.
struct StateUses {
    std::set<std::string_view> variables;
    // The functions that take one, each with the index of that parameter.
    std::map<std::string_view, size_t> takers;

    static StateUses in(const std::vector<SourceFile>& files);
};

// What the steps read.
struct TorchSource {
    const TorchSurvey& survey;
    const StateUses& state;
    // Of the last compile. After a missing header, they show nothing else.
    const std::vector<Diagnostic>& errors;

    // Whether an error on a line where the token lands says that its name is unknown.
    bool is_reported_unknown(const WrittenToken& written) const;
    // Whether an error on the line at that position names the type of x.type().
    bool has_type_error_at(size_t position) const;
    // Whether the code is sure to call Tensor::type() at the position of that `type`.
    bool calls_type_of_tensor(size_t position) const;
};

bool is_about_tensor_type(const Diagnostic& error);

// old_names.cpp
bool is_old_torch_name(std::string_view name);
bool may_be_old_name(const WrittenToken& written);
void replace_old_names(const TorchSource& source, TorchEdits& edits);

// printf_formats.cpp. Makes the format and the arguments behind it pieces to be joined. False if it cannot.
bool split_printf_format(const SourceFile& file, std::span<const TokenRun> arguments, TorchEdits& edits);

// thc_state.cpp
bool may_concern_state(const WrittenToken& written, const StateUses& state);
// Whether an argument can go, since it only names the state.
bool only_names_state(TokenRun argument);
void remove_state(const TorchSource& source, TorchEdits& edits);
// Starts CUDA above the call, if the source did so in a place from which that has been removed.
void start_cuda_before(const WrittenToken& call, const TorchSource& source, TorchEdits& edits);

// factories.cpp. It moves text, so it comes after the steps that edit inside that text.
bool may_be_old_factory(const WrittenToken& written);
void reorder_factories(const TorchSource& source, TorchEdits& edits);
// Tries that step on edits that are thrown away.
bool has_old_factory(const TorchSource& source, TorchEdits none);

// dispatch.cpp
std::vector<WrittenToken> dispatch_candidates(const WrittenToken& written);
void pass_scalar_types(const TorchSource& source, TorchEdits& edits);

} // namespace cudacc
