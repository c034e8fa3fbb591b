// at::full(sizes, 1) gave floats until PyTorch 1.5, and now takes its type from the value.
#include "repair/torch/old_results.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

constexpr const char* k_fill_reason =
    "early PyTorch's full made floats of an integer, and today's makes integers";

bool names_element_type(TokenRun options) {
    return ends_with_type_call(options) || std::ranges::any_of(options, [](const Token& token) {
               return matches("@(dtype|options|scalar_type|ScalarType|CPU|CUDA|"
                              "k@(Bool|Byte|Char|Short|Int*|UInt*|Long|Half|Float*|Double))",
                              token.text);
           });
}

// As in .to(at::kFloat).
bool is_conversion(const WrittenToken& dot) {
    if (dot.text() != "." || !is_one_of(dot.text(1), "to", "toType"))
        return false;
    return std::ranges::any_of(arguments_behind(*dot.file, dot.index + 2).value_or(std::vector<TokenRun>{}),
                               names_element_type);
}

} // namespace

bool may_fill_new_tensor(const WrittenToken& written) {
    return written.text() == "full" && written.text(1) == "(" && !is_member(written);
}

void keep_type_of_filled(const WrittenToken& call, ResultEditor& editor) {
    const std::optional<std::vector<TokenRun>> arguments = arguments_behind(*call.file, call.index + 1);
    if (!editor.calls_torch(call) || !arguments || !is_one_of(arguments->size(), 2u, 3u))
        return;
    const bool has_options = arguments->size() == 3;
    // In 0.4 the type came first.
    if (has_options && (names_element_type(arguments->back()) || names_element_type(arguments->front())))
        return;
    const std::string value = spelling_of((*arguments)[1]);
    if (matches("?(-)@(*([0-9]).*([0-9])|+([0-9])e?(-)+([0-9]))?(f)", value))
        return;
    const WrittenToken behind{call.file, index_in(*call.file, arguments->back().back()) + 2};
    if (is_conversion(behind))
        return;
    if (!editor.is_old() && !has_options && matches("?(-)+([0-9])", value)) {
        editor.edits.refuse(call.place(), k_fill_reason, "pass at::kFloat or at::kLong as the last argument");
        return;
    }
    const std::string rules = use_rules_for(editor.age, call, editor.edits);
    editor.edits.replace(*call.file, with_qualifiers(call), rules + "::full");
    editor.edits.describe(editor.is_old() ? "kept the type that full gave"
                                          : "checked the type that full gives",
                          call.place(), k_fill_reason);
}

} // namespace cudacc
