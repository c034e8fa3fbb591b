// The JVM looks for Java_Class_method by its C name. Defined without extern "C", the function is
// exported mangled: the library links, and the call ends in UnsatisfiedLinkError.
#include "repair/link/forwarding.h"
#include "repair/repairs.h"
#include "symbols/names.h"

#include <map>

namespace cudacc {

Findings export_jni_names(LinkEvidence& evidence) {
    if (!evidence.loading || !evidence.command.shared)
        return {};
    const Binary& library = *evidence.loading->files[0];
    std::map<std::string, Words> mangled;
    library.image->for_each_export([&](const Symbol& symbol) {
        const std::string_view identifier = identifier_of(symbol.name);
        const bool is_for_java =
            identifier.starts_with("Java_") || identifier == "JNI_OnLoad" || identifier == "JNI_OnUnload";
        if (is_for_java && is_plain_identifier(symbol.name) && Name(symbol.name).is_free_function() &&
            !library.defines(HashedName(identifier)))
            mangled[std::string(identifier)].emplace_back(symbol.name);
    });

    Findings findings;
    Finding repair{
        .verdict = Verdict::repair,
        .name = "bridge",
        .permanent = "write extern \"C\" before each definition, or include the header that javac -h writes"};
    Words names;
    for (const auto& [name, symbols] : mangled) {
        if (symbols.size() > 1) {
            findings.push_back({Verdict::warning,
                                "name-mismatch",
                                cat("Java will not find ", name, ", which has several overloads"),
                                {"declare each extern \"C\", under the long name that javac -h gives it"}});
            continue;
        }
        add_alias(repair.plan, {name, symbols[0]});
        names.push_back(name);
        repair.evidence.push_back(
            cat(demangled(symbols[0]), " was exported mangled, and Java looks for the C name"));
    }
    repair.headline = "exported " + some_of(names, 8);
    repair.evidence = shortened(repair.evidence, 3);
    if (!names.empty())
        findings.push_back(repair);
    return findings;
}

} // namespace cudacc
