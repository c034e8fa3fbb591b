// What the source of an origin shows: its text, its headers, its declarations and its types.
#include "binary/declaration_probe.h"
#include "binary/hash.h"
#include "binary/same_code.h"
#include "journal/origins.h"
#include "source/nvcc_temporaries.h"

namespace cudacc {
namespace {

size_t count_references(const Binary& file, std::string_view symbol) {
    if (!file.object)
        return 0;
    return std::ranges::count(file.object->references(), symbol, &Reference::target);
}

// Only of the host's code, if that has served for the copy.
Compilation compilation_of_copy(const Binary& copy, const Origin& origin, const std::string& scratch,
                                System& system) {
    const std::optional<std::string> temporary = temporary_beside(origin.own_object, ".cudafe1.cpp", system);
    if (!temporary || !copy.object)
        return origin.compilation;
    const std::string host_code = copy_in_scratch(*temporary, scratch);
    if (file_name(copy.object->source_name()) != file_name(host_code))
        return origin.compilation;
    return for_host_code(origin.compilation, host_code);
}

bool may_probe_show(const Binary& copy, std::string_view symbol) {
    return !symbol.starts_with("_Z") && contains(copy.section(".comment"), "clang") &&
           count_references(copy, symbol) > 0;
}

// The source, and behind it a pointer to what it has declared under that name.
Compilation with_declaration_probe(Compilation compilation, std::string_view name, const std::string& scratch,
                                   System& system) {
    const std::string source = in_folder(compilation.folder, compilation.source);
    const std::string text = fmt::format("#include \"{0}\"\n#undef {1}\n__typeof__({1})* {2}{1} = &{1};\n",
                                         source, name, k_declaration_probe);
    compilation.source = fmt::format("{}/declared-{:x}{}", scratch, hash_of(replace_all(text, scratch, "")),
                                     extension_of(source));
    system.write_file(compilation.source, text);
    return compilation;
}

} // namespace

const SourceWithHeaders& Origins::texts_of(const Binary& file, const Origin& origin) const {
    const auto is_projects = [&](const std::string& folder) {
        return !is_system_header(folder + "/any.h", m_toolkit, m_system, {origin.source()});
    };
    const SourceWithHeaders*& texts = m_readings[&origin].texts;
    if (!texts) {
        const Strings folders = filtered(include_folders_of(origin.compilation), is_projects);
        texts = &m_nearby.with_headers(file, origin.source(), folders);
    }
    return *texts;
}

bool Origins::is_installed_for(const Binary& file, const std::string& header) const {
    std::map<std::string, bool>& known = record_of(file).is_installed;
    if (!known.contains(header)) {
        const Strings sources = mapped(likely_sources_of(file), &Origin::source);
        known.emplace(header, is_system_header(header, m_toolkit, m_system, sources));
    }
    return known.at(header);
}

int Origins::line_of(const Origin& origin, std::string_view identifier) const {
    auto& lines = m_readings[&origin].first_lines;
    if (!lines) {
        lines.emplace();
        if (origin.is_this_command() || are_untouched({origin.source()}, origin))
            for (const Token& token : m_nearby.read(origin.source()).tokens)
                lines->try_emplace(std::string(token.text), token.line);
    }
    const auto found = lines->find(std::string(identifier));
    return found == lines->end() ? 0 : found->second;
}

const TranslationUnit& Origins::unit(const Origin& origin) const {
    std::optional<TranslationUnit>& read = m_readings[&origin].unit;
    if (!read)
        read.emplace(TranslationUnit::read(m_system, origin.compilation, m_toolkit));
    return *read;
}

const Declarations& Origins::declarations(const Origin& origin) const {
    std::optional<Declarations>& read = m_readings[&origin].declarations;
    if (!read)
        read.emplace(Declarations::read_for_host(m_system, origin.compilation, origin.own_object));
    return *read;
}

// For a traced source, the tracing has answered already.
bool Origins::shows_types(const Binary& file, const Origin& origin) const {
    if (origin.is_this_command())
        return true;
    std::optional<bool>& answer = m_readings[&origin].shows_types;
    if (!answer) {
        const std::optional<ObjectFile>& fresh = m_trials.with_debug_info(origin.compilation).object;
        const bool is_reproduced = fresh && untouched(file) && fresh->has_same_code_as(*file.object);
        // Under --coverage, an object holds its own path, so only its functions can be the same.
        answer = is_reproduced || (fresh && has_same_functions(file, *fresh));
    }
    return *answer;
}

const DebugInfo& Origins::debug_info(const Origin& origin, std::string_view symbol) const {
    const Binary*& copy = m_readings[&origin].debug_copy;
    if (!copy)
        copy = m_trials.host_code_with_debug_info(origin.compilation, origin.own_object);
    if (!copy)
        copy = &m_trials.with_debug_info(origin.compilation);
    if (copy->debug_info().mentions(symbol))
        return copy->debug_info();

    // clang describes a function that is only declared when it optimises, and no compiler does under -flto.
    const Compilation trial = compilation_of_copy(*copy, origin, m_scratch, m_system);
    const DebugInfo& optimised =
        m_trials.with_debug_info(trial, {"-O1", "-fno-inline", "-fno-lto"}).debug_info();
    if (optimised.mentions(symbol) || !may_probe_show(*copy, symbol))
        return optimised;
    const Binary& probe =
        m_trials.with_debug_info(with_declaration_probe(trial, symbol, m_scratch, m_system));
    // At the end of the source, the name may mean another symbol.
    if (count_references(probe, symbol) > count_references(*copy, symbol))
        return probe.debug_info();
    return optimised;
}

const DebugInfo& Origins::debug_info(const Binary& object, std::string_view symbol) const {
    const DebugInfo& own = object.debug_info();
    if (own.function(symbol) || own.variable(symbol))
        return own;
    const Origin* origin = nullptr;
    if (object.defines(HashedName(symbol)))
        origin = source_defining(object, symbol);
    else if (object.object)
        origin = source_of_object(object);
    if (!origin || !shows_types(object, *origin))
        return own;
    return debug_info(*origin, symbol);
}

} // namespace cudacc
