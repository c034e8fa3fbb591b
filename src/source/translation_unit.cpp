#include "source/translation_unit.h"

#include "settings/installation.h"
#include "source/outline.h"
#include "tables/machine.h"
#include "util/pattern.h"

#include <set>

namespace cudacc {
namespace {

TranslationUnit list_unit(System& system, const Compilation& compilation, const Toolkit& toolkit,
                          const Strings& options) {
    TranslationUnit unit{compilation, {compilation.path_of(compilation.source)}};
    // gfortran lists dependencies only by compiling, which would write its modules.
    unit.is_complete = is_one_of(compilation.kind(), InputKind::fortran, InputKind::assembly);
    if (!unit.is_complete) {
        const Captured listing = system.capture(compilation.process(options));
        unit.is_complete = listing.status.ok();
        unit.preprocessor_errors = parse_errors(listing.err);
        std::set<std::string> seen{compilation.source};
        for (const std::string& path : parse_dependencies(listing.out))
            if (seen.insert(path).second)
                unit.paths.push_back(compilation.path_of(path));
    }
    for (const std::string& path : unit.paths)
        if (unit.own_files.empty() || !is_system_header(path, toolkit, system, {unit.paths[0]}))
            unit.own_files.emplace_back(path, system.read_or_empty(path));
    return unit;
}

// For an absolute path: the folder of its package, or of its installation.
std::optional<std::string> installation_around(const std::string& path, System& system) {
    for (const std::string& name : machine_tables().package_folders) {
        const std::string marker = fmt::format("/{}/", name);
        if (const size_t start = path.rfind(marker); start != std::string::npos)
            return path.substr(0, path.find('/', start + marker.size()));
    }
    constexpr std::string_view headers = "/include/";
    for (size_t end = path.find(headers); end != std::string::npos; end = path.find(headers, end + 1))
        for (const std::string& mark : machine_tables().installation_marks)
            if (system.exists(fmt::format("{}/{}", path.substr(0, end), mark)))
                return path.substr(0, end);
    return std::nullopt;
}

bool holds_any(const std::string& folder, const Strings& files, System& system) {
    return std::ranges::any_of(files, [&](const std::string& file) {
        return system.tidy_path(file).starts_with(folder + "/") ||
               system.real_path(file).starts_with(system.real_path(folder) + "/");
    });
}

} // namespace

bool is_system_header(const std::string& path, const Toolkit& toolkit, System& system,
                      const Strings& sources) {
    std::string real = system.real_path(path);
    // A caller may ask about a folder, through a header that is not in it.
    if (!system.exists(path))
        real = in_folder(system.real_path(folder_of(path)), file_name(path));
    if (matches_any(machine_tables().system_headers, real) || is_shipped_file(real))
        return true;
    if (!toolkit.include_folder.empty() && real.starts_with(system.real_path(toolkit.include_folder) + "/"))
        return true;
    std::optional<std::string> installation = installation_around(real, system);
    // uv can fill site-packages with links into its cache.
    if (!installation)
        installation = installation_around(system.tidy_path(path), system);
    return installation && !holds_any(*installation, sources, system);
}

Strings parse_dependencies(std::string_view rule) {
    Strings words(1);
    for (size_t i = 0; i < rule.size(); i++) {
        const std::string_view pair = rule.substr(i, 2);
        if (is_one_of(pair, "\\ ", "\\#", "$$"))
            words.back() += rule[++i];
        else if (pair == "\\\n" || is_one_of(rule[i], ' ', '\t', '\n'))
            words.emplace_back();
        else
            words.back() += rule[i];
    }
    const auto target_end =
        std::ranges::find_if(words, [](const std::string& word) { return word.ends_with(':'); });
    if (target_end == words.end())
        return {};
    words.erase(words.begin(), target_end + 1);
    std::erase(words, "");
    return words;
}

TranslationUnit TranslationUnit::read(System& system, const Compilation& compilation,
                                      const Toolkit& toolkit) {
    // nvcc expands all the text in each of its passes, which takes four times as long as to follow the
    // directives. Not every host compiler can leave that out.
    if (compilation.dialect == Dialect::nvcc) {
        TranslationUnit unit =
            list_unit(system, compilation, toolkit, {"-M", "-w", "-Xcompiler", "-fdirectives-only"});
        if (unit.is_complete && std::ranges::none_of(unit.own_files, may_hide_directives))
            return unit;
        // A library that rejects the command does so in the slower run too.
        const auto is_librarys_veto = [&](const Diagnostic& error) {
            return error.message.starts_with("#error") &&
                   is_system_header(error.file, toolkit, system, {unit.paths[0]});
        };
        const std::vector<Diagnostic>& errors = unit.preprocessor_errors;
        if (!unit.is_complete && !errors.empty() && std::ranges::all_of(errors, is_librarys_veto))
            return unit;
    }
    return list_unit(system, compilation, toolkit, {"-M", "-w"});
}

} // namespace cudacc
