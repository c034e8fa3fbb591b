#include "repair/bridge/bridge_rules.h"

#include "repair/bridge/device_functions.h"
#include "repair/explain/wording.h"
#include "repair/types/bindings.h"
#include "repair/types/function_types.h"
#include "repair/types/shipped_headers.h"
#include "symbol/prototypes.h"

namespace cudacc {
namespace {

enum class Use { call, call_and_address, address, variable };

// A name that is wanted, and the one definition that fits it.
struct Pair {
    const Need& need;
    const Definition& definition;
    Name wanted;
    Name defined;
    bool from_fortran;
    ExecutionSpace space;
    Use use = Use::call;
    // Of the caller that agrees least. From the compiler, or else from the mangled name.
    std::optional<CallTypes> callers_types = {};
    std::optional<TypeShape> definers_types = {};
    Agreement agreement = Agreement::same;

    bool both_mangled() const {
        return wanted.mangling != Mangling::none && defined.mangling != Mangling::none;
    }
    const Name& mangled() const { return wanted.mangling == Mangling::none ? defined : wanted; }
    Strings parameters() const { return mangled().parameters.value_or(Strings{}); }
};

bool is_fortran(const Binary& file) {
    const auto is_its_runtime = [](const Symbol& symbol) { return symbol.name.starts_with("_gfortran_"); };
    return file.object && (kind_of_input(file.object->source_name()) == InputKind::fortran ||
                           std::ranges::any_of(file.object->symbols(), is_its_runtime));
}

bool is_same_function(const Name& wanted, const Name& defined, bool from_fortran) {
    if (wanted.mangling != Mangling::none && defined.mangling != Mangling::none)
        return wanted.mangling != defined.mangling && wanted.text == defined.text;
    if (wanted.mangling != Mangling::none)
        return wanted.is_free_function() && wanted.identifier == defined.identifier;
    if (defined.mangling != Mangling::none && !defined.is_free_function())
        return false;
    const std::string lower = lower_case(defined.identifier);
    return wanted.text == defined.identifier ||
           (from_fortran && (wanted.text == lower + "_" || wanted.text == lower + "__"));
}

Use use_of(const Need& need, const LinkModel& link) {
    Usage all;
    bool is_declared_function = false;
    for (const Binary* user : need.users) {
        const Usage usage = usage_in(*user, need.name.text);
        all.is_called |= usage.is_called;
        all.is_addressed |= usage.is_addressed;
        if (usage.is_called && !usage.is_addressed)
            continue;
        const DebugInfo& debug_info = link.origins.debug_info(*user, need.name.text);
        if (usage.is_variable || debug_info.variable(need.name.text))
            return Use::variable;
        is_declared_function |= debug_info.mentions(need.name.text) || Name(need.name.text).parameters;
    }
    if (all.is_addressed && (all.is_called || is_declared_function))
        return Use::call_and_address;
    if (all.is_called)
        return Use::call;
    return Use::address;
}

// By the compiler, by the header that the definer implements, or by its mangled name.
std::optional<TypeShape> definers_types_for(const LinkModel& link, const Pair& pair, const Binary& user) {
    const auto& [symbol, definer] = pair.definition;
    if (std::optional<TypeShape> described = defined_types(*definer, symbol.name, link.origins))
        return described;
    std::optional<TypeShape> in_header =
        types_in_shipped_header(link, user, pair.need.name.text, *definer, symbol.name);
    if (!pair.defined.parameters)
        return in_header;
    // The mangled name outweighs a header.
    TypeShape in_name = shape_of_parameters(*pair.defined.parameters);
    if (in_header && compare(*in_header, in_name) != Agreement::different)
        return in_header;
    return in_name;
}

// Each caller has its own declaration, and the worst one counts.
void compare_types(const LinkModel& link, Pair& pair) {
    const auto note = [&](const std::optional<CallTypes>& call, const std::optional<TypeShape>& real,
                          Agreement agreement) {
        if (agreement < pair.agreement)
            return;
        pair.agreement = agreement;
        pair.callers_types = call;
        pair.definers_types = real;
    };
    for (const Binary* user : pair.need.users) {
        std::vector<CallTypes> calls = expected_types(*user, pair.need.name.text, link.origins);
        if (calls.empty() && pair.wanted.parameters)
            calls = {{shape_of_parameters(*pair.wanted.parameters)}};
        const std::optional<TypeShape> real = definers_types_for(link, pair, *user);
        if (calls.empty())
            note(std::nullopt, real, Agreement::unknown);
        else if (!real)
            note(calls[0], real, Agreement::unknown);
        else
            for (const CallTypes& call : calls)
                note(call, real, compare(call, *real));
    }
}

using Objection = std::optional<Mismatch>;

Objection one_is_a_variable(const Pair& pair) {
    if (pair.definition.symbol.kind == SymbolKind::variable)
        return Mismatch{"a function is wanted, and the definition is a variable",
                        "declare it alike on both sides"};
    if (pair.use == Use::variable)
        return Mismatch{"a variable is wanted, and the definition is a function",
                        "declare it alike on both sides"};
    if (pair.use == Use::address && pair.space != ExecutionSpace::kernel)
        return Mismatch{
            "the name is never called, so it may be meant as a variable, and the definition is a function",
            "declare it alike on both sides, in one header; a function needs extern \"C\""};
    return {};
}

Objection is_inline(const Pair& pair) {
    if (pair.definition.symbol.binding == Binding::weak)
        return Mismatch{"the definition is inline",
                        "remove inline and declare it extern \"C\", or put the definition in the header"};
    return {};
}

Objection runs_on_device(const Pair& pair) {
    const auto launches = [&](const Binary* user) { return only_launches(*user, pair.need.name.text); };
    if (pair.space == ExecutionSpace::device)
        return Mismatch{"host code calls a __device__ function",
                        "declare it extern \"C\" __host__ __device__, or call it from a kernel"};
    if (pair.space == ExecutionSpace::kernel && !std::ranges::all_of(pair.need.users, launches))
        return Mismatch{"a __global__ function is called without a launch",
                        "launch it with <<<...>>> from a host function in the .cu file, and call that"};
    if (pair.space == ExecutionSpace::unknown)
        return Mismatch{"the definition may be device code",
                        "declare it extern \"C\" if it is a host function"};
    return {};
}

Objection fortran_passes_addresses(const Pair& pair) {
    if (!pair.from_fortran)
        return {};
    if (!pair.definers_types)
        return Mismatch{"Fortran passes addresses, and nothing shows that the definition takes them",
                        "call it through an interface with bind(C), or compile the definition with -g"};
    const auto& parts = pair.definers_types->parts;
    const auto is_pointer = [](const TypeShape& type) { return type.kind == TypeShape::pointer; };
    if (pair.definers_types->variadic || !std::all_of(parts.begin() + 1, parts.end(), is_pointer))
        return Mismatch{"Fortran passes addresses, and the definition takes a parameter by value",
                        "take pointers, or declare it extern \"C\" and call it through an interface with "
                        "bind(C) and value"};
    return {};
}

Objection compilers_may_differ(const Pair& pair) {
    if (pair.both_mangled() && !std::ranges::all_of(pair.parameters(), is_passed_alike_everywhere))
        return Mismatch{"the two compilers may pass a class or a pointer to a member differently",
                        "compile both sides with one compiler: pgc++ and nvc++ mangle as GNU does"};
    return {};
}

Objection types_differ(const Pair& pair) {
    if (pair.agreement != Agreement::different)
        return {};
    const std::string& expected = pair.callers_types->function.spelling;
    const std::string& real = pair.definers_types->spelling;
    Mismatch mismatch{"the types differ",
                      "declare it once, with extern \"C\", in a header that both sides include"};
    if (pair.callers_types->is_undeclared)
        mismatch.detail =
            fmt::format(", but a call without a prototype makes it {} and it is {}", expected, real);
    else if (expected == real)
        mismatch.detail = fmt::format(", but the two sides define a type of {} differently", real);
    else
        mismatch.detail = fmt::format(", but the caller expects {} and it is {}", expected, real);
    return mismatch;
}

// C cannot have declared these, so the two sides do not share a declaration.
Objection has_cxx_types(const Pair& pair) {
    const auto is_beyond_c = [&](const std::string& type) {
        const bool is_reference = type.ends_with('&') || contains(type, "(&)");
        const bool is_for_fortran = pair.from_fortran || is_fortran(*pair.definition.file);
        return (contains(type, "std::") && !contains(type, "std::complex")) || contains(type, "::*") ||
               (is_reference && !is_for_fortran && !(pair.callers_types && pair.definers_types));
    };
    if (!pair.both_mangled() &&
        (pair.mangled().has_abi_tag || std::ranges::any_of(pair.parameters(), is_beyond_c)))
        return Mismatch{"the C++ side has a reference or a class that C cannot pass",
                        "give it plain C types, and declare it extern \"C\""};
    return {};
}

// A file that declares the C function and a C++ function of the same name means two functions.
Objection is_second_overload(const Pair& pair) {
    const auto also_uses_target = [&](const Binary* user) {
        const Usage usage = usage_in(*user, pair.definition.symbol.name);
        return usage.is_called || usage.is_addressed;
    };
    if (std::ranges::any_of(pair.need.users, also_uses_target))
        return Mismatch{
            "the caller also uses that definition under its own name, so this is another overload",
            "write the overload, or link the file that has it"};
    return {};
}

constexpr Objection (*k_checks[])(const Pair&) = {
    is_second_overload,       one_is_a_variable,    is_inline,    runs_on_device,
    fortran_passes_addresses, compilers_may_differ, types_differ, has_cxx_types,
};

// An object records its source's name, which serves where the journal lacks it.
std::string source_name_of(const LinkModel& link, const Binary& file) {
    if (link.origins.of(file))
        return name_of(link, file);
    if (file.object) {
        const std::string_view source = file.object->source_name();
        if (kind_of_input(source) != InputKind::linker_input && !source.starts_with("tmpxft_"))
            return std::string(source);
    }
    return "the source of " + name_of(link, file);
}

std::string permanent_edit(const LinkModel& link, const Pair& pair) {
    if (pair.both_mangled())
        return "compile with pgc++ or nvc++, which mangle as GNU does";
    const std::string definer = source_name_of(link, *pair.definition.file);
    if (pair.from_fortran)
        return fmt::format("in {}, declare it extern \"C\" with a name in lower case that ends in _",
                           definer);
    if (pair.wanted.mangling == Mangling::none)
        return fmt::format("write extern \"C\" before the definition in {}", definer);
    return fmt::format("write extern \"C\" before the declaration that {} sees",
                       source_name_of(link, *pair.need.users[0]));
}

std::vector<Definition> definitions_fitting(const Name& wanted, bool from_fortran,
                                            const std::vector<Definition>& similar) {
    std::vector<Definition> fitting;
    std::vector<Definition> overloads;
    for (const Definition& definition : similar) {
        if (definition.symbol.binding == Binding::local)
            continue;
        const Name defined(definition.symbol.name);
        if (is_same_function(wanted, defined, from_fortran))
            fitting.push_back(definition);
        else if (wanted.mangling == Mangling::gnu && defined.is_free_function() &&
                 defined.identifier == wanted.identifier)
            overloads.push_back(definition);
    }
    // The caller may as well mean a C++ function whose parameters it has got wrong.
    if (!fitting.empty() && mangling_of(fitting[0].symbol.name) == Mangling::none)
        append(fitting, overloads);
    return fitting;
}

} // namespace

Judgement judge_bridge(const LinkModel& link, const Need& need, const std::vector<Definition>& similar) {
    const Name wanted(need.name.text);
    const bool from_fortran = wanted.text.ends_with('_') && is_fortran(*need.users[0]);
    Judgement judgement{definitions_fitting(wanted, from_fortran, similar)};
    if (judgement.matches.empty())
        return judgement;
    if (judgement.matches.size() > 1) {
        judgement.mismatch = {"more than one definition fits", "declare the one that is meant extern \"C\""};
        return judgement;
    }

    const Definition& definition = judgement.matches[0];
    Pair pair{.need = need,
              .definition = definition,
              .wanted = wanted,
              .defined = Name(definition.symbol.name),
              .from_fortran = from_fortran,
              .space = execution_space_of(definition.symbol.name, *definition.file)};
    // Tracing a CUDA source for its types takes many compiles, and cannot make a device function callable.
    if (runs_on_device(pair))
        pair.agreement = Agreement::unknown;
    else
        compare_types(link, pair);
    pair.use = use_of(need, link);
    for (const auto check : k_checks)
        if (!judgement.mismatch)
            judgement.mismatch = check(pair);
    judgement.types_proven = pair.both_mangled() || pair.agreement == Agreement::same;
    judgement.needs_one_address = pair.use != Use::call;
    judgement.lacks_c_linkage = !pair.both_mangled() && pair.mangled().mangling == Mangling::gnu &&
                                identifier_of(need.name.text) == identifier_of(definition.symbol.name);
    judgement.permanent = permanent_edit(link, pair);
    return judgement;
}

} // namespace cudacc
