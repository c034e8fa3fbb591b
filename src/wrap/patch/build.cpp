#include "wrap/patch/build.h"

#include "buildfile/shell_words.h"
#include "preload/contract.h"
#include "settings/installation.h"
#include "util/confinement.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/preloading.h"
#include "wrap/patch/check/terms.h"

#include <sys/stat.h>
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

// wrap's library starts this for each compiler, with an option, the program and its argv. A query gets the
// real answer. Any other command is noted, and makes an empty output.
constexpr std::string_view k_stand_in = R"sh(#!/bin/sh
option=$1 program=$2
shift 3
case "$option $* " in
*-cmake\ * | *\ --version\ * | *\ -V\ * | *\ -v\  | *\ -dump[fmv]* | *\ -print-* | *\ -E\ * | *\ --list-gpu-*)
    CUDACC_CHAIN=replay exec "$program" "$@" ;;
esac
printf '%s\0' "$(pwd -P)" "$program" "$@" '
' >> "$0.calls"
for word; do
    case $previous in -o | --output-file) : > "$word" && chmod +x "$word" ;; esac
    previous=$word
done
true
)sh";

Build* generated_build_of(const RecordedCall& call, std::map<std::string, std::unique_ptr<Build>>& known,
                          Project& project) {
    const std::string text = call.folder + "/ " + join(call.arguments);
    for (const Generator& generator : k_generators) {
        for (std::string folder = call.folder; folder.size() > 1 && contains(text, generator.in_command);
             folder = folder_of(folder)) {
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
        names.push_back(file.syntax == Syntax::python ? replace_all(name, ".", "/") + ".py" : name);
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

EnvironmentChanges environment_of(const Caller& caller) {
    EnvironmentChanges changes;
    for (char** entry = environ; *entry; entry++)
        changes[split(*entry, "=").at(0)] = std::nullopt;
    for (const std::string& entry : caller.environment)
        if (const size_t sign = entry.find('=');
            sign != std::string::npos && !entry.starts_with("CUDACC_WRAP"))
            changes[entry.substr(0, sign)] = entry.substr(sign + 1);
    changes.erase("LD_PRELOAD");
    changes.erase("PWD");
    return changes;
}

BuildGraph replay(ProjectCopy& copy, Process process) {
    if (!can_confine())
        throw Unanswered("this machine cannot confine a replay: it has neither Landlock nor user namespaces");
    const std::string stand_in = copy.scratch().file("compiler");
    write_file(stand_in, k_stand_in);
    chmod(stand_in.c_str(), S_IRWXU);
    write_file(stand_in + ".calls", "");
    process.environment["LD_PRELOAD"] = preload_list({installed_file("libcudacc-wrap.so")}, copy.scratch());
    process.environment[k_wrap_variable] = stand_in;
    process.environment["PYTHONDONTWRITEBYTECODE"] = "1";
    const Captured run = copy.run(process);

    BuildGraph graph;
    graph.others = copy.written_files();
    graph.others["how the script ends"] = std::to_string(run.status.code);
    Strings words;
    for (const std::string& word :
         split(copy.in_project(read_file(stand_in + ".calls").value_or("")), std::string(1, '\0'))) {
        if (word != "\n")
            words.push_back(word);
        else if (words.size() > 1)
            graph.add_command({words.begin() + 1, words.end()}, {words[0]}, copy);
        if (word == "\n")
            words.clear();
    }
    return graph;
}

} // namespace cudacc
