#include "wrap/patch/check/build_graph.h"

#include "buildfile/shell_words.h"
#include "preload/contract.h"
#include "toolchain/programs.h"
#include "util/files.h"
#include "wrap/patch/check/project_copy.h"
#include "wrap/patch/check/terms.h"

namespace cudacc {
namespace {

// A make below is asked too, so its own command says nothing more.
bool has_no_effect(const ShellCommand& command) {
    const Strings words = command.texts();
    const bool is_cmakes_message =
        words.size() > 2 && words[1] == "-E" && is_one_of(words[2], "cmake_echo_color", "cmake_depends");
    return is_cmakes_message || is_one_of(file_name(words[0]), "make", "gmake") ||
           (command.outputs.empty() && is_one_of(words[0], "echo", "printf", ":"));
}

// Another run may put the same files into another temporary folder.
std::string file_names_of(const CommandLine& command) {
    if (command.sources().empty())
        return file_name(command.output());
    return join(mapped(command.sources(), file_name));
}

// For two commands with the same sources and other outputs. The rules of a build tool keep their folders.
bool may_be_same_step(const BuildStep& listed, const BuildStep& ran) {
    return listed.subject() == ran.subject() && (listed.target.empty() || listed.folder == ran.folder);
}

// The parser would look for those files in our own folder. Most commands have none, and are spared a parse.
Strings with_response_files_read(Strings words, Dialect dialect, const std::string& folder,
                                 const ProjectCopy& copy) {
    bool has_one = false;
    for (size_t i = 0; i < words.size(); i++) {
        has_one |= words[i].starts_with('@') || words[i].starts_with("--options-file") ||
                   words[i].starts_with("-optf");
        if (words[i].starts_with('@'))
            words[i] = "@" + copy.in_copy(in_folder(folder, words[i].substr(1)));
        else if (i > 0 && is_one_of(words[i - 1], "--options-file", "-optf"))
            words[i] = copy.in_copy(in_folder(folder, words[i]));
    }
    if (!has_one)
        return words;
    return mapped(CommandLine::parse(dialect, words).expanded_words(),
                  [&](const std::string& word) { return copy.in_project(word); });
}

} // namespace

BuildStep BuildStep::of(const RecordedCall& call) {
    return {call.folder, {}, call.program, call.command()};
}

std::string BuildStep::identity() const {
    if (command.has(Option::output))
        return normal_path(folder, command.output());
    return fmt::format("{} {} {}", folder, file_names_of(command), command.has(Option::preprocess));
}

std::string BuildStep::subject() const {
    if (command.has(Option::output) || command.sources().empty())
        return file_name(command.output());
    return file_name(command.sources()[0]);
}

void BuildGraph::add_line(std::string_view line, BuildStep context, const ProjectCopy& copy) {
    for (const ShellCommand& command : shell_commands(line)) {
        Strings words = command.texts();
        if (words.size() == 2 && words[0] == "cd") {
            context.folder = real_path(in_folder(context.folder, words[1]));
        } else if (words.size() == 3 && is_one_of(file_name(words[0]), "sh", "bash") && words[1] == "-c") {
            add_line(words[2], context, copy);
        } else if (words.size() > 3 && words[2] == "cmake_link_script") {
            add_line(copy.text_of(in_folder(context.folder, words[3])), context, copy);
        } else if (!has_no_effect(command)) {
            add_command(words, context, copy);
            for (const std::string& output : command.outputs)
                add_command({">", output}, context, copy);
        }
    }
}

void BuildGraph::add_command(const Strings& words, BuildStep context, const ProjectCopy& copy) {
    const auto compiler = std::ranges::find_if(words, [](const std::string& word) {
        return !word.starts_with('-') && !contains(word, "=") && is_compiler_name(word.c_str());
    });
    if (compiler == words.end() || is_one_of(words[0], "echo", "printf", ">")) {
        std::string name = fmt::format("the command {}", file_name(words[0]));
        if (!context.target.empty())
            name += " for " + context.target;
        others[name] += join(words) + "\n";
        return;
    }
    const Dialect dialect = is_nvcc(*compiler) ? Dialect::nvcc : Dialect::gcc;
    const Strings arguments =
        with_response_files_read({compiler + 1, words.end()}, dialect, context.folder, copy);
    context.launcher = {words.begin(), compiler};
    context.program = *compiler;
    context.command = {dialect, {}};
    context.command.add(arguments);

    std::vector<size_t>& known = variants[context.identity()];
    const auto is_same = [&](size_t i) {
        return steps[i].command.words() == arguments && steps[i].launcher == context.launcher;
    };
    if (std::ranges::any_of(known, is_same))
        return;
    known.push_back(steps.size());
    m_by_file_names.emplace(file_names_of(context.command), steps.size());
    if (contains(join(arguments), "$") || contains(join(arguments), "*"))
        m_with_shell_variables.push_back(steps.size());
    steps.push_back(std::move(context));
}

const BuildStep* BuildGraph::step_of(const RecordedCall& call) const {
    const BuildStep ran = BuildStep::of(call);
    std::vector<size_t> likely;
    if (const auto same = variants.find(ran.identity()); same != variants.end()) {
        likely = same->second;
    } else {
        for (auto [entry, end] = m_by_file_names.equal_range(file_names_of(ran.command)); entry != end;
             ++entry)
            if (may_be_same_step(steps[entry->second], ran))
                likely.push_back(entry->second);
        for (const size_t i : m_with_shell_variables)
            if (steps[i].folder == ran.folder && steps[i].command.links() == ran.command.links())
                likely.push_back(i);
    }
    // An `if` of the shell shows the commands of both its branches.
    const Terms terms = terms_of(ran);
    std::multimap<size_t, const BuildStep*> by_difference;
    for (const size_t i : likely) {
        // xargs puts the inputs after all that an edit could add.
        if (steps[i].is_for_other_target || is_in("xargs", steps[i].launcher, file_name))
            continue;
        const Terms own = terms_of(steps[i]);
        if (steps[i].command.dialect == ran.command.dialect && could_become(own, terms))
            by_difference.emplace(without(own, terms).size() + without(terms, own).size(), &steps[i]);
    }
    return by_difference.empty() ? nullptr : by_difference.begin()->second;
}

} // namespace cudacc
