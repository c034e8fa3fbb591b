#include "repair/proof/tail_padding.h"

namespace cudacc {
namespace {

struct KindOfBase {
    // The members that make a class one of this kind.
    std::vector<size_t> Scopes::*members;
    std::string_view example;
};

constexpr KindOfBase k_kinds_of_base[] = {
    {&Scopes::initialised_members, "struct Base { int first = 0; char last = 0; };"},
    {&Scopes::defaulted_members, "struct Base { Base() = default; int first; char last; };"},
};

// The answer stands in the mangled name of an instantiation.
constexpr std::string_view k_question = R"(
struct Derived : Base { char more; };
template <bool> void reuses_padding() {}
template void reuses_padding<sizeof(Derived) == sizeof(Base)>();
)";

// Nothing if the compiler gives no answer.
std::optional<bool> reuses_padding(Compilation compilation, const KindOfBase& kind,
                                   const CompileContext& context) {
    compilation = for_target(compilation, passes_of(compilation, context)[0], context.system);
    compilation.source = "padding.cpp";
    compilation.language.clear();
    const std::string object = context.scratch + "/padding.o";
    const Captured run =
        compile_in_place_of(compilation, compilation.source, fmt::format("{}{}", kind.example, k_question),
                            {"-w", "-c", "-o", object}, context);
    if (!run.status.ok())
        return std::nullopt;
    return contains(context.system.read_or_empty(object).bytes, "reuses_paddingILb1E");
}

} // namespace

std::optional<Place> member_that_moves_derived_classes(const Comparison& comparison) {
    const CompileContext& context = comparison.evidence.context;
    const OwnCode code = comparison.own_text_after(comparison.passes[0]).text.own_code();
    if (code.scopes.derived_classes.empty() && !is_in("no_unique_address", code.tokens, &Token::text))
        return std::nullopt;
    const auto is_in_header = [&](size_t index) {
        return code.line_of_token[index]->key.file != comparison.after.source;
    };
    for (const KindOfBase& kind : k_kinds_of_base) {
        const size_t* member = find_first(code.scopes.*kind.members, is_in_header);
        if (!member)
            continue;
        const std::optional<bool> before = reuses_padding(comparison.before, kind, context);
        if (!before || before != reuses_padding(comparison.after, kind, context))
            return code.line_of_token[*member]->place();
    }
    return std::nullopt;
}

} // namespace cudacc
