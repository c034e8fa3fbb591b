// Before PyTorch 1.5, zeros_like(x) and x.clone() were contiguous. Now they copy the strides of x. So where x
// is transposed, view() throws, and a kernel that fills the result through a pointer writes to the wrong
// elements. But a later kernel may count on those strides, as one that maps x element by element does.
#include "repair/torch/layout_needs.h"
#include "repair/torch/old_results.h"
#include "source/brackets.h"
#include "tables/torch.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

constexpr const char* k_contiguous = "at::MemoryFormat::Contiguous";

// The tokens do not show whose member it is. OpenCV's matrices have a clone() too.
bool is_clone_of_unknown_class(const WrittenToken& call, const TorchSurvey& survey) {
    return call.text() == "clone" && is_member(call) &&
           (survey.project_declares("clone") || survey.installed_text_has("namespace cv"));
}

bool names_memory_format(const WrittenToken& call, const std::vector<TokenRun>& arguments) {
    size_t most_others = 2;
    if (call.text() == "clone")
        most_others = is_member(call) ? 0 : 1;
    else if (call.text() == "full_like")
        most_others = 3;
    return arguments.size() > most_others ||
           (arguments.size() > 1 &&
            matches("*@(MemoryFormat|memory_format)*", spelling_of(arguments.back())));
}

LayoutNeed layout_need_of(const WrittenToken& call, const ResultEditor& editor) {
    if (editor.is_old())
        return LayoutNeed::contiguous;
    LayoutNeed need = LayoutNeed::as_today;
    for (const size_t position : editor.survey.landings(call))
        need = std::max(need, layout_need_at(position, editor.survey));
    return need;
}

// The rules of 1.4 make the result contiguous, and the others check that it is.
void pass_result_through_rules(const WrittenToken& call, TorchAge age, ResultEditor& editor) {
    const SourceFile& file = *call.file;
    const std::optional<size_t> first = start_of_operand(file.tokens, call.index);
    const std::optional<size_t> last = closing_bracket(file.tokens, call.index + 1);
    if (!first || !last) {
        editor.edits.refuse(call.place(),
                            fmt::format("the result of {} is no longer contiguous", call.text()),
                            "give it the at::MemoryFormat that the code expects");
        return;
    }
    editor.wrap(file, WrittenToken{&file, *first}.run(*last + 1 - *first),
                use_rules_for(age, call, editor.edits) + "::contiguous(", ")");
}

} // namespace

bool may_copy_strides(const WrittenToken& written) {
    return written.text(1) == "(" && is_in(written.text(), torch_tables().stride_copiers);
}

void keep_layout(const WrittenToken& call, ResultEditor& editor) {
    const SourceFile& file = *call.file;
    const bool may_be_other_class = is_clone_of_unknown_class(call, editor.survey);
    const std::optional<std::vector<TokenRun>> arguments = arguments_behind(file, call.index + 1);
    if ((!may_be_other_class && !editor.calls_torch(call)) || !arguments ||
        names_memory_format(call, *arguments))
        return;
    const LayoutNeed need = layout_need_of(call, editor);
    if (need == LayoutNeed::as_today)
        return;

    const std::string why = fmt::format("since PyTorch 1.5, {} copies its argument's strides", call.text());
    if (need == LayoutNeed::unknown) {
        pass_result_through_rules(call, TorchAge::unknown, editor);
        editor.edits.describe(fmt::format("checked that the result of {} is contiguous", call.text()),
                              call.place(), why);
        return;
    }
    if (may_be_other_class)
        pass_result_through_rules(call, TorchAge::before_1_5, editor);
    else if (arguments->empty())
        editor.edits.insert_behind(file, call.moved(1).token(), k_contiguous);
    else
        editor.wrap(file, arguments->back(), "", fmt::format(", {}", k_contiguous));
    editor.edits.describe(fmt::format("kept the result of {} contiguous", call.text()), call.place(), why);
}

} // namespace cudacc
