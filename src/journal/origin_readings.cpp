// What the source of an origin shows: its text, its headers, its declarations and its types.
#include "binary/same_code.h"
#include "journal/origins.h"

namespace cudacc {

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
    return m_trials.with_debug_info(origin.compilation, {"-O1", "-fno-inline", "-fno-lto"}).debug_info();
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
