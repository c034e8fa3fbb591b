#include "wrap/patch/build.h"

#include "buildfile/shell_words.h"
#include "util/files.h"
#include "util/pattern.h"
#include "wrap/patch/check/terms.h"

#include <unistd.h>

namespace cudacc {
namespace {

// A generator is known by a file in its build folder, and by the folders that its commands name.
struct Generator {
    const char* mark;
    const char* in_command;
    std::unique_ptr<Build> (*read)(Project&, const std::string&);
};

constexpr Generator k_generators[] = {{"CMakeCache.txt", "CMakeFiles/", cmake_build},
                                      {"meson-info", ".p/", meson_build},
                                      {"meson-info", "meson-private", meson_build}};

// Null unless CMake or Meson has written the command. `known` has the builds found so far, by their folders.
Build* generated_build_of(const RecordedCall& call, std::map<std::string, std::unique_ptr<Build>>& known,
                          Project& project) {
    const std::string text = call.folder + "/ " + join(call.arguments);
    for (const Generator& generator : k_generators) {
        if (!contains(text, generator.in_command))
            continue;
        for (std::string folder = call.folder; folder.size() > 1; folder = folder_of(folder)) {
            // CMake's tests of the compiler have caches of their own.
            if (!exists(in_folder(folder, generator.mark)) || contains(folder, "/CMakeFiles/"))
                continue;
            if (!known.contains(folder))
                known[folder] = generator.read(project, folder);
            return known[folder].get();
        }
    }
    return nullptr;
}

// $(TOP)/rules.mk is looked for as rules.mk.
Strings names_of_included_files(const BuildFile& file, Span statement) {
    static const Regex including(
        "^[ \t]*(-?s?include|source|\\.|import|from)[ \t]+(.*)|[(`](shell )? *cat +([^)`]*)");
    const std::optional<Strings> found = including.search(std::string(file.code_of(statement)));
    if (!found)
        return {};
    Strings names;
    for (std::string name : split((*found)[2] + (*found)[4], " \t\r\n\\\"',")) {
        if (const size_t dollar = name.rfind('$'); dollar != std::string::npos)
            name = "./" + name.substr(std::max(after_variable(name, dollar), name.find_last_of(")}") + 1));
        if (file.syntax == Syntax::python)
            name = replace_all(name, ".", "/") + ".py";
        names.push_back(name);
    }
    return names;
}

} // namespace

Proposals Build::overriding(const Wish& wish, const BuildStep& step) const {
    if (!is_in(Term::standard, terms_of(wish.new_words(), step), &Term::kind))
        return {};
    return adding({.words = wish.new_words()}, step);
}

const BuildFile* Build::read(const std::string& path, Syntax syntax) {
    const std::string real = real_path(path);
    if (const BuildFile* known = find_first(files, [&](const BuildFile& file) { return file.path == real; }))
        return known;
    const std::optional<Contents> contents = read_build_file(project.system, real);
    if (!contents)
        return nullptr;
    return &files.emplace_back(real, syntax, contents->bytes);
}

void Build::read_with_includes(const std::string& path, Syntax syntax, const Strings& folders) {
    const size_t known = files.size();
    const BuildFile* file = read(path, syntax);
    if (files.size() == known)
        return;
    Strings places = folders;
    append(places, {folder_of(path), folder_of(path) + "/..", project.root()});
    for (const Span statement : file->statements) {
        for (const std::string& name : names_of_included_files(*file, statement)) {
            const std::string* place = find_first(
                places, [&](const std::string& folder) { return is_file(in_folder(folder, name)); });
            if (place && !name.ends_with(".d"))
                read_with_includes(in_folder(*place, name), syntax, folders);
        }
    }
}

std::vector<std::unique_ptr<Build>> builds_behind(const RecordedCalls& calls, Project& project,
                                                  const Strings& command) {
    std::map<std::string, std::unique_ptr<Build>> generated;
    std::vector<const RecordedCall*> made;
    std::vector<std::unique_ptr<Build>> scripts;
    std::map<std::pair<std::string, Strings>, Build*> by_files;
    for (const RecordedCall& call : calls) {
        if (Build* build = generated_build_of(call, generated, project))
            build->calls.push_back(&call);
        else if (is_in(Caller::make, call.callers, &Caller::kind))
            made.push_back(&call);
        for (const Caller& caller : call.callers) {
            if (caller.kind == Caller::make)
                continue;
            Build*& script = by_files[{caller.folder, caller.files}];
            if (!script) {
                const auto read = caller.kind == Caller::python ? setuptools_build : script_build;
                script = scripts.emplace_back(read(project, caller)).get();
            }
            if (script->calls.empty() || script->calls.back() != &call)
                script->calls.push_back(&call);
        }
    }
    std::vector<std::unique_ptr<Build>> builds;
    for (auto& [folder, build] : generated)
        builds.push_back(std::move(build));
    if (!made.empty())
        builds.push_back(make_build(project, made));
    std::ranges::move(scripts, std::back_inserter(builds));
    for (const std::unique_ptr<Build>& build : builds)
        build->given += " " + join(command);
    return builds;
}

} // namespace cudacc
