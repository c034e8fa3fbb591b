#include "repair/headers/forgotten_names.h"

#include "binary/hash.h"
#include "repair/headers/error_trial.h"
#include "repair/headers/project_headers.h"
#include "repair/proof/host_text.h"
#include "source/name_uses.h"
#include "source/structure.h"
#include "source/top_level_names.h"
#include "tables/standard_names.h"

namespace cudacc {
namespace {

// The context keeps a run under its source's name, so each text gets its own.
Compilation probe_with_text(const std::string& text, const TranslationUnit& unit,
                            const CompileContext& context) {
    return with_source_text(unit.compilation, fmt::format("rival-{:x}", hash_of(text)), text, context);
}

// What the preprocessor has left of one file.
SourceFile preprocessed_text_of(const std::string& path, const Preprocessed& run) {
    SourceFile file(path, {});
    for (const OwnLine& line : run.lines)
        if (line.key.file == path)
            append(file.tokens, line.tokens);
    return file;
}

// It may stand in for that header on another system, as win32/unistd.h does.
bool has_standard_name(const std::string& path) {
    return is_in(file_name(path), standard_headers(), &StandardHeader::name);
}

} // namespace

ForgottenNames::ForgottenNames(const TranslationUnit& unit, const CompileEvidence& evidence)
    : m_unit(unit), m_evidence(evidence), m_system(evidence.context.system) {
    // No limit of the walk may drop the command's own sources.
    for (const std::string& source : evidence.context.typed.sources())
        m_files.push_back(m_system.real_path(source));
    append(m_files, code_around(unit, evidence));
    for (const SourceFile& file : unit.own_files)
        m_included.insert(m_system.real_path(file.path));
}

bool ForgottenNames::is_candidate(const std::string& path, const std::string& name) const {
    return contains(m_system.read_or_empty(path).bytes, name) &&
           !m_included.contains(m_system.real_path(path)) && m_evidence.is_project_file(path);
}

// A second main shows another program. A command without one may be a part of any.
bool ForgottenNames::is_other_program(const std::string& path) const {
    const Strings sources = m_evidence.context.typed.sources();
    if (!is_c_family_source(path) || m_system.is_among(path, sources) || !defines_main(path, m_system))
        return false;
    return std::ranges::any_of(sources,
                               [&](const std::string& source) { return defines_main(source, m_system); });
}

// A unit that never names a namespace neither opens it nor stands inside it.
bool ForgottenNames::is_within_reach(const std::string& outer_namespace, const SourceFile& file) const {
    return outer_namespace.empty() || is_in(outer_namespace, opened_namespaces(file)) ||
           !uses_of(m_unit, {outer_namespace}).empty();
}

ForgottenNames::Answer ForgottenNames::preprocessor_finds(const std::string& name,
                                                          const std::string& path) const {
    const CompileContext& context = m_evidence.context;
    const std::string source = m_system.tidy_path(m_unit.source());
    if (contains(path + source, "\""))
        return Answer::unknown;
    std::string text = fmt::format("#include \"{}\"\n", path);
    // A header may test the source's macros.
    if (!is_c_family_source(path))
        text.insert(0, fmt::format("#include \"{}\"\n", source));

    const Compilation probe = probe_with_text(text, m_unit, context);
    for (const PreprocessorPass& pass : passes_of(probe, context)) {
        const PreprocessorRun& run = preprocess(probe, pass, context);
        if (!run.is_whole)
            return Answer::unknown;
        // Its #error says that it is for another system.
        if (run.finds_errors && has_standard_name(path))
            return Answer::no;
        if (run.text.macro(name).own_file == path)
            return Answer::yes;
        const std::vector<TopLevelName> declarations =
            top_level_names(preprocessed_text_of(path, run.text), name);
        if (std::ranges::any_of(declarations, &TopLevelName::is_certain))
            return Answer::yes;
    }
    return Answer::no;
}

std::optional<Strings> ForgottenNames::macro_of_library(const std::string& name,
                                                        const std::string& header) const {
    if (header.empty())
        return std::nullopt;
    const CompileContext& context = m_evidence.context;
    const Compilation probe = probe_with_text(fmt::format("#include <{}>\n", header), m_unit, context);
    const Macro& macro = host_text(probe, context).macro(name);
    if (macro.definitions.size() != 1)
        return std::nullopt;
    return mapped(tokenize(macro.definitions[0]), [](const Token& token) { return std::string(token.text); });
}

std::optional<ForgottenName> ForgottenNames::find_in(const std::string& path, const std::string& name,
                                                     const std::string& library_header) const {
    const SourceFile file(path, m_system.read_or_empty(path));
    std::vector<TopLevelName> declarations = top_level_names(file, name);
    std::erase_if(declarations, [&](const TopLevelName& declared) {
        if (declared.macro_body)
            return declared.macro_body == macro_of_library(name, library_header);
        return !is_within_reach(declared.outer_namespace, file);
    });
    if (declarations.empty() || is_other_program(path))
        return std::nullopt;

    const Place place{m_system.relative_path(path, "."), declarations[0].place.line};
    if (std::ranges::any_of(declarations, &TopLevelName::is_certain) && !has_standard_name(path))
        return ForgottenName{place};
    const Answer answer = preprocessor_finds(name, path);
    if (answer == Answer::no)
        return std::nullopt;
    return ForgottenName{place, answer == Answer::yes};
}

std::optional<ForgottenName> ForgottenNames::find(const std::string& name,
                                                  const std::string& library_header) const {
    std::optional<ForgottenName> uncertain;
    for (const std::string& path : m_files) {
        if (!is_candidate(path, name))
            continue;
        std::optional<ForgottenName> found = find_in(path, name, library_header);
        if (found && found->is_certain)
            return found;
        if (!uncertain)
            uncertain = found;
    }
    return uncertain;
}

std::optional<ForgottenName> ForgottenNames::find_for_device(const std::string& name) const {
    ForgottenNames for_device = *this;
    std::erase_if(for_device.m_files, [&](const std::string& path) {
        return is_one_of(kind_of_input(path), InputKind::c, InputKind::cxx) && is_candidate(path, name) &&
               !m_system.is_among(path, m_evidence.context.typed.sources()) && defines_main(path, m_system);
    });
    return for_device.find(name);
}

Strings ForgottenNames::files_mentioning(const std::string& name) const {
    return filtered(m_files, [&](const std::string& path) {
        return is_candidate(path, name) && !is_other_program(path);
    });
}

} // namespace cudacc
