#include "wrap/patch/sources/dead_includes.h"

#include "source/declarations.h"
#include "wrap/patch/sources/edit_trials.h"
#include "wrap/patch/sources/project_sources.h"
#include "wrap/patch/sources/shipped_files.h"
#include "wrap/patch/sources/source_edits.h"

#include <set>

namespace cudacc {
namespace {

// A source that got the folder of compatibility headers.
struct FolderUser {
    Finding* repair;
    SourceUnit unit;
};

// The folder, and the compatibility headers in it that the project includes.
struct CompatHeaders {
    std::string folder;
    Strings names = {};

    bool are_named_by(const Directive& directive) const {
        if (directive.name != "include" || directive.arguments.empty())
            return false;
        const std::string_view written = directive.arguments[0].text;
        return written.size() > 2 && is_in(written.substr(1, written.size() - 2), names);
    }
};

// The compatibility headers include the runtime's header, which a source may have come to count on.
enum class RuntimeHeader { where_absent, always };

bool supplies_folder(const Finding& finding) {
    return finding.is_repair() && finding.plan.fixes.size() == 1 && finding.plan.has<AddHeaderFolder>() &&
           finding.plan.only_source;
}

// None if a compile failed, since nothing can be proven for it.
std::vector<FolderUser> users_of_folder(Topic topic, RecordedCalls& calls, ProjectSources& sources) {
    std::vector<FolderUser> users;
    for (RecordedCall& call : calls) {
        for (Finding& finding : call.findings) {
            if (finding.topic != topic || !supplies_folder(finding))
                continue;
            if (!call.succeeded)
                return {};
            users.push_back({&finding, sources.unit_of(call, finding.plan.only_source.value_or(""))});
        }
    }
    return users;
}

CompatHeaders compat_headers_for(const std::vector<FolderUser>& users, ProjectSources& sources,
                                 System& system) {
    CompatHeaders compat{users[0].repair->plan.all<AddHeaderFolder>()[0].path};
    for (const FolderUser& user : users)
        for (const SourceFile* file : user.unit.files)
            for (const std::string& name : names_included_by(*file))
                if (system.is_file(in_folder(compat.folder, name)) && sources.files_named(name).empty())
                    add_once(compat.names, name);
    return compat;
}

// The macros and functions of the compatibility headers.
std::set<std::string> names_offered_by(const CompatHeaders& compat, System& system) {
    const Strings paths =
        mapped(compat.names, [&](const std::string& name) { return in_folder(compat.folder, name); });
    std::set<std::string> names;
    for (const SourceFile& file : with_included_files(paths, system)) {
        FileScope scope;
        for (size_t i = 0; i < file.tokens.size(); i++) {
            const Token& token = file.tokens[i];
            if (!token.in_directive)
                scope.advance(file.tokens, i);
            const bool is_function = !token.in_directive && scope.is_current() && file.text_at(i + 1) == "(";
            const bool is_macro = token.in_directive && file.text_at(i - 1) == "define";
            if (token.is_identifier() && !token.text.starts_with("__") && (is_function || is_macro))
                names.emplace(token.text);
        }
    }
    return names;
}

// The compiler sees neither the branches that were not taken, nor the sources that were not built.
bool may_use_any_of(const SourceUnit& unit, std::set<std::string> offered) {
    for (const SourceFile* file : unit.files)
        for (const Directive& directive : file->directives())
            if (directive.name == "define" && !directive.arguments.empty())
                offered.erase(std::string(directive.arguments[0].text));
    for (const SourceFile* file : unit.files)
        for (const Token& token : file->tokens)
            if (token.is_identifier() && offered.contains(std::string(token.text)))
                return true;
    return false;
}

bool includes_compat_header(const SourceFile& file, const CompatHeaders& compat) {
    return std::ranges::any_of(file.directives(),
                               [&](const Directive& directive) { return compat.are_named_by(directive); });
}

// The users, and the unbuilt sources that would lose an #include with them.
SourceUnits units_reached(const std::vector<FolderUser>& users, const CompatHeaders& compat,
                          const SourceUnits& unbuilt) {
    SourceUnits units = mapped(users, &FolderUser::unit);
    std::set<const SourceFile*> edited;
    for (const SourceUnit& unit : units)
        for (const SourceFile* file : unit.files)
            if (includes_compat_header(*file, compat))
                edited.insert(file);
    const auto is_edited = [&](const SourceFile* file) { return edited.contains(file); };
    for (const SourceUnit& unit : unbuilt)
        if (std::ranges::any_of(unit.files, is_edited))
            units.push_back(unit);
    return units;
}

ReplaceSpan deleting_directive(const SourceFile& file, const Directive& directive) {
    const std::string_view text = file.contents.bytes;
    const Token& hash = file.tokens[directive.position];
    size_t start = std::max(start_of_line(text, hash.offset), start_of_text(text));
    // A comment may end on that line.
    if (!trim(text.substr(start, hash.offset - start)).empty())
        start = hash.offset;
    const Span span{start, after_directive(file, directive) - start};
    return {{file.path, hash.line, span}, std::string(text.substr(span.offset, span.length)), ""};
}

bool follows_directly(const Directive& first, const Directive& second) {
    return first.position + 2 + first.arguments.size() == second.position;
}

// Also marks each #if and #endif between which only marked directives stand.
void mark_emptied_conditionals(const std::vector<Directive>& directives, std::vector<bool>& is_deleted) {
    for (size_t opening = directives.size(); opening-- > 0;) {
        if (!directives[opening].name.starts_with("if"))
            continue;
        for (size_t next = opening + 1;
             next < directives.size() && follows_directly(directives[next - 1], directives[next]); next++) {
            if (is_deleted[next])
                continue;
            if (next > opening + 1 && directives[next].name == "endif")
                is_deleted[opening] = is_deleted[next] = true;
            break;
        }
    }
}

std::vector<ReplaceSpan> without_compat_headers(const SourceFile& file, const CompatHeaders& compat,
                                                RuntimeHeader runtime) {
    const std::vector<Directive> directives = file.directives();
    std::vector<ReplaceSpan> edits;
    std::vector<bool> is_deleted(directives.size());
    // nvcc includes it ahead of every CUDA source.
    bool has_runtime = is_one_of(extension_of(file.path), ".cu", ".cuh");
    for (size_t i = 0; i < directives.size(); i++) {
        if (directives[i].name != "include" || directives[i].arguments.empty())
            continue;
        const Token& header = directives[i].arguments[0];
        has_runtime |= contains(header.text, "cuda_runtime.h");
        if (!compat.are_named_by(directives[i]))
            continue;
        is_deleted[i] = has_runtime && runtime == RuntimeHeader::where_absent;
        if (!is_deleted[i])
            edits.push_back({file.place_of(header), std::string(header.text), "<cuda_runtime.h>"});
        has_runtime = true;
    }
    mark_emptied_conditionals(directives, is_deleted);
    for (size_t i = 0; i < directives.size(); i++)
        if (is_deleted[i])
            edits.push_back(deleting_directive(file, directives[i]));
    return edits;
}

// The user's repair as edits, if they leave its code as it was.
std::optional<Finding> as_proven_edits(const FolderUser& user, const CompatHeaders& compat,
                                       RuntimeHeader runtime, const Project& project) {
    Finding edited = *user.repair;
    edited.plan.fixes.clear();
    Strings names;
    for (const SourceFile* file : user.unit.files) {
        if (!includes_compat_header(*file, compat))
            continue;
        if (!project.holds(file->path) || project.is_generated(file->path))
            return std::nullopt;
        for (const ReplaceSpan& edit : without_compat_headers(*file, compat, runtime))
            edited.plan.add(edit);
        for (const std::string& name : names_included_by(*file))
            if (is_in(name, compat.names))
                add_once(names, name);
    }
    edited.headline = fmt::format("removed the needless #include of {}", some_of(names));

    const RecordedCall& call = *user.unit.call;
    RecordedCall with_edits = call;
    with_edits.findings[static_cast<size_t>(user.repair - call.findings.data())] = edited;
    System& system = project.system;
    if (effect_of_edit(repaired_compilation(call, user.unit.source, system),
                       repaired_compilation(with_edits, user.unit.source, system),
                       system) != EditEffect::none)
        return std::nullopt;
    return edited;
}

// For all of the users, or for none.
bool edit_users(const std::vector<FolderUser>& users, const CompatHeaders& compat, RuntimeHeader runtime,
                const Project& project) {
    Findings proven;
    for (const FolderUser& user : users) {
        const std::optional<Finding> edited = as_proven_edits(user, compat, runtime, project);
        if (!edited)
            return false;
        proven.push_back(*edited);
    }
    for (size_t i = 0; i < users.size(); i++)
        *users[i].repair = proven[i];
    return true;
}

} // namespace

void drop_dead_includes(RecordedCalls& calls, const Project& project) {
    ProjectSources sources(project);
    for (const Topic topic : {Topic::removed_header, Topic::old_sdk}) {
        const std::vector<FolderUser> users = users_of_folder(topic, calls, sources);
        if (users.empty())
            continue;
        const CompatHeaders compat = compat_headers_for(users, sources, project.system);
        const std::set<std::string> offered = names_offered_by(compat, project.system);
        const SourceUnits reached = units_reached(users, compat, sources.unbuilt(sources.built(calls)));
        if (std::ranges::any_of(reached,
                                [&](const SourceUnit& unit) { return may_use_any_of(unit, offered); }))
            continue;
        const auto is_host_source = [](const FolderUser& user) { return !user.unit.source.ends_with(".cu"); };
        if (!edit_users(users, compat, RuntimeHeader::where_absent, project) &&
            std::ranges::any_of(users, is_host_source))
            edit_users(users, compat, RuntimeHeader::always, project);
    }
}

} // namespace cudacc
