#include "repair/headers/hidden_includes.h"

#include "repair/proof/host_text.h"
#include "source/name_uses.h"
#include "tables/headers.h"
#include "tables/standard_names.h"

namespace cudacc {
namespace {

// Each costs a compile. A later round tries the next ones.
constexpr size_t k_most_header_trials = 6;

// A name as a line or a message writes it.
struct WrittenName {
    std::string owner;
    std::string name;
    bool is_applied = false;
};

std::vector<WrittenName> names_among(std::span<const Token> tokens) {
    const auto text_at = [&](size_t index) { return index < tokens.size() ? tokens[index].text : ""; };
    std::vector<WrittenName> names;
    for (size_t i = 0; i < tokens.size(); i++) {
        if (!tokens[i].is_identifier() || is_one_of(text_at(i - 1), ".", "->"))
            continue;
        WrittenName written{"", std::string(text_at(i)), is_one_of(text_at(i + 1), "(", "<")};
        if (text_at(i - 1) == "::" && i >= 2 && tokens[i - 2].is_identifier())
            written.owner = text_at(i - 2);
        names.push_back(written);
    }
    return names;
}

// A typedef or a template may keep the name of an incomplete type off the error's line.
std::vector<WrittenName> incomplete_types_in(const Diagnostic& error) {
    if (!contains(error.message, "incomplete") && !contains(error.message, "undefined template"))
        return {};
    const std::string text = replace_all(replace_all(error.message, "'", " "), "__cxx11::", "");
    return filtered(names_among(tokenize(text)), [](const WrittenName& name) { return !name.owner.empty(); });
}

// The names in the project's typedefs of these names.
std::vector<WrittenName> names_behind_typedefs(const std::vector<WrittenName>& names,
                                               const Preprocessed& text) {
    std::vector<WrittenName> behind;
    for (const OwnLine& line : text.lines) {
        const std::vector<Token>& tokens = line.tokens;
        if (tokens.size() < 4 || !is_one_of(tokens[0].text, "typedef", "using"))
            continue;
        const Token& alias = tokens[0].text == "using" ? tokens[1] : tokens[tokens.size() - 2];
        if (is_in(alias.text, names, &WrittenName::name))
            append(behind, names_among(tokens));
    }
    return behind;
}

// Null if the error is not in the project's code.
const OwnLine* own_line_of(const Diagnostic& error, const Preprocessed& text) {
    const Place place = error.expansions.empty() ? Place{error.file, error.line} : error.expansions.back();
    const OwnLine* found = nullptr;
    for (const OwnLine& line : text.lines)
        if (line.key.file == place.file && line.key.line <= place.line && line.key.inclusion == 0)
            found = &line;
    return found;
}

// Whether a line marker names that header, and not one such as sys/time.h or cuda/std/array.
bool marks_header(std::string_view marker, const std::string& header) {
    const size_t position = marker.find("/" + header + "\"");
    return position != std::string_view::npos &&
           !is_one_of(file_name(marker.substr(0, position)), "asm", "bits", "cuda", "debug", "experimental",
                      "ext", "linux", "parallel", "std", "sys", "tr1");
}

// For each piece of installed text, whether a namespace of the project's is open around it.
std::vector<bool> pieces_in_namespaces(const Preprocessed& text) {
    std::vector<bool> is_enclosed;
    std::vector<bool> brace_is_namespace;
    bool follows_keyword = false;
    for (const OwnLine& line : text.lines) {
        is_enclosed.resize(line.installed_before, is_in(true, brace_is_namespace));
        for (const Token& token : line.tokens) {
            if (token.text == "{")
                brace_is_namespace.push_back(follows_keyword);
            else if (token.text == "}" && !brace_is_namespace.empty())
                brace_is_namespace.pop_back();
            if (is_one_of(token.text, "namespace", "{", ";"))
                follows_keyword = token.text == "namespace";
        }
    }
    return is_enclosed;
}

class HeaderCandidates {
public:
    HeaderCandidates(const TranslationUnit& unit, const CompileEvidence& evidence)
        : m_unit(unit), m_evidence(evidence) {}

    // An entry for each error that a header may account for.
    std::vector<LostName> for_errors(const std::vector<Diagnostic>& errors) {
        if (!uses_of(m_unit, {"namespace"}).empty())
            add_enclosed_headers(errors);
        for (const Diagnostic& error : errors)
            for (const WrittenName& written : names_of(error))
                add_headers_of(written, error);
        return m_found;
    }

private:
    const Preprocessed& text() const { return host_text(m_unit.compilation, m_evidence.context); }

    void add_enclosed_headers(const std::vector<Diagnostic>& errors) {
        const Preprocessed& run = text();
        const std::vector<bool> is_enclosed = pieces_in_namespaces(run);
        const Strings included = included_headers(m_unit);
        for (size_t i = 0; i < is_enclosed.size(); i++) {
            if (!is_enclosed[i])
                continue;
            for (const std::string& header : included) {
                if (!is_in(header, standard_headers(), &StandardHeader::name) && header != "cassert")
                    continue;
                if (!marks_header(run.installed[i].marker, header) || is_in(header, m_found, &LostName::name))
                    continue;
                for (const Diagnostic& error : errors)
                    m_found.push_back({error, header, {header}, true});
            }
        }
    }

    std::vector<WrittenName> names_of(const Diagnostic& error) const {
        std::vector<WrittenName> names = incomplete_types_in(error);
        if (!m_evidence.is_project_file(error.file))
            return names;
        if (const OwnLine* line = own_line_of(error, text()))
            append(names, names_among(line->tokens));
        if (contains(error.message, "incomplete"))
            append(names, names_behind_typedefs(names, text()));
        // No other name's header may be what supplies an unknown one.
        if (!error.unknown_name.empty())
            std::erase_if(names,
                          [&](const WrittenName& written) { return written.name != error.unknown_name; });
        return names;
    }

    bool is_read_before(const Diagnostic& error, const std::string& header) const {
        const Preprocessed& run = text();
        const OwnLine* line = own_line_of(error, run);
        const size_t pieces = line ? line->installed_before : run.installed.size();
        return std::ranges::any_of(std::span(run.installed).first(pieces), [&](const InstalledText& piece) {
            return marks_header(piece.marker, header);
        });
    }

    Strings meanings_of(const WrittenName& written) const {
        if (!written.owner.empty())
            return {written.owner + "::" + written.name};
        if (m_unit.compilation.kind() == InputKind::c)
            return {written.name};
        Strings meanings{written.name, "std::" + written.name};
        if (written.is_applied)
            meanings.push_back("thrust::" + written.name);
        return meanings;
    }

    void add_headers_of(const WrittenName& written, Diagnostic error) {
        error.unknown_name = written.name;
        error.owner = written.owner;
        for (const std::string& name : meanings_of(written)) {
            std::vector<DeclaringHeader> headers;
            for (const auto& [header, overloaded] : header_tables().overloaded_in)
                if (is_in(name, overloaded))
                    headers.push_back({.header = header, .is_applied = true});
            if (const std::optional<DeclaringHeader>& first = first_header_of(name))
                headers.push_back(*first);

            for (const DeclaringHeader& declared : headers) {
                if (is_read_before(error, declared.header))
                    continue;
                const bool may_be_own = written.owner.empty() &&
                                        ((declared.is_applied && !written.is_applied) ||
                                         own_plain_declaration(m_unit, written.name, error.open_namespaces));
                if (!may_be_own)
                    m_found.push_back({error, name, declared});
            }
        }
    }

    // Thrust's names are searched for in its headers, so each is looked up once.
    const std::optional<DeclaringHeader>& first_header_of(const std::string& name) {
        if (!m_first_headers.contains(name))
            m_first_headers[name] = header_declaring(name, &m_unit, m_evidence.context);
        return m_first_headers[name];
    }

    const TranslationUnit& m_unit;
    const CompileEvidence& m_evidence;
    std::vector<LostName> m_found;
    std::map<std::string, std::optional<DeclaringHeader>> m_first_headers;
};

// Most errors are ordinary bugs, which one compile with all the headers shows.
bool may_any_header_help(const std::vector<LostName>& candidates, ErrorTrial trial) {
    Fixes headers;
    for (const LostName& candidate : candidates)
        add_once(headers, ForceHeader{{candidate.declared.header}});
    return headers.size() == 1 || trial.mends(mapped(candidates, &LostName::error), headers);
}

} // namespace

std::vector<LostName> confirmed_by_trial(std::vector<LostName> candidates, ErrorTrial trial,
                                         const std::function<Fixes(const std::string& header)>& forcing) {
    std::vector<LostName> lost;
    for (size_t trials = 0; trials < k_most_header_trials && !candidates.empty(); trials++) {
        const std::string header = candidates[0].declared.header;
        const std::vector<LostName> users =
            take_if(candidates, [&](const LostName& other) { return other.declared.header == header; });
        if (trial.mends(mapped(users, &LostName::error), forcing(header)))
            append(lost, users);
    }
    return lost;
}

std::vector<LostName> find_hidden_includes(const TranslationUnit& unit, const std::vector<Diagnostic>& errors,
                                           const CompileEvidence& evidence) {
    const std::vector<LostName> candidates = HeaderCandidates(unit, evidence).for_errors(errors);
    if (candidates.empty())
        return {};
    const ErrorTrial trial(unit.compilation, evidence);
    if (!may_any_header_help(candidates, trial))
        return {};
    return confirmed_by_trial(candidates, trial,
                              [](const std::string& header) { return Fixes{ForceHeader{{header}}}; });
}

} // namespace cudacc
