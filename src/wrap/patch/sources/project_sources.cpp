#include "wrap/patch/sources/project_sources.h"

#include "repair/headers/project_headers.h"
#include "source/project_tree.h"

#include <set>

namespace cudacc {
namespace {

constexpr WalkLimits k_limits_for_sources{.depth = 8, .folders = 2000, .files = 10000};

bool is_named_as_build_file(const std::string& name) {
    return contains(lower_case(name), "makefile") || is_one_of(name, "CMakeLists.txt", "meson.build") ||
           is_one_of(extension_of(name), ".mk", ".cmake");
}

bool is_code_or_build_file(const std::string& name) {
    return is_c_family_source(name) || is_header_name(name) || is_named_as_build_file(name);
}

bool includes_by_macro(const SourceFile& file) {
    return std::ranges::any_of(file.directives(), [](const Directive& directive) {
        return directive.name == "include" && !directive.arguments.empty() &&
               directive.arguments[0].kind != TokenKind::header_name;
    });
}

} // namespace

Strings names_included_by(const SourceFile& file) {
    Strings names;
    for (const Token& token : file.tokens)
        if (token.kind == TokenKind::header_name && token.text.size() > 2)
            names.emplace_back(token.text.substr(1, token.text.size() - 2));
    return names;
}

SourceUnit ProjectSources::unit_of(const RecordedCall& call, const std::string& source) {
    SourceUnit unit{.call = &call,
                    .source = source,
                    .files = {&open(in_folder(call.folder, source))},
                    .may_read_more = contains(join(call.arguments), "-include")};
    Strings folders;
    for (const std::string& folder : call.command().values(Option::include_folder))
        folders.push_back(in_folder(call.folder, folder));
    read_headers(unit, folders);
    return unit;
}

SourceUnits ProjectSources::built(const RecordedCalls& calls) {
    SourceUnits units;
    for (const RecordedCall& call : calls)
        for (const std::string& source : call.command().sources())
            if (!call.is_test && m_project.system.is_file(in_folder(call.folder, source)))
                units.push_back(unit_of(call, source));
    return units;
}

SourceUnits ProjectSources::unbuilt(const SourceUnits& built) {
    // A source that a compiled one includes is no unit of its own.
    std::set<const SourceFile*> compiled;
    for (const SourceUnit& unit : built)
        compiled.insert(unit.files.begin(), unit.files.end());
    SourceUnits units;
    for (const std::string& path : all_files()) {
        if (!is_c_family_source(path) || compiled.contains(&open(path)))
            continue;
        units.push_back({.source = path, .files = {&open(path)}});
        read_headers(units.back(), std::nullopt);
    }
    return units;
}

Strings ProjectSources::files_named(const std::string& name) {
    all_files();
    Strings paths;
    const auto [first, end] = m_paths_by_name.equal_range(file_name(name));
    for (auto entry = first; entry != end; ++entry)
        if (entry->second.ends_with("/" + name))
            paths.push_back(entry->second);
    return paths;
}

std::string ProjectSources::build_file_with(std::string_view text) {
    for (const std::string& path : all_files())
        if (is_named_as_build_file(file_name(path)) && contains(m_project.text_of(path), text))
            return path;
    return "";
}

const Strings& ProjectSources::all_files() {
    if (!m_all_files) {
        m_all_files =
            walk_project({m_project.root()}, is_code_or_build_file, k_limits_for_sources, m_project.system);
        for (const std::string& path : *m_all_files)
            m_paths_by_name.emplace(file_name(path), path);
    }
    return *m_all_files;
}

const SourceFile& ProjectSources::open(const std::string& path) {
    const std::string real = m_project.system.real_path(path);
    return m_files.try_emplace(real, real, Contents{m_project.text_of(path)}).first->second;
}

ProjectSources::Includes ProjectSources::find_includes(const SourceFile& file,
                                                       const SearchPath& search_path) {
    Includes includes{.files = {}, .guessed_folders = {}, .has_macro = includes_by_macro(file)};
    Strings folders{folder_of(file.path)};
    append(folders, search_path.value_or(Strings{}));
    for (const std::string& name : names_included_by(file)) {
        const std::string* holder = find_first(folders, [&](const std::string& folder) {
            return m_project.system.is_file(in_folder(folder, name)) &&
                   m_project.holds(in_folder(folder, name));
        });
        if (holder) {
            includes.files.push_back(&open(in_folder(*holder, name)));
        } else if (!search_path) {
            for (const std::string& path : files_named(name)) {
                includes.files.push_back(&open(path));
                add_once(includes.guessed_folders, path.substr(0, path.size() - name.size()));
            }
        }
    }
    return includes;
}

void ProjectSources::read_headers(SourceUnit& unit, const SearchPath& search_path) {
    std::map<const SourceFile*, Includes>& known = m_includes[search_path];
    for (size_t next = 0; next < unit.files.size(); next++) {
        const SourceFile* file = unit.files[next];
        if (!known.contains(file))
            known[file] = find_includes(*file, search_path);
        const Includes& includes = known[file];
        unit.may_read_more |= includes.has_macro;
        for (const SourceFile* header : includes.files)
            add_once(unit.files, header);
        for (const std::string& folder : includes.guessed_folders)
            add_once(unit.header_folders, folder);
    }
}

} // namespace cudacc
