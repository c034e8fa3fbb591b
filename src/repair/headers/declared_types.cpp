#include "repair/headers/declared_types.h"

#include "source/name_uses.h"
#include "source/project_tree.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// Whether one of those tokens follows `class NAME` in the file. A macro for visibility may stand before the
// name.
bool has_class_before(const Strings& followers, const std::string& name, const std::string& path,
                      const CompileContext& context) {
    if (!contains(context.system.read_or_empty(path).bytes, name))
        return false;
    const SourceFile& file = context.file(path);
    for (size_t i = 1; i < file.tokens.size(); i++) {
        const bool follows_keyword =
            is_one_of(file.text_at(i - 1), "class", "struct") ||
            (file.tokens[i - 1].is_identifier() && is_one_of(file.text_at(i - 2), "class", "struct"));
        if (file.text_at(i) == name && follows_keyword && is_in(file.text_at(i + 1), followers))
            return true;
    }
    return false;
}

// The folders that the project includes from, and how it writes each: "OpenEXR/" for /usr/include/OpenEXR.
std::map<std::string, std::string> included_library_folders(const TranslationUnit& unit,
                                                            const CompileEvidence& evidence) {
    std::map<std::string, std::string> folders;
    for (const std::string& header : included_headers(unit)) {
        for (const std::string& path : unit.paths) {
            const std::string folder = folder_of(path);
            // These hold the headers of many libraries, or of the standard one.
            const bool is_shared = file_name(folder) == "include" || contains(path, "/c++/");
            if (path.ends_with("/" + header) && !is_shared && !evidence.is_project_file(path))
                folders.try_emplace(folder, header.substr(0, header.size() - file_name(header).size()));
        }
    }
    return folders;
}

// As an #include writes it; "" unless just one header beside a declaration defines the class.
std::string header_defining(const std::string& name, const TranslationUnit& unit,
                            const CompileEvidence& evidence) {
    const CompileContext& context = evidence.context;
    Strings headers;
    for (const auto& [folder, prefix] : included_library_folders(unit, evidence)) {
        bool is_declared = false;
        for (const std::string& path : unit.paths)
            is_declared |= folder_of(path) == folder && has_class_before({";"}, name, path, context);
        if (!is_declared)
            continue;
        for (const std::string& file : context.system.list_folder(folder))
            if (is_header_name(file) &&
                has_class_before({"{", ":", "final"}, name, in_folder(folder, file), context))
                add_once(headers, prefix + file);
    }
    return headers.size() == 1 ? headers[0] : "";
}

// What the header reads by itself, ahead of the source.
const TranslationUnit& unit_of_header_alone(const Fixes& fixes, const TranslationUnit& unit,
                                            const CompileContext& context) {
    return context.unit(with_source_text(with_fixes(unit.compilation, fixes), "header-alone", "", context));
}

// The header may need folders that the command lacks, as OpenEXR's need Imath's. They are only guessed for
// the trial. The next compile misses them again, and the repair of header folders answers that.
Fixes fixes_to_try(const std::string& header, const TranslationUnit& unit, const CompileContext& context) {
    constexpr size_t most_fixes = 4;
    Fixes fixes{ForceHeader{{header}}};
    while (fixes.size() < most_fixes) {
        const std::vector<Diagnostic>& errors =
            unit_of_header_alone(fixes, unit, context).preprocessor_errors;
        if (errors.empty() || errors[0].missing_header.empty())
            break;
        const std::string& missing = errors[0].missing_header;
        const Strings copies = context.system.expand_wildcard("/usr/include/*/" + missing);
        if (copies.empty())
            break;
        fixes.emplace_back(AddHeaderFolder{copies[0].substr(0, copies[0].size() - missing.size() - 1)});
    }
    return fixes;
}

} // namespace

std::vector<LostName> find_defining_headers(const TranslationUnit& unit,
                                            const std::vector<Diagnostic>& errors,
                                            const CompileEvidence& evidence) {
    static const Regex quoted_type("'(const )?(class |struct )?(([A-Za-z_0-9:]*)::)?([A-Za-z_0-9]+)[ ']");
    std::vector<LostName> candidates;
    for (Diagnostic error : errors) {
        const std::optional<Strings> type = quoted_type.search(error.message);
        if (!type || !contains(error.message, "incomplete") || !evidence.is_project_file(error.file))
            continue;
        error.owner = (*type)[4];
        error.unknown_name = (*type)[5];
        const std::string header = header_defining(error.unknown_name, unit, evidence);
        if (!header.empty())
            candidates.push_back({error, error.qualified_name(), {header}});
    }
    if (candidates.empty())
        return {};
    const auto forcing = [&](const std::string& header) {
        return fixes_to_try(header, unit, evidence.context);
    };
    return confirmed_by_trial(candidates, ErrorTrial(unit.compilation, evidence), forcing);
}

std::optional<std::string> macro_read_by(const std::string& header, const TranslationUnit& unit,
                                         const CompileContext& context) {
    const TranslationUnit& library = unit_of_header_alone(fixes_to_try(header, unit, context), unit, context);
    if (!library.is_complete)
        return "the preprocessor cannot read it ahead of the source";

    std::map<std::string_view, Place> own_macros;
    for (const SourceFile& file : unit.own_files)
        for (const Directive& directive : file.directives())
            if (is_one_of(directive.name, "define", "undef") && !directive.arguments.empty())
                own_macros.try_emplace(directive.arguments[0].text, file.place_of(directive.arguments[0]));
    for (const std::string& path : library.paths) {
        for (const Directive& directive : context.file(path).directives()) {
            if (!is_one_of(directive.name, "if", "ifdef", "ifndef", "elif"))
                continue;
            for (const Token& token : directive.arguments)
                if (const auto own = own_macros.find(token.text); own != own_macros.end())
                    return fmt::format(
                        "{} sets {}, which that header tests, and -include would come before it",
                        own->second.text(), token.text);
        }
    }
    return std::nullopt;
}

} // namespace cudacc
