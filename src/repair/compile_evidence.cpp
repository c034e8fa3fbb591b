#include "repair/compile_evidence.h"

#include "repair/old_api/old_code.h"
#include "repair/proof/own_text.h"
#include "source/structure.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// gcc does not name a base class that it does not know.
void find_unknown_base(Diagnostic& error, const SourceFile& file) {
    for (size_t i = 2; i < file.tokens.size() && error.unknown_name.empty(); i++) {
        if (file.tokens[i].line == error.line && file.text_at(i - 1) == "::" && file.text_at(i + 1) == "<") {
            error.unknown_name = file.text_at(i);
            error.owner = file.text_at(i - 2);
        }
    }
}

// An error inside a library's macro is the fault of the line that uses it.
void move_to_own_code(Diagnostic& error, const CompileContext& context) {
    const Place* own =
        find_first(error.expansions, [&](const Place& place) { return !context.is_installed(place.file); });
    if (own && context.is_installed(error.file)) {
        error.file = own->file;
        error.line = own->line;
    }
}

std::vector<Diagnostic> numbered(std::vector<Diagnostic> errors) {
    for (size_t i = 0; i < errors.size(); i++)
        errors[i].number = i;
    return errors;
}

std::vector<Diagnostic> errors_of(const CompilerRun& run, const CompileContext& context,
                                  const Strings& sources) {
    if (run.result == Result::succeeded || !run.foreseen.empty())
        return run.foreseen;
    std::vector<Diagnostic> errors = parse_errors(run.messages);
    std::map<std::string, Strings> opened;
    for (Diagnostic& error : errors) {
        move_to_own_code(error, context);
        if (error.message.starts_with("expected template-name before '<'"))
            find_unknown_base(error, context.file(error.file));
        if (error.unknown_name.empty())
            continue;
        Strings paths{error.file};
        if (sources.size() == 1)
            paths.push_back(sources[0]);
        for (const std::string& path : paths) {
            if (!opened.contains(path))
                opened[path] = opened_namespaces(context.file(path));
            for (const std::string& name : opened[path])
                add_once(error.open_namespaces, name);
        }
    }
    return errors;
}

// The macros and headers that a repair forces on a source bring in no file of the user's.
Strings identity_of(const Compilation& compilation) {
    Strings words{compilation.compiler, compilation.launcher, compilation.language, compilation.source};
    for (const Argument& argument : compilation.command().arguments)
        if (argument.option != Option::define && argument.words[0] != "-include")
            append(words, argument.words);
    // An edit may add an #include.
    append(words, mapped(compilation.edits, &TextEdit::new_text));
    return words;
}

} // namespace

bool CompileContext::is_installed(const std::string& path) const {
    if (!known_as_installed.contains(path))
        known_as_installed.emplace(path, is_system_header(path, toolkit, system, typed.sources()));
    return known_as_installed.at(path);
}

const TranslationUnit& CompileContext::unit(const Compilation& compilation) const {
    Strings identity = identity_of(compilation);
    // A forced macro or header may be what lets the preprocessor finish, so an incomplete unit is read again.
    const auto known = known_units.find(identity);
    if (known != known_units.end() && !known->second.is_complete &&
        known->second.compilation.options != compilation.options)
        append(identity, compilation.options);
    if (!known_units.contains(identity))
        known_units.emplace(identity, read_unit(compilation, *this));
    TranslationUnit& found = known_units.at(identity);
    if (found.is_complete)
        found.compilation = compilation;
    return found;
}

const SourceFile& CompileContext::file(const std::string& path) const {
    if (!known_files.contains(path))
        known_files.emplace(path, SourceFile(path, system.read_or_empty(path)));
    return known_files.at(path);
}

CompileEvidence::CompileEvidence(const CompileContext& call, const Invocation& invocation,
                                 const Findings& earlier, CompilerRun last_run,
                                 const Findings& of_all_sources)
    : context(call), toolkit(call.toolkit), compiler(invocation.program), command(invocation.command),
      repairs(earlier), is_old_program(shows_old_code(earlier) || shows_old_code(of_all_sources)),
      run(std::move(last_run)),
      errors(numbered(errors_of(run, call, command.sources()))), compilations{Compilation::all_of(invocation),
                                                                              {},
                                                                              command.values(Option::input)},
      origins(call.system, compilations, Journal::for_settings(call.settings), toolkit, call.scratch) {}

const Diagnostic* CompileEvidence::error_with(std::string_view part) const {
    return find_first(errors, [&](const Diagnostic& error) { return contains(error.message, part); });
}

const Diagnostic* CompileEvidence::error_like(const std::string& expression) const {
    if (errors.empty())
        return nullptr;
    const Regex regex(expression);
    return find_first(errors,
                      [&](const Diagnostic& error) { return regex.search(error.message).has_value(); });
}

ErrorNumbers CompileEvidence::errors_where(const std::function<bool(const Diagnostic&)>& fits) const {
    return mapped(filtered(errors, fits), &Diagnostic::number);
}

std::vector<const TranslationUnit*> CompileEvidence::units() const {
    return mapped(compilations.all,
                  [this](const Compilation& compilation) { return &context.unit(compilation); });
}

const TranslationUnit* CompileEvidence::unit_of(const Diagnostic& error) const {
    for (const Compilation& compilation : compilations.all)
        if (compilation.source == error.file)
            return &context.unit(compilation);
    for (const Compilation& compilation : compilations.all)
        if (is_in(error.file, context.unit(compilation).paths))
            return &context.unit(compilation);
    return compilations.all.empty() ? nullptr : &context.unit(compilations.all[0]);
}

} // namespace cudacc
