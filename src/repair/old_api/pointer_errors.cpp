// Before CUDA 11, cudaPointerGetAttributes failed for plain host memory, and programs told the host's
// pointers from the device's by that. Now it succeeds for both, and says which it is in the struct. So a
// call after which no such field is read was written for the old answer, which pointer_attributes.h gives.
//
// A source that reads the removed field memoryType gets that header with the field's new name.
#include "repair/old_api/local_structs.h"
#include "repair/old_api/runtime_calls.h"
#include "repair/proof/preprocessing.h"

namespace cudacc {
namespace {

constexpr const char* k_pointer_call = "cudaPointerGetAttributes";

std::vector<size_t> mentions_in_function(const OwnCode& code, size_t inside, std::string_view name) {
    const std::vector<TokenScope>& scopes = code.scopes.of_token;
    std::vector<size_t> mentions;
    for (size_t i = 3; i + 2 < code.tokens.size(); i++)
        if (code.tokens[i].text == name && scopes[i].function == scopes[inside].function &&
            !is_one_of(code.tokens[i - 1].text, ".", "->"))
            mentions.push_back(i);
    return mentions;
}

// Whether nothing but the call's status tells its function what kind of pointer it has. It errs towards no.
bool reads_only_status(const OwnCode& code, size_t call) {
    const auto text_at = [&](size_t index) { return code.tokens[index].text; };
    const auto function_has = [&](std::string_view name) {
        return !mentions_in_function(code, call, name).empty();
    };
    const std::span<const Token> argument = argument_of_call(code.tokens, call, 1);
    if (call == 0 || argument.size() != 2 || argument[0].text != "&")
        return false;
    const bool drops_status = is_one_of(text_at(call - 1), ";", "{", "}");
    if (drops_status && !function_has("cudaGetLastError") && !function_has("cudaPeekAtLastError"))
        return false;

    bool is_local = false;
    for (const size_t i : mentions_in_function(code, call, argument[1].text)) {
        const bool is_filled_or_cleared =
            text_at(i - 1) == "&" && is_one_of(text_at(i - 3), k_pointer_call, "memset");
        const bool is_sized = text_at(i - 1) == "sizeof" || text_at(i - 2) == "sizeof";
        // Today's code tells by a negative device, and expects no error.
        const bool asks_which_device =
            text_at(i + 1) == "." && text_at(i + 2) == "device" && function_has("cudaErrorInvalidValue");
        if (text_at(i - 1) == "cudaPointerAttributes")
            is_local = true;
        else if (!is_filled_or_cleared && !is_sized && !asks_which_device)
            return false;
    }
    return is_local;
}

std::optional<Place> first_call_for_status(const OwnCode& code) {
    for (size_t i = 0; i < code.tokens.size(); i++)
        if (code.tokens[i].text == k_pointer_call && reads_only_status(code, i))
            return code.line_of_token[i]->place();
    return std::nullopt;
}

} // namespace

Findings keep_pointer_errors(const CompileEvidence& evidence) {
    const Compilation& compilation = evidence.compilations.all.at(0);
    const CompileContext& context = evidence.context;
    if (!compilation.is_in_c_family() || !may_mention(compilation, k_pointer_call, context) ||
        has_compat_header(compilation, "pointer_attributes.h", context))
        return {};
    const Preprocessed* text = host_text_with_runtime(compilation, context);
    if (!text)
        return {};
    const std::optional<Place> call = first_call_for_status(text->own_code());
    if (!call)
        return {};
    const std::string problem = fmt::format(
        "{} tells pointers apart by a failure of {}, which ended with CUDA 11", call->text(), k_pointer_call);

    // The header reaches every call of the source.
    const FilledStruct attributes{"cudaPointerAttributes", k_pointer_call, {"device"}, "type"};
    if (const std::optional<Place> other = other_user_of_call(attributes, context.unit(compilation), context))
        return {
            {Verdict::refusal,
             Topic::silent_change,
             problem,
             {fmt::format("cudacc cannot bring that back, since {} may expect today's answer", other->text()),
              "also compare the field `type` with cudaMemoryTypeUnregistered"}}};
    return {
        forcing_compat_header("pointer_attributes.h",
                              {.topic = Topic::silent_change,
                               .headline = fmt::format("made {} fail for plain host memory", k_pointer_call),
                               .reasons = {problem},
                               .is_in_baseline = true},
                              compilation, context)};
}

} // namespace cudacc
