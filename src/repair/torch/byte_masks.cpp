// Masks were tensors of bytes before PyTorch 1.2, and could be until 2.0. Now masked_fill_ and its kin throw
// on one. A mask may come from anywhere, Python included, so it is converted where it is used. For a mask of
// bool that does nothing.
#include "repair/torch/old_results.h"
#include "source/brackets.h"
#include "tables/torch.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// As in x > 0 and mask.to(at::kBool).
bool is_plainly_bool(TokenRun mask) {
    if (spelling_of(mask).ends_with("kBool)"))
        return true;
    const auto binds_looser = [](const Token& token) { return is_one_of(token.text, "?", "&", "|", "^"); };
    const bool may_have_template = is_in("<", mask, &Token::text) && is_in(">", mask, &Token::text);
    if (may_have_template || std::ranges::any_of(mask, binds_looser))
        return false;
    int depth = 0;
    for (size_t i = 1; i + 1 < mask.size(); i++) {
        depth += depth_change(mask[i - 1]);
        const bool is_shift = mask[i - 1].text == mask[i].text || mask[i + 1].text == mask[i].text;
        if (depth == 0 && is_comparison_sign(mask[i].text) && !is_shift)
            return true;
    }
    return false;
}

} // namespace

bool may_take_mask(const WrittenToken& written) {
    return written.text(1) == "(" && written.text().starts_with("masked_") &&
           matches_any(torch_tables().mask_takers, written.text());
}

void pass_mask_as_bool(const WrittenToken& call, ResultEditor& editor) {
    const std::optional<std::vector<TokenRun>> arguments = arguments_behind(*call.file, call.index + 1);
    const size_t tensors_before = (is_member(call) ? 0 : 1) + (call.text().ends_with("_out") ? 1 : 0);
    if (!editor.calls_torch(call) || !arguments || arguments->size() <= tensors_before)
        return;
    const TokenRun mask = (*arguments)[tensors_before];
    if (is_plainly_bool(mask))
        return;
    // A macro's parameter may stand for any expression.
    if (!call.token().in_directive && start_of_postfix(mask, mask.size() - 1) == size_t{0})
        editor.wrap(*call.file, mask, "", ".to(at::kBool)");
    else
        editor.wrap(*call.file, mask, "(", ").to(at::kBool)");
    editor.edits.describe("converted masks to bool", call.place(),
                          fmt::format("PyTorch's {} no longer takes a mask of bytes", call.text()));
}

} // namespace cudacc
