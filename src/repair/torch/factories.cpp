// In PyTorch 0.4 a new tensor's type came first, or made the tensor itself. Now it comes last:
//     at::zeros(at::CUDA(at::kFloat), {n})        at::zeros({n}, at::device(at::kCUDA).dtype(at::kFloat))
//     x.type().zeros({n})                         at::zeros({n}, x.type())
// x.type() stays, since it means the current GPU, and x.options() the one that holds x.
#include "repair/torch/torch_source.h"
#include "source/brackets.h"
#include "tables/torch.h"

namespace cudacc {
namespace {

struct BackendType {
    std::string_view device;
    TokenRun scalar_type;
};

TokenRun from_to(TokenRun first, TokenRun last) {
    return {first.data(), last.data() + last.size()};
}

// at::CPU(type) or at::CUDA(type).
std::optional<BackendType> backend_type(TokenRun expression, const TorchSurvey& survey) {
    if (expression.size() > 2 && is_torch_namespace(expression[0].text) && expression[1].text == "::")
        expression = expression.subspan(2);
    if (expression.size() < 4 || !is_one_of(expression[0].text, "CPU", "CUDA") ||
        closing_bracket(expression, 1) != expression.size() - 1 ||
        survey.project_declares_function(expression[0].text) ||
        survey.project_defines_macro(expression[0].text))
        return std::nullopt;
    return BackendType{expression[0].text, expression.subspan(2, expression.size() - 3)};
}

std::string take_as_options(const SourceFile& file, TokenRun type, const TorchSurvey& survey,
                            TorchEdits& edits) {
    if (const std::optional<BackendType> backend = backend_type(type, survey))
        return fmt::format("at::device(at::k{}).dtype({})", backend->device,
                           edits.take_text(file, backend->scalar_type));
    return edits.take_text(file, type);
}

bool takes_type_first(const WrittenToken& factory, const std::vector<TokenRun>& arguments,
                      const TorchSource& source) {
    const TorchSurvey& survey = source.survey;
    if (arguments.size() < 2 || survey.project_declares_function(factory.text()))
        return false;
    const TokenRun type = arguments[0];
    if (backend_type(type, survey))
        return true;
    return std::ranges::all_of(survey.landings(factory), [&](size_t position) {
        // In x.type(), the name is the third token from the end.
        const size_t end_of_type = position + 2 + type.size();
        if (ends_with_type_call(type) && survey.text_at(end_of_type - 3) == "type" &&
            source.calls_type_of_tensor(end_of_type - 3))
            return true;
        const bool looks_old =
            ends_with_type_call(type) || (type[0].text != "{" && arguments[1][0].text == "{");
        return looks_old && std::ranges::any_of(source.errors, [&](const Diagnostic& error) {
                   return is_about_tensor_type(error) && contains(error.message, factory.text()) &&
                          survey.is_on_line_of(position, error);
               });
    });
}

void reorder_function(const WrittenToken& factory, const std::vector<TokenRun>& arguments,
                      const TorchSource& source, TorchEdits& edits) {
    if (!takes_type_first(factory, arguments, source))
        return;
    const SourceFile& file = *factory.file;
    const std::string options = take_as_options(file, arguments[0], source.survey, edits);
    const std::string others = edits.take_text(file, from_to(arguments[1], arguments.back()));
    edits.replace(file, from_to(arguments[0], arguments.back()), others + ", " + options);
    edits.describe(fmt::format("moved the type to the end of at::{}", factory.text()), factory.place(),
                   fmt::format("PyTorch's at::{} takes the type last now", factory.text()));
}

void replace_member(const WrittenToken& factory, const std::vector<TokenRun>& arguments,
                    const TorchSource& source, TorchEdits& edits) {
    const SourceFile& file = *factory.file;
    const std::optional<size_t> start = start_of_postfix(file.tokens, factory.index - 2);
    if (!start || !source.is_reported_unknown(factory) ||
        !source.has_type_error_at(source.survey.landings(factory)[0]))
        return;
    const WrittenToken first{&file, *start};
    const std::string options =
        take_as_options(file, first.run(factory.index - 1 - *start), source.survey, edits);
    const std::string name = factory.text() == "tensor" ? "empty" : std::string(factory.text());
    std::string sizes = "{0}";
    TokenRun last = factory.moved(1).run();
    if (!arguments.empty()) {
        sizes = edits.take_text(file, from_to(arguments[0], arguments.back()));
        last = arguments.back();
    }
    edits.replace(file, from_to(first.run(), last), fmt::format("at::{}({}, {}", name, sizes, options));
    edits.describe(fmt::format("replaced type.{}() with at::{}", factory.text(), name), factory.place(),
                   torch_removed("the members of a type that made tensors"));
}

} // namespace

bool may_be_old_factory(const WrittenToken& written) {
    if (written.text(1) != "(")
        return false;
    const bool is_factory = is_in(written.text(), torch_tables().factories);
    if (written.text(-1) == ".")
        return is_factory || written.text() == "tensor";
    return is_factory && (written.text(-1) != "::" || is_torch_namespace(written.text(-2)));
}

void reorder_factories(const TorchSource& source, TorchEdits& edits) {
    // Backwards, so that a call among another's arguments has its edit before that text moves.
    std::vector<WrittenToken> candidates = source.survey.live();
    std::ranges::reverse(candidates);
    for (const WrittenToken& factory : candidates) {
        if (!may_be_old_factory(factory) || !source.survey.reaches_compiler(factory))
            continue;
        const std::optional<std::vector<TokenRun>> arguments =
            arguments_behind(*factory.file, factory.index + 1);
        if (!arguments)
            continue;
        if (factory.text(-1) == ".")
            replace_member(factory, *arguments, source, edits);
        else
            reorder_function(factory, *arguments, source, edits);
    }
}

bool has_old_factory(const TorchSource& source, TorchEdits none) {
    reorder_factories(source, none);
    return !none.spans().empty();
}

} // namespace cudacc
