// A flag goes into a keyword of the call that defines the target.
#include "util/confinement.h"
#include "util/files.h"
#include "util/pattern.h"
#include "wrap/patch/check/harmless_files.h"
#include "wrap/patch/check/ninja_question.h"
#include "wrap/patch/propose/keywords.h"

#include <nlohmann/json.hpp>

namespace cudacc {
namespace {

// The keyword for the flags of each kind of source.
const std::map<InputKind, std::string> k_meson_keywords{{InputKind::cuda, "cuda_args"},
                                                        {InputKind::cxx, "cpp_args"},
                                                        {InputKind::c, "c_args"},
                                                        {InputKind::fortran, "fortran_args"}};

std::string keyword_of(const BuildStep& step) {
    const Strings sources = step.command.sources();
    if (sources.empty() || !k_meson_keywords.contains(kind_of_input(sources[0])))
        return "link_args";
    return k_meson_keywords.at(kind_of_input(sources[0]));
}

class MesonBuild : public Build {
public:
    MesonBuild(Project& owner, std::string folder) : Build(owner, "Meson"), m_folder(std::move(folder)) {
        const Contents list =
            project.system.read_or_empty(m_folder + "/meson-info/intro-buildsystem_files.json");
        for (const nlohmann::json& path : nlohmann::json::parse(list.bytes, nullptr, false))
            if (path.is_string() && file_name(path.get<std::string>()) == "meson.build")
                read(path, Syntax::meson);
        for (const BuildFile& file : files)
            m_scripts.emplace_back(file.path, Contents{file.text});
    }

    BuildGraph ask(const FileTexts& texts) override {
        if (!can_confine())
            require_harmless_files(*this);
        if (files.empty())
            throw Unanswered("Meson does not say which files it has read");
        const std::string top =
            std::ranges::min(files, {}, [](const BuildFile& file) { return file.path.size(); }).path;
        if (!m_copy)
            m_copy.emplace(project, Strings{folder_of(top), m_folder}, ProjectCopy::Products::kept);
        m_copy->reset(texts);
        // Only a fresh start reads the default options of project(), and it tests the compilers again.
        const BuildFile& first = *read(top, Syntax::meson);
        const bool changes_defaults =
            texts.contains(top) &&
            !texts.at(top).starts_with(first.text.substr(0, end_of(first.statements.at(0))));
        const char* option = changes_defaults ? "--wipe" : "--reconfigure";
        const Captured run = m_copy->run(
            {.command = {"meson", "setup", option, m_folder, folder_of(top)}, .folder = folder_of(top)});
        if (!run.status.ok())
            throw Unanswered("Meson fails on a copy of the project");
        BuildGraph graph;
        graph.others = m_copy->written_files();
        std::erase_if(graph.others, [](const auto& file) { return file.second.empty(); });
        add_commands_of_ninja(graph, *m_copy, "ninja", m_folder);
        return graph;
    }

    Proposals adding(const Addition& addition, const BuildStep& step) const override {
        if (is_one_of(addition.kind, Addition::launcher, Addition::step) || addition.goes_first)
            throw Unplaced("meson.build has no setting for it");
        // The objects of the target X lie in X.p/.
        const std::string made =
            file_name(step.command.output().substr(0, step.command.output().rfind(".p/")));
        Proposals named;
        Proposals computed;
        for (const PythonFile& file : m_scripts) {
            for (const size_t opening :
                 file.calls_of("@(executable|?(shared_|static_)library|@(shared|extension)_module)")) {
                const bool is_literal = file.tokens[opening + 1].kind == PythonFile::Token::string &&
                                        file.text_at(opening + 2) == ",";
                if (is_literal && !matches(fmt::format("?(lib){}?(.*)", file.unquoted(opening + 1)), made))
                    continue;
                const Strings items =
                    mapped(addition.words, [&](const std::string& word) { return spelled(word, file); });
                Proposals& proposals = is_literal ? named : computed;
                proposals.push_back(
                    {{extending_list(file, opening, keyword_of(step), Syntax::meson, items)}});
            }
        }
        append(named, computed);
        return named;
    }

private:
    std::string spelled(const std::string& word, const PythonFile& file) const {
        const std::optional<PathArgument> argument = PathArgument::in(word);
        if (!argument || !project.holds(argument->path))
            return string_literal(word);
        std::string path = "meson.current_source_dir() / " +
                           string_literal(relative_path(argument->path, folder_of(file.path)));
        if (argument->option.empty())
            return path;
        return string_literal(argument->option) + " + " + path;
    }

    std::string m_folder;
    std::list<PythonFile> m_scripts;
    std::optional<ProjectCopy> m_copy;
};

} // namespace

std::unique_ptr<Build> meson_build(Project& project, const std::string& build_folder) {
    return std::make_unique<MesonBuild>(project, build_folder);
}

} // namespace cudacc
