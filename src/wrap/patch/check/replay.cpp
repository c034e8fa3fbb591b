#include "wrap/patch/check/replay.h"

#include "preload/contract.h"
#include "settings/installation.h"
#include "util/confinement.h"
#include "util/files.h"
#include "util/preloading.h"

namespace cudacc {
namespace {

// wrap's library starts this for each compiler, with an option, the program and its argv. A query gets the
// real answer. Any other command is noted, and makes an empty output.
constexpr std::string_view k_noting_compiler = R"sh(#!/bin/sh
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

// Each is a folder and a command. A zero byte ends each word, and a word that is one newline ends the
// command.
std::vector<Strings> noted_commands(const std::string& notes) {
    std::vector<Strings> commands(1);
    for (const std::string& word : split(notes, std::string(1, '\0'))) {
        if (word == "\n")
            commands.emplace_back();
        else
            commands.back().push_back(word);
    }
    commands.pop_back();
    return commands;
}

} // namespace

BuildGraph replay(ProjectCopy& copy, Process process) {
    if (!can_confine())
        throw Unanswered("this machine cannot confine a replay: it has neither Landlock nor user namespaces");
    const std::string compiler = copy.scratch().file("compiler");
    const std::string notes = compiler + ".calls";
    write_script(compiler, k_noting_compiler);
    write_file(notes, "");
    process.environment["LD_PRELOAD"] =
        preload_list({installed_file("libcudacc-wrap.so")}, copy.scratch().path());
    process.environment[k_wrap_variable] = compiler;
    process.environment["PYTHONDONTWRITEBYTECODE"] = "1";
    const Captured run = copy.run(process);

    BuildGraph graph;
    graph.others = copy.written_files();
    graph.others["how the script ends"] = std::to_string(run.status.code);
    for (const Strings& words : noted_commands(copy.in_project(read_file(notes).value_or(""))))
        if (words.size() > 1)
            graph.add_command({words.begin() + 1, words.end()}, {words[0]}, copy);
    return graph;
}

} // namespace cudacc
