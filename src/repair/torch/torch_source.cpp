#include "repair/torch/torch_source.h"

namespace cudacc {

bool is_about_tensor_type(const Diagnostic& error) {
    constexpr std::string_view type = "DeprecatedTypeProperties";
    return contains(error.message, type) || contains(error.notes, type);
}

bool TorchSource::is_reported_unknown(const WrittenToken& written) const {
    for (const Diagnostic& error : errors)
        for (const size_t position : survey.landings(written))
            if (error.unknown_name == written.text() && survey.is_on_line_of(position, error))
                return true;
    return false;
}

bool TorchSource::has_type_error_at(size_t position) const {
    return std::ranges::any_of(errors, [&](const Diagnostic& error) {
        return is_about_tensor_type(error) && survey.is_on_line_of(position, error);
    });
}

// Only the compiler can tell which type() is called where the project has one of its own.
bool TorchSource::calls_type_of_tensor(size_t position) const {
    const TokenRun code = survey.code();
    if (position < 3 || !code[position - 2].is_identifier() ||
        is_one_of(code[position - 3].text, ".", "->", "::"))
        return false;
    const std::optional<Declarator> declarator =
        nearest_declarator(code, position - 2, code[position - 2].text);
    return declarator && declarator->type == "Tensor" && !survey.project_declares_function("type");
}

} // namespace cudacc
