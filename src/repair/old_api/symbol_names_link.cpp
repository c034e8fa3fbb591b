// A source with symbol_names.h must see every device variable and kernel that the link's objects
// register. It says so through an undefined __real___cudaRegisterVar. --wrap does not reach into a shared
// library.
#include "finding/executor.h"
#include "repair/explain/wording.h"
#include "repair/link_evidence.h"
#include "repair/old_api/runtime_calls.h"
#include "repair/old_api/symbol_calls.h"

namespace cudacc {
namespace {

bool registers_device_symbols(const Binary* object) {
    return std::ranges::any_of(object->object->symbols(), [](const Symbol& symbol) {
        return !symbol.defined && is_one_of(symbol.name, "__cudaRegisterVar", "__cudaRegisterFunction");
    });
}

// It errs towards yes, since nvcc puts that section into every library that it links.
bool may_hold_device_symbols(const Binary* library) {
    return !library->section(k_linked_device_section).empty();
}

// The host has a symbol for each device variable and kernel, by a plain, a mangled or a prefixed name. It
// errs towards yes.
bool may_define_name(const Binary& object, std::string_view name) {
    const std::string_view last_part = name.substr(name.rfind(':') + 1);
    const std::string mangled = fmt::format("{}{}", last_part.size(), last_part);
    const std::string prefixed = fmt::format("_{}", last_part);
    return std::ranges::any_of(object.object->symbols(), [&](const Symbol& symbol) {
        return symbol.defined && (symbol.name == last_part || contains(symbol.name, mangled) ||
                                  symbol.name.ends_with(prefixed));
    });
}

// It errs towards no.
bool defines_device_variable(const Origin& origin, std::string_view name, const CompileContext& context) {
    const Preprocessed* text = host_text_with_runtime(origin.compilation, context);
    if (!text)
        return false;
    const OwnCode code = text->own_code();
    return std::ranges::any_of(DeviceSymbols::of(code).all, [&](const DeviceSymbol& symbol) {
        return symbol.name == name && !symbol.is_kernel && !symbol.is_extern && !symbol.is_in_namespace &&
               !symbol.needs_more_than_name;
    });
}

std::optional<std::string> why_name_fails(std::string_view name, const LinkModel& link,
                                          const CompileContext& context) {
    const std::vector<const Binary*> holders = filtered(link.own_objects(), [&](const Binary* object) {
        return registers_device_symbols(object) && may_define_name(*object, name);
    });
    if (holders.empty())
        return "no device variable or kernel of the program has";
    if (holders.size() == 1)
        return std::nullopt;
    Strings sources;
    for (const Binary* object : holders) {
        const Origin* origin = link.origins.of(*object);
        if (origin && defines_device_variable(*origin, name, context))
            sources.push_back(origin->source());
    }
    if (sources.size() < 2)
        return std::nullopt;
    return fmt::format("{} each define as a variable", some_of(sources));
}

// The first call with a literal for which the search at run time will find no symbol, or several.
std::optional<std::string> call_that_must_fail(const Need& need, const LinkModel& link) {
    const auto hides_symbols = [](const Binary* object) { return object->object->is_lto(); };
    if (std::ranges::any_of(link.own_objects(), hides_symbols))
        return std::nullopt;
    const CommandLine no_command;
    const CompileContext context{link.system(), link.call.settings, no_command, link.toolkit,
                                 link.call.scratch};
    for (const Binary* user : need.users) {
        const Origin* origin = link.origins.of(*user);
        if (!origin)
            continue;
        const Preprocessed* text = host_text_with_runtime(origin->compilation, context);
        if (!text)
            continue;
        const SymbolCalls calls(*text);
        for (const SymbolCall& call : calls.all()) {
            const std::optional<std::string_view> name = call.quoted_name();
            if (!name)
                continue;
            if (const std::optional<std::string> why = why_name_fails(*name, link, context))
                return fmt::format("{} passes the name '{}', which {}", call.line->place().text(), *name,
                                   *why);
        }
    }
    return std::nullopt;
}

} // namespace

Findings record_symbol_names(const LinkEvidence& evidence) {
    const Needs needs = filtered(evidence.needs, [](const Need* need) {
        return is_one_of(need->name.text, "__real___cudaRegisterVar", "__real___cudaRegisterFunction");
    });
    if (needs.empty())
        return {};
    const LinkModel& link = evidence.link;
    const std::string searcher =
        name_of(link, *needs[0]->users[0]) + " names device variables or kernels by strings";
    const std::vector<const Binary*> libraries =
        filtered(link.own_shared_libraries(), may_hold_device_symbols);
    const bool has_device_code = std::ranges::any_of(link.own_objects(), registers_device_symbols);
    if (!has_device_code && (link.command.shared || !libraries.empty()))
        return {
            {.verdict = verdict_on_fault(evidence.last_link),
             .topic = Topic::symbol_by_name,
             .headline = searcher,
             .reasons = {"they are in another program or shared library, where cudacc cannot look them up",
                         "move those calls to the files that define them, and pass the symbol itself"},
             .symbols = symbols_of(needs)}};

    const AddOptions wrap{{"--wrap=__cudaRegisterVar", "--wrap=__cudaRegisterFunction"}, Tool::linker};
    Finding finding{.verdict = Verdict::repair,
                    .topic = Topic::symbol_by_name,
                    .reasons = {searcher + ", and this records the names"},
                    .plan = {Phase::link, {wrap}},
                    .symbols = symbols_of(needs)};
    if (!libraries.empty()) {
        finding.assumption =
            fmt::format("no string names a variable or a kernel of {}", name_of(link, *libraries[0]));
    } else if (needs.size() == evidence.needs.size()) {
        // While something else is unresolved, the object that has the name may yet join the link.
        if (const std::optional<std::string> call = call_that_must_fail(*needs[0], link)) {
            finding.reasons.push_back(*call);
            finding.assumption = "the program never makes that call, which would fail";
        }
    }
    return {finding};
}

} // namespace cudacc
