#include "wrap/patch/check/make_question.h"

#include "buildfile/make_output.h"
#include "util/confinement.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/quoting.h"
#include "wrap/callers.h"
#include "wrap/patch/check/terms.h"

#include <set>
#include <utility>

namespace cudacc {
namespace {

// Even with -n, -B would really make the included .d files again, or run configure. A make that believes it
// has restarted leaves them alone.
constexpr const char* k_make_for_dry_runs = "#!/bin/sh\nMAKE_RESTARTS=1 exec {} \"$@\" -j1 {}\n";

// The output of one command may go into the next, and each then takes a run of its own.
constexpr int k_most_runs_for_approval = 20;

// A make above a script hands its overrides down in MAKEFLAGS.
std::string assignments_in(const std::string& flags) {
    if (!flags.starts_with('-') && contains(flags.substr(0, flags.find(' ')), "="))
        return flags;
    return flags.substr(std::min(flags.find("-- "), flags.size()));
}

// -n does not follow a bare `make`, and only the lines that name the folders show where a command runs.
std::string open_to_dry_run(const std::string& text) {
    static const Regex bare_make("(^\t[@ -]*|[;&(] *)g?make( .*|;.*|\\).*|)$");
    if (!contains(text, "make") && !contains(text, "--no-print-dir"))
        return text;
    std::string changed;
    for (size_t start = 0; start < text.size(); start = end_of_line(text, start)) {
        std::string line = text.substr(start, text.find('\n', start) - start);
        if (const std::optional<Strings> found = bare_make.search(line); found && !contains(line, "$(shell"))
            line = line.substr(0, line.size() - (*found)[0].size()) + (*found)[1] + "$(MAKE)" + (*found)[2];
        changed += replace_all(line, "--no-print-directory", "") + "\n";
    }
    return changed;
}

void read_makefiles_of(const MakeDatabase& make, Build& build) {
    for (const std::string& file : make.makefiles) {
        if (!file.ends_with(".d"))
            build.read_with_includes(in_folder(make.folder, file), Syntax::make, {make.folder});
        // An included file with a recipe is not in a clean checkout. The first one is, even if makedepend
        // rewrites it.
        if (file != make.makefiles[0] && make.targets_with_recipe.contains(file))
            build.project.mark_as_generated(in_folder(make.folder, file));
    }
}

Strings all_targets_of(const MakeDatabase& make) {
    Strings targets;
    if (make.makes_program_of_each_cuda_source)
        targets = mapped(expand_wildcard(make.folder + "/*.cu"), stem_of);
    append(targets, make.targets);
    return targets;
}

bool builds_nothing(const std::string& target) {
    return matches("@(.*|*clean*|*clobber*|*install*|dist*|help|*[Mm]akefile*|*.mk|*.d|*%*|*=*)", target);
}

} // namespace

MakeQuestion::MakeQuestion(Build& build) : m_build(build) {
    std::set<std::pair<std::string, Strings>> seen;
    for (const RecordedCall* call : build.calls) {
        // A make that another make started is followed from there.
        for (const Caller& make : call->callers) {
            if (make.kind != Caller::make || make.environment.empty() ||
                !seen.emplace(make.folder, make.arguments).second)
                continue;
            const auto [arguments, goals] = arguments_and_goals_of(make);
            m_runs.push_back(
                {{.command = arguments, .environment = environment_of(make), .folder = make.folder}, goals});
            m_runs.back().process.own_name = make.program;
        }
    }
}

BuildGraph MakeQuestion::ask(FileTexts texts) {
    if (!can_confine())
        require_harmless_files(m_build);
    if (!m_copy)
        m_copy.emplace(m_build.project, folders_of_runs(), ProjectCopy::Products::kept);
    for (const BuildFile& file : m_build.files)
        if (texts.contains(file.path))
            texts[file.path] = open_to_dry_run(texts[file.path]);
        else if (m_build.project.holds(file.path) && open_to_dry_run(file.text) != file.text)
            texts[file.path] = open_to_dry_run(file.text);
    if (!m_knows_all_targets) {
        m_knows_all_targets = true;
        const size_t known = m_build.files.size();
        m_copy->reset(texts);
        m_can_trace = dry_run(*m_copy, m_runs.at(0), {"--trace", "--version"}).status.ok();
        for (const Run& run : std::vector(m_runs))
            add_other_targets(run);
        if (m_build.files.size() > known)
            return ask({});
    }
    m_copy->reset(texts);
    BuildGraph graph;
    for (const Run& run : m_runs)
        add_commands(graph, *m_copy, run);
    graph.others.merge(m_copy->written_files());
    add_commands_of_clean_tree(graph, texts);
    return graph;
}

// A Makefile that looks at its own products may take another branch before they exist. The edit must serve
// both.
void MakeQuestion::add_commands_of_clean_tree(BuildGraph& graph, const FileTexts& texts) {
    static const Regex looks_at_files("wildcard|realpath|shell|!=|[-s]include");
    const auto may_see_products = [](const BuildFile& file) {
        return looks_at_files.search(file.code).has_value();
    };
    if (std::ranges::none_of(m_build.files, may_see_products))
        return;
    if (!m_clean_copy)
        m_clean_copy.emplace(m_build.project, folders_of_runs(), ProjectCopy::Products::left_out);
    try {
        m_clean_copy->reset(texts);
        for (const Run& run : m_runs)
            if (!run.is_for_other_targets)
                add_commands(graph, *m_clean_copy, run);
    } catch (const Unanswered&) {
        // It may take an earlier step of the build, such as configure, to get that far.
        return;
    }
}

Captured MakeQuestion::dry_run(const ProjectCopy& copy, const Run& run, const Strings& options) {
    Process process = run.process;
    const std::string folder = m_copy->scratch().file("bin");
    make_private_folder(folder);
    if (!m_shell && !can_confine())
        m_shell.emplace(m_build, folder);
    Strings shell;
    if (m_shell)
        shell = {"SHELL=" + m_shell->path()};
    write_script(folder + "/make",
                 fmt::format(k_make_for_dry_runs, shell_word(process.own_name), shell_command(shell)));

    std::erase_if(process.command, [&](const std::string& word) {
        return contains(word, "=") && is_in(word.substr(0, word.find('=')), m_build.withheld);
    });
    process.command.insert(process.command.begin(),
                           {std::exchange(process.own_name, "make"), "-nBikw", "-j1"});
    append(process.command, options);
    append(process.command, run.goals);
    append(process.command, shell);
    process.environment["PATH"] = folder + ":" + process.environment["PATH"].value_or("/usr/bin:/bin");
    process.environment["MAKE_RESTARTS"] = "1";
    process.environment["MAKEFLAGS"] = assignments_in(process.environment["MAKEFLAGS"].value_or(""));
    for (int runs = 0; runs < k_most_runs_for_approval; runs++) {
        Captured answer = copy.run(process);
        if (!m_shell || !m_shell->approve_noted())
            return answer;
    }
    throw Unanswered("make runs other commands each time, and this machine cannot confine it");
}

Captured MakeQuestion::traced_run(const ProjectCopy& copy, const Run& run) {
    if (m_can_trace)
        return dry_run(copy, run, {"--trace"});
    return dry_run(copy, run, {});
}

void MakeQuestion::add_commands(BuildGraph& graph, const ProjectCopy& copy, const Run& run) {
    const Captured answer = traced_run(copy, run);
    for (const PrintedCommand& command : read_make_dry_run(answer.out, run.process.folder).commands) {
        // What comes before the first recipe is from $(info).
        if (m_can_trace && command.target.empty())
            continue;
        const BuildStep context{.folder = command.folder,
                                .target = command.target,
                                .recipe = command.recipe,
                                .is_for_other_target = run.is_for_other_targets && m_can_trace};
        graph.add_line(command.text, context, copy);
    }
    for (const std::string& line : split(answer.err, "\n"))
        if (contains(line, "*** "))
            graph.others["where make stops"] += line.substr(line.find("*** "));
}

// Returns the paths of the targets that the run makes.
std::set<std::string> MakeQuestion::note_generated_sources(const Run& run) {
    std::set<std::string> made;
    for (const std::string& target :
         read_make_dry_run(traced_run(*m_copy, run).out, run.process.folder).targets) {
        const std::string path = normal_path(run.process.folder, target);
        if (kind_of_input(path) != InputKind::linker_input || matches("*.@(h|hpp|cuh)", path))
            m_build.project.mark_as_generated(path);
        made.insert(path);
    }
    return made;
}

void MakeQuestion::add_other_targets(const Run& run) {
    const std::set<std::string> made = note_generated_sources(run);
    for (const MakeDatabase& make : read_make_databases(dry_run(*m_copy, run, {"-p"}).out)) {
        read_makefiles_of(make, m_build);
        const auto is_other_goal = [&](const std::string& target) {
            return !builds_nothing(target) && !made.contains(normal_path(make.folder, target));
        };
        Run other{run.process, filtered(all_targets_of(make), is_other_goal), true};
        if (make.folder != run.process.folder && !make.makefiles.empty()) {
            other.process.folder = make.folder;
            other.process.command = {"-f", make.makefiles[0]};
        }
        const auto is_same = [&](const Run& known) {
            return known.goals == other.goals && known.process.folder == other.process.folder;
        };
        if (!other.goals.empty() && std::ranges::none_of(m_runs, is_same))
            m_runs.push_back(other);
    }
}

Strings MakeQuestion::folders_of_runs() const {
    return mapped(m_runs, [](const Run& run) { return run.process.folder; });
}

} // namespace cudacc
