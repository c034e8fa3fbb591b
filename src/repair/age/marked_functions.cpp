#include "repair/age/marked_functions.h"

#include "repair/age/null_this.h"
#include "repair/age/source_review.h"
#include "repair/explain/wording.h"
#include "symbol/names.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

std::string function_mark(Topic topic, std::string_view function) {
    return fmt::format("({} in {})", row_of(topic).name, function);
}

bool has_function_marks(const Origin& origin) {
    return std::ranges::any_of(origin.repairs,
                               [](const std::string& entry) { return contains(entry, " in "); });
}

bool may_drop_null_tests(const Compilation& compilation) {
    static const Regex optimises("-O *[^0 ]|-O$|-O -|--optimize");
    const std::string options = join(compilation.options);
    return optimises.search(options) && !contains(options, k_keep_null_tests);
}

} // namespace

Strings function_marks_of(const Findings& repairs) {
    Strings marks;
    for (const Finding& repair : repairs)
        if (is_one_of(repair.topic, Topic::missing_return, Topic::null_this))
            for (const std::string& function : repair.symbols)
                add_once(marks, function_mark(repair.topic, function));
    return marks;
}

MarkedFunctions::MarkedFunctions(const LinkModel& link) : m_link(link) {
    for (const Binary* object : link.own_objects()) {
        const Origin* origin = link.origins.of(*object);
        if (!origin || !has_function_marks(*origin))
            continue;
        for (const Symbol& symbol : object->object->symbols()) {
            if (!symbol.defined || symbol.kind != SymbolKind::function)
                continue;
            const std::string_view function = identifier_of(symbol.name);
            if (is_in(function_mark(Topic::missing_return, function), origin->repairs))
                m_made_up_results.emplace(symbol.name, object);
            if (is_in(function_mark(Topic::null_this, function), origin->repairs))
                add_once(m_classes_with_null_tests, Name(symbol.name).scope);
        }
    }
    std::erase(m_classes_with_null_tests, "");
}

Findings MarkedFunctions::refusals_for(const Binary& caller) const {
    const Origin* origin = m_link.origins.of(caller);
    Strings functions;
    for (const Symbol& symbol : caller.object->symbols()) {
        if (!m_made_up_results.contains(symbol.name))
            continue;
        // A source that has got the same edit has been searched for that.
        const std::string function(identifier_of(symbol.name));
        if (!symbol.defined || !origin ||
            !is_in(function_mark(Topic::missing_return, function), origin->repairs))
            add_once(functions, function);
    }
    if (functions.empty())
        return {};

    const auto refusal = [](const std::string& function, const std::string& cause) {
        return Finding{Verdict::refusal,
                       Topic::missing_return,
                       fmt::format("{} ends without a return, and a caller may use its result", function),
                       {cause, "write the return that is meant"}};
    };
    const std::vector<const Origin*> sources = m_link.origins.likely_sources_of(caller);
    if (sources.empty())
        return {refusal(functions[0], name_of(m_link, caller) + " calls it, and has no source nearby")};
    for (const Origin* source : sources)
        if (const std::optional<std::string> used = first_used_result(functions, source->compilation, m_link))
            return {
                refusal(*used, "nothing shows that " + source->source() + " only calls it as a statement")};
    return {};
}

Findings MarkedFunctions::repairs_for(const Binary& caller) const {
    const Origin* origin = m_link.origins.of(caller);
    if (m_classes_with_null_tests.empty() || (origin && !may_drop_null_tests(origin->compilation)))
        return {};
    for (const Symbol& symbol : caller.object->symbols()) {
        if (symbol.defined || !symbol.name.starts_with("_ZN"))
            continue;
        const std::string scope = Name(symbol.name).scope;
        if (!is_in(scope, m_classes_with_null_tests))
            continue;
        Finding repair = repair_that_keeps_null_tests(
            fmt::format("{} tests `this` for null, and today's compilers drop a caller's tests too", scope));
        repair.headline = fmt::format("added {} for {}", k_keep_null_tests, name_of(m_link, caller));
        return {repair};
    }
    return {};
}

} // namespace cudacc
