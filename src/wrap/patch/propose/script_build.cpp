// In a script, a flag goes into the command.
#include "util/files.h"
#include "wrap/callers.h"
#include "wrap/patch/check/replay.h"
#include "wrap/patch/propose/written_commands.h"

namespace cudacc {
namespace {

class ScriptBuild : public Build {
public:
    ScriptBuild(Project& owner, const Caller& caller) : Build(owner, "a replay"), m_caller(caller) {
        given = join(caller.arguments);
        read_with_includes(caller.files.at(0), Syntax::shell, {caller.folder});
        for (const BuildFile& file : files)
            for (const Span statement : file.statements)
                m_commands.splice(m_commands.end(), compiler_commands_in(file, statement));
    }

    bool needs_replay() const override { return true; }

    BuildGraph ask(const FileTexts& texts) override {
        Process process{.command = m_caller.arguments,
                        .environment = environment_of(m_caller),
                        .folder = m_caller.folder};
        // Where the script started, before any cd of its own.
        for (const std::string& entry : m_caller.environment)
            if (entry.starts_with("PWD="))
                process.folder = entry.substr(entry.find('=') + 1);
        for (std::string& word : process.command)
            if (file_name(word) == file_name(m_caller.files[0]))
                word = m_caller.files[0];
        if (!m_copy)
            m_copy.emplace(project, Strings{m_caller.folder, process.folder},
                           ProjectCopy::Products::left_out);
        m_copy->reset(texts);
        return replay(*m_copy, process);
    }

    bool accepts_syntax(const FileTexts& texts) const override {
        const Scratch scratch;
        return std::ranges::all_of(texts, [&](const auto& file) {
            write_file(scratch.file("script"), file.second);
            return capture({m_caller.arguments[0], "-n", scratch.file("script")}).status.code != 2;
        });
    }

    Proposals adding(const Addition& addition, const BuildStep& step) const override {
        Proposals proposals;
        for (const WrittenCommand* command : commands_like(step, m_commands))
            proposals.push_back({adding_to_command(*command, addition, step, project)});
        return proposals;
    }

private:
    Caller m_caller;
    std::list<WrittenCommand> m_commands;
    std::optional<ProjectCopy> m_copy;
};

} // namespace

std::unique_ptr<Build> script_build(Project& project, const Caller& caller) {
    return std::make_unique<ScriptBuild>(project, caller);
}

} // namespace cudacc
