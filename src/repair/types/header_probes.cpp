#include "repair/types/header_probes.h"

#include "binary/hash.h"
#include "repair/bridge/forwarding.h"

namespace cudacc {
namespace {

std::string probe_pointer_to(std::string_view name) {
    return fmt::format("cudacc_probe_{}", name);
}

std::optional<TypeShape> function_in_probe(const Binary& probe, std::string_view name) {
    const std::optional<TypeShape> pointer = probe.debug_info().variable(probe_pointer_to(name));
    if (!pointer || pointer->kind != TypeShape::pointer || pointer->parts[0].kind != TypeShape::function)
        return std::nullopt;
    return pointer->parts[0];
}

} // namespace

// A pointer to a function makes the compiler describe it.
Compilation HeaderProbes::write_probe(const Headers& headers, const Strings& names) const {
    std::string text = headers.includes + "extern int cudacc_was_preprocessed;\n";
    for (const std::string& name : names)
        text += fmt::format("#undef {0}\n__typeof__({0})* {1};\n", name, probe_pointer_to(name));
    const std::string source =
        fmt::format("{}/header-{:x}.c", m_link.call.scratch, hash_of(text + join(headers.options)));
    m_system.write_file(source, text);
    Strings command = host_compiler_command(m_link);
    append(command, headers.options);
    return {.compiler = command[0],
            .options = Strings(command.begin() + 1, command.end()),
            .language = headers.language,
            .source = source,
            .folder = m_system.working_folder()};
}

const Binary& HeaderProbes::compile_probe(const Headers& headers, const Strings& names) const {
    const Compilation compilation = write_probe(headers, names);
    const std::string object = compilation.source + ".o";
    if (!m_objects.contains(object))
        m_system.capture(compilation.process_for_object(object, {"-g", "-w"}));
    return m_objects.try_emplace(object, object, m_system).first->second;
}

const Declarations& HeaderProbes::declarations_in(Headers& headers) const {
    if (!headers.declarations)
        headers.declarations.emplace(Declarations::read(m_system, write_probe(headers, {}), Side::host));
    return *headers.declarations;
}

HeaderProbes::Headers& HeaderProbes::headers_of(const Family& family, const Binary& library,
                                                const Binary& user) const {
    std::string includes = "#define _GNU_SOURCE\n#include <stdio.h>\n";
    for (const std::string& header : family.headers)
        includes += fmt::format(
            "#if __has_include(<{0}>)\n#include <{0}>\nextern int cudacc_has_header;\n#endif\n", header);
    Strings options;
    if (family.kind == FamilyKind::toolkit && !m_link.toolkit.include_folder.empty())
        options = {"-isystem", m_link.toolkit.include_folder};
    Strings folders{folder_of(library.path) + "/../include"};
    for (const std::string& wildcard : family.include_folders)
        append(folders, m_system.expand_wildcard(wildcard));
    if (const Origin* origin = m_link.origins.of(user))
        append(folders, include_folders_of(origin->compilation));
    for (const std::string& folder : folders)
        append(options, {"-idirafter", folder});
    return m_headers.try_emplace({includes, options}, Headers{includes, "c", options}).first->second;
}

Strings HeaderProbes::needs_declared_in(Headers& headers) const {
    Strings names;
    for (const Need& need : m_link.resolution().unresolved)
        if (!declarations_in(headers).of(need.name.text).empty())
            names.emplace_back(need.name.text);
    return names;
}

// A project that declares a second function by hand may declare hundreds, so one compile then serves them
// all.
std::optional<TypeShape> HeaderProbes::in_family(const Family& family, const Binary& library,
                                                 const Binary& user, std::string_view name) const {
    if (family.headers.empty() || !is_plain_identifier(name))
        return std::nullopt;
    Headers& headers = headers_of(family, library, user);
    if (headers.first_name.empty())
        headers.first_name = name;
    if (name != headers.first_name) {
        if (!headers.probe_of_needs)
            headers.probe_of_needs = &compile_probe(headers, needs_declared_in(headers));
        if (std::optional<TypeShape> types = function_in_probe(*headers.probe_of_needs, name))
            return types;
    }
    return function_in_probe(compile_probe(headers, {std::string(name)}), name);
}

bool HeaderProbes::lacks_headers(const Family& family, const Binary& library, const Binary& user,
                                 std::string_view name) const {
    if (family.headers.empty() || !is_plain_identifier(name))
        return false;
    const Declarations& declarations = declarations_in(headers_of(family, library, user));
    return !declarations.of("cudacc_was_preprocessed").empty() &&
           declarations.of("cudacc_has_header").empty();
}

bool HeaderProbes::is_familys_file(const std::string& header, const Family& family, const Binary& library,
                                   const Binary& user, std::string_view name) const {
    if (family.headers.empty() || !is_plain_identifier(name))
        return false;
    const Declarations& declarations = declarations_in(headers_of(family, library, user));
    return m_system.is_among(header, mapped(declarations.of(name), &Place::file));
}

std::optional<TypeShape> HeaderProbes::in_header(const std::string& header, const Strings& include_folders,
                                                 std::string_view name) const {
    Strings options = mapped(include_folders, [](const std::string& folder) { return "-I" + folder; });
    if (!m_link.toolkit.include_folder.empty())
        append(options, {"-isystem", m_link.toolkit.include_folder});
    // Many a header counts on the first three having been included before it.
    for (const std::string& included : Strings{"stddef.h", "stdint.h", "stdio.h", header})
        append(options, {"-include", included});
    return function_in_probe(compile_probe({"", "c++", options}, {std::string(name)}), name);
}

} // namespace cudacc
