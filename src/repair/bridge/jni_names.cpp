// The JVM looks for Java_Class_method by its C name. Defined without extern "C", the function is
// exported mangled: the library links, and the call ends in UnsatisfiedLinkError.
#include "repair/bridge/c_linkage.h"
#include "repair/bridge/forwarding.h"
#include "repair/bridge/java_natives.h"
#include "repair/link_evidence.h"
#include "repair/types/function_types.h"
#include "repair/types/header_probes.h"
#include "source/project_tree.h"
#include "symbol/function_heads.h"
#include "symbol/names.h"

#include <map>

namespace cudacc {
namespace {

// What the project's Java sources, and the headers that javac has written, say of these names.
std::vector<NativeMethod> declared_natives(const LinkModel& link, const Strings& names) {
    Strings folders{"."};
    Strings include_folders = link.call.include_folders;
    for (const Binary* object : link.own_objects()) {
        if (const Origin* origin = link.origins.of(*object)) {
            add_once(folders, folder_of(origin->source()));
            append(include_folders, include_folders_of(origin->compilation));
        }
    }
    if (may_be_project_folder("..", link.system()))
        folders.emplace_back("..");
    const HeaderProbes probes(link);
    std::vector<NativeMethod> methods;
    for (const std::string& path : files_around(folders, link.system())) {
        if (path.ends_with(".java"))
            append(methods, native_methods_in(link.origins.nearby().read(path)));
        if (!is_header_name(path) || !contains(link.system().read_or_empty(path).bytes, "Java_"))
            continue;
        for (const std::string& name : names)
            if (const std::optional<Place> place =
                    hand_declaration({&link.origins.nearby().read(path)}, name))
                if (const std::optional<TypeShape> types = probes.in_header(path, include_folders, name))
                    methods.push_back({name, *types, *place});
    }
    return methods;
}

TypeShape types_of_native(const LinkModel& link, const std::string& symbol) {
    for (const Binary* object : link.own_objects())
        if (object->defines(HashedName(symbol)))
            if (const std::optional<TypeShape> types = defined_types(*object, symbol, link.origins))
                return *types;
    return shape_of_parameters(*Name(symbol).parameters);
}

// All references are passed alike, and a function need not take the last arguments.
bool takes_what_java_passes(TypeShape passed, const TypeShape& defined) {
    passed.parts.resize(std::min(passed.parts.size(), defined.parts.size()));
    for (TypeShape& type : passed.parts)
        if (type.kind == TypeShape::pointer)
            type.parts[0] = {TypeShape::nothing};
    return is_passed_alike({passed}, defined);
}

std::optional<std::string> objection_to_export(const LinkModel& link,
                                               const std::vector<NativeMethod>& methods,
                                               const std::string& name, const std::string& symbol) {
    for (const NativeMethod& method : methods) {
        if (method.symbol != name)
            continue;
        const TypeShape defined = types_of_native(link, symbol);
        if (!takes_what_java_passes(method.types, defined))
            return fmt::format("{}:{} declares {}, and the definition is {}",
                               link.system().relative_path(method.place.file, "."), method.place.line,
                               method.types.spelling, defined.spelling);
    }
    return std::nullopt;
}

// By the C names that Java looks for, and that the library lacks.
std::map<std::string, Strings> mangled_natives_in(const Binary& library) {
    std::map<std::string, Strings> mangled;
    library.image->for_each_export([&](const Symbol& symbol) {
        const std::string_view identifier = identifier_of(symbol.name);
        const bool is_for_java =
            identifier.starts_with("Java_") || is_one_of(identifier, "JNI_OnLoad", "JNI_OnUnload");
        if (is_for_java && is_plain_identifier(symbol.name) && Name(symbol.name).is_free_function() &&
            !library.defines(HashedName(identifier)))
            mangled[std::string(identifier)].emplace_back(symbol.name);
    });
    return mangled;
}

} // namespace

Findings export_jni_names(const LinkEvidence& evidence) {
    if (!evidence.loading || !evidence.link.command.shared)
        return {};
    const std::map<std::string, Strings> mangled = mangled_natives_in(*evidence.loading->files[0]);
    if (mangled.empty())
        return {};
    const std::vector<NativeMethod> methods =
        declared_natives(evidence.link, mapped(mangled, [](const auto& entry) { return entry.first; }));

    Findings findings;
    Finding repair{
        .verdict = Verdict::repair,
        .topic = Topic::bridge,
        .lasting = Advice{
            "write extern \"C\" before each definition, or include the header that javac -h writes", true}};
    repair.plan.phase = Phase::link;
    std::vector<Forward> aliases;
    for (const auto& [name, symbols] : mangled) {
        if (symbols.size() > 1) {
            findings.push_back({Verdict::warning,
                                Topic::name_mismatch,
                                fmt::format("Java will not find {}, which has several overloads", name),
                                {"declare each extern \"C\", under the long name that javac -h gives it"}});
            continue;
        }
        if (const auto objection = objection_to_export(evidence.link, methods, name, symbols[0])) {
            findings.push_back(
                {Verdict::warning,
                 Topic::name_mismatch,
                 fmt::format("Java will not find {}, whose types differ from its declaration's", name),
                 {*objection, "include the header that javac -h writes, and give the definition its types"}});
            continue;
        }
        aliases.push_back({name, symbols[0]});
        repair.reasons.push_back(
            fmt::format("{} was exported mangled, and Java looks for the C name", demangled(symbols[0])));
    }
    if (const auto edits = giving_c_linkage(evidence.link, mapped(aliases, &Forward::to)))
        repair.lasting = *edits;
    add_aliases(repair.plan, evidence.link, aliases);
    repair.headline = "exported " + some_of(mapped(aliases, &Forward::from), 8);
    repair.reasons = shortened(repair.reasons, 3);
    if (!aliases.empty())
        findings.push_back(repair);
    return findings;
}

} // namespace cudacc
