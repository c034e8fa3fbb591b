// A step belongs to the target whose objects it names. What is added stands below the command that defined
// that target, or at the end of its file if a later command would undo it.
#include "tables/builds.h"
#include "util/confinement.h"
#include "util/files.h"
#include "util/pattern.h"
#include "wrap/patch/check/cmake_question.h"
#include "wrap/patch/check/harmless_files.h"
#include "wrap/patch/check/terms.h"
#include "wrap/patch/propose/statement_edits.h"

namespace cudacc {
namespace {

const std::map<InputKind, std::string> k_cmake_languages{
    {InputKind::cuda, "CUDA"}, {InputKind::cxx, "CXX"}, {InputKind::c, "C"}, {InputKind::fortran, "Fortran"}};

// The X of CMakeFiles/X.dir/. A program may have only the objects of another target.
std::string cmake_target_of(const BuildStep& step, const CMakeTrace& trace) {
    static const Regex folder("CMakeFiles/([^/]+)\\.dir/");
    Strings paths{step.command.output()};
    append(paths, step.command.values(Option::input));
    std::string made = file_name(paths[0]);
    const auto is_made_of_other_objects = [&](const TracedCommand& command) {
        return matches("add_@(executable|library)", command.name) &&
               matches(fmt::format("?(lib){}?(.so*)", command.text_at(0)), made) &&
               !contains(join(paths), fmt::format("/{}.dir/", command.text_at(0))) &&
               contains(join(command.arguments), "TARGET_OBJECTS:");
    };
    if (step.command.links()) {
        if (const TracedCommand* definition = find_first(trace, is_made_of_other_objects))
            return definition->arguments[0];
    }
    for (const std::string& path : paths)
        if (const std::optional<Strings> found = folder.search(path))
            return (*found)[1];
    return made;
}

// Lines that differ only in that item are then written as one.
Edit as_item_of_list(Edit line, const std::string& item, const char* follower) {
    const size_t start = line.text.rfind(item + follower);
    line.opening += line.text.substr(0, start);
    line.closing = line.text.substr(start + item.size());
    line.text = item;
    line.joint = " ";
    return line;
}

class CMakeBuild : public Build {
public:
    CMakeBuild(Project& owner, const std::string& folder)
        : Build(owner, "CMake"), m_cache(owner.system, folder) {
        for (const std::string& path : m_cache.project_files())
            if (const BuildFile* file = read(path, Syntax::cmake))
                append(m_commands, read_cmake_commands(file->path, file->text));
    }

    BuildGraph ask(const FileTexts& texts) override {
        if (!can_confine())
            require_harmless_files(*this);
        if (!m_question)
            m_question.emplace(*this, m_cache, m_commands);
        return m_question->ask(texts);
    }

    const BuildStep* step_of(const RecordedCall& call, const BuildGraph& graph) const override {
        if (!call.is_test)
            return graph.step_of(call);
        return find_first(graph.steps, [&](const BuildStep& step) {
            return call.dialect == Dialect::nvcc && step.command.output() == k_cmake_compiler_test;
        });
    }

    Proposals adding(const Addition& addition, const BuildStep& step) const override {
        const std::string name = cmake_target_of(step, trace());
        const std::optional<Target> target = find_target(name);
        if (step.command.output() == k_cmake_compiler_test || contains(step.folder, "/CompilerId") ||
            name.starts_with("cmTC_"))
            return for_every_source(addition.words);
        if (!target)
            throw Unplaced(fmt::format("cannot tell which CMake command defines the target {}", name));
        if (addition.kind == Addition::link_input)
            return for_link(*target, addition, step);
        const std::string folder = addition.header_folder.value_or("");
        if (step.command.dialect == Dialect::nvcc && folder.find_first_of("',") != std::string::npos)
            throw Unplaced(
                "CMake would give nvcc a folder with an apostrophe or a comma, which nvcc misreads");
        const std::string text = spelled(addition.words, *target->definition);
        if (contains(join(step.command.words()), "_generated_"))
            return for_findcuda(*target, addition, text);
        const Strings& flags = addition.steps.empty() ? addition.words : addition.steps[0];
        for (const auto& [flag, property] : build_tables().cmake_property_by_flag)
            if (is_in(flag, flags))
                return setting(*target, "set_property(TARGET ", fmt::format(" PROPERTY {} ON)", property));
        if (addition.kind == Addition::launcher)
            return setting(*target, "set_property(TARGET ",
                           fmt::format(" PROPERTY CUDA_COMPILER_LAUNCHER sh {})", text));
        if (addition.kind == Addition::step || step.command.sources().size() != 1)
            return setting(*target, "target_link_options(", fmt::format(" PRIVATE {})", text));
        return for_source(*target, addition, step);
    }

    Proposals overriding(const Wish& wish, const BuildStep& step) const override {
        const std::optional<Target> target = find_target(cmake_target_of(step, trace()));
        const Terms terms = terms_of(wish.new_words(), step);
        if (!target || step.command.sources().empty())
            return {};
        const Term* standard =
            find_first(terms, [](const Term& term) { return term.kind == Term::standard; });
        const auto language = k_cmake_languages.find(kind_of_input(step.command.sources()[0]));
        if (!standard || language == k_cmake_languages.end())
            return {};
        const std::string year = standard->value.substr(standard->value.size() - 2);
        Proposals proposals = setting(*target, "set_property(TARGET ",
                                      fmt::format(" PROPERTY {}_STANDARD {})", language->second, year));
        // The others differ only in where they stand.
        proposals.resize(1);
        append(proposals, Build::overriding(wish, step));
        return proposals;
    }

private:
    struct Target {
        std::string name;
        // The project's command that defined it, if need be by calling a function.
        const CMakeCommand* definition;
        // The last that gave it libraries, in the same block.
        const CMakeCommand* linking = nullptr;
        bool takes_keywords = true;
    };

    const CMakeTrace& trace() const {
        // Unless CMake has been asked, every command is taken to have run as it is written.
        if (m_question && !m_question->trace.empty())
            return m_question->trace;
        for (size_t i = m_as_written.size(); i < m_commands.size(); i++)
            m_as_written.push_back({m_commands[i].file, m_commands[i].line, 0, m_commands[i].name,
                                    mapped(m_commands[i].words, &Word::text)});
        return m_as_written;
    }

    std::optional<Target> find_target(const std::string& name) const {
        const auto [known, is_new] = m_targets.try_emplace(name);
        std::optional<Target>& target = known->second;
        if (!is_new)
            return target;
        const CMakeCommand* outermost = nullptr;
        for (const TracedCommand& ran : trace()) {
            const CMakeCommand* written = command_at(ran);
            if (written && !written->is_in_function)
                outermost = written;
            if (ran.text_at(0) != name || !outermost)
                continue;
            if (!target && matches("?(cuda_)add_@(executable|library)", ran.name))
                target = {name, outermost, outermost, !ran.name.starts_with("cuda_")};
            if (!target || ran.name != "target_link_libraries")
                continue;
            target->takes_keywords = is_one_of(ran.text_at(1), "PRIVATE", "PUBLIC", "INTERFACE");
            if (outermost->file == target->definition->file && outermost->block == target->definition->block)
                target->linking = outermost;
        }
        return target;
    }

    const CMakeCommand* command_at(const TracedCommand& ran) const {
        if (m_by_line.empty())
            for (const CMakeCommand& command : m_commands)
                m_by_line[{project.name_of(command.file), command.line}] = &command;
        const auto found = m_by_line.find({project.name_of(ran.file), ran.line});
        return found == m_by_line.end() ? nullptr : found->second;
    }

    Edit below(const CMakeCommand& command, const std::string& line) const {
        const std::string_view text = project.text_of(command.file);
        return inserting_lines(command.file, text, command.next_line,
                               fmt::format("{}{}\n", indentation_at(text, command.span.offset), line));
    }

    Edit at_end_of_file(const CMakeCommand& command, const std::string& lines) const {
        return inserting_lines(command.file, project.text_of(command.file),
                               project.text_of(command.file).size(), lines + "\n");
    }

    // A command with the target's name between those two parts.
    Proposals setting(const Target& target, const std::string& opening, const std::string& closing,
                      const CMakeCommand* anchor = nullptr) const {
        const CMakeCommand& definition = *target.definition;
        if (!anchor)
            anchor = &definition;
        Proposals proposals;
        if (matches("*add_@(executable|library)", definition.name) && !definition.words.empty())
            proposals.push_back({{below(*anchor, opening + definition.words[0].written + closing)}});
        const std::string line = opening + target.name + closing;
        proposals.push_back({{below(*anchor, line)}});
        // Under other options, the target may not exist.
        if (definition.block)
            proposals.push_back({{at_end_of_file(
                definition, fmt::format("if(TARGET {})\n  {}\nendif()", target.name, line))}});
        else
            proposals.push_back({{at_end_of_file(definition, line)}});
        return proposals;
    }

    std::string spelled(const Strings& words, const CMakeCommand& command) const {
        const BuildFile& file =
            *find_first(files, [&](const BuildFile& one) { return one.path == command.file; });
        return join(mapped(words, [&](const std::string& word) {
            if (contains(word, m_cache.folder() + "/") && m_cache.folder() != m_cache.source_folder())
                throw Unplaced("it names a path in the build folder");
            return word_for_file(word, file, "", project);
        }));
    }

    // CMake tests the compiler when the language is enabled, so the flags must stand above that.
    Proposals for_every_source(const Strings& words) const {
        Proposals proposals;
        for (const CMakeCommand& command : m_commands) {
            if (!is_one_of(command.name, "project", "enable_language") ||
                !is_in("CUDA", command.words, &Word::text))
                continue;
            const std::string_view text = project.text_of(command.file);
            proposals.push_back({{inserting_lines(
                command.file, text, start_of_line(text, command.span.offset),
                fmt::format("{}string(APPEND CMAKE_CUDA_FLAGS \" {}\")\n",
                            indentation_at(text, command.span.offset), spelled(words, command)))}});
        }
        return proposals;
    }

    Proposals for_source(const Target& target, const Addition& addition, const BuildStep& step) const {
        const CMakeCommand& definition = *target.definition;
        const std::string source = normal_path(step.folder, step.command.sources()[0]);
        std::string values = "COMPILE_OPTIONS " + spelled(addition.words, definition);
        // Options would follow the target's own header folders.
        if (addition.goes_first && addition.header_folder)
            values = "INCLUDE_DIRECTORIES " + spelled({*addition.header_folder}, definition);
        Proposals proposals;
        const std::string name = spelled({relative_path(source, folder_of(definition.file))}, definition);
        const std::string line = fmt::format("set_property(SOURCE {} APPEND PROPERTY {})", name, values);
        if (!project.is_generated(source))
            for (const Edit& edit : {below(definition, line), at_end_of_file(definition, line)})
                proposals.push_back({{as_item_of_list(edit, name, " APPEND PROPERTY ")}});
        // The property of a source holds in every target that has it.
        if (const auto language = k_cmake_languages.find(kind_of_input(source));
            language != k_cmake_languages.end())
            append(proposals, setting(target, "target_compile_options(",
                                      fmt::format(" PRIVATE \"$<$<COMPILE_LANGUAGE:{}>:SHELL:{}>\")",
                                                  language->second, spelled(addition.words, definition))));
        return proposals;
    }

    Proposals for_findcuda(const Target& target, const Addition& addition, const std::string& text) const {
        const CMakeCommand& definition = *target.definition;
        if (addition.kind != Addition::option || is_in("-rdc=true", addition.words))
            throw Unplaced("FindCUDA has no setting for it");
        const char* opening = is_in("OPTIONS", definition.words, &Word::text) ? " " : " OPTIONS ";
        return {{{{definition.file, {end_of(definition.span) - 1}, text, opening, " "}}}};
    }

    // How this project would name the library. A package that must be found for that gets its line.
    std::optional<std::string> name_for(const std::string& library, const Target& target,
                                        Edits& edits) const {
        const Strings parts = split(library, ":");
        if (find_target(library))
            return library;
        if (parts.size() != 2)
            return std::nullopt;
        const std::string variable = fmt::format("{}_{}_LIBRARY", parts[0], parts[1]);
        if (!m_cache.value("CUDA_TOOLKIT_ROOT_DIR").empty() && exists(m_cache.value(variable)))
            return "${" + variable + "}";
        const auto& packages = build_tables().cmake_package_by_namespace;
        const std::string package = packages.contains(parts[0]) ? packages.at(parts[0]) : parts[0];
        if (!is_file(fmt::format("{}/Modules/Find{}.cmake", m_cache.value("CMAKE_ROOT"), package)))
            return std::nullopt;
        const auto finds_it = [&](const CMakeCommand& command) {
            return command.name == "find_package" && command.text_at(0) == package &&
                   &command < target.linking && !command.block &&
                   target.linking->file.starts_with(folder_of(command.file) + "/");
        };
        if (std::ranges::none_of(m_commands, finds_it)) {
            edits.push_back(below(*target.definition, fmt::format("find_package({} REQUIRED)", package)));
            edits.back().goes_first = true;
        }
        return library;
    }

    // CMake links what a library needs after that library. So the target of the last archive is a candidate
    // too.
    Proposals for_link(const Target& target, const Addition& addition, const BuildStep& step) const {
        Proposals proposals = linking(target, addition);
        static const Regex archive("^lib(.+)\\.a$");
        const Strings inputs = step.command.values(Option::input);
        for (auto input = inputs.rbegin(); input != inputs.rend(); ++input) {
            const std::optional<Strings> name = archive.search(file_name(*input));
            if (!name)
                continue;
            if (const std::optional<Target> library = find_target((*name)[1])) {
                append(proposals, linking(*library, addition));
                break;
            }
        }
        return proposals;
    }

    // A target takes either only plain calls of target_link_libraries, or only ones with a keyword.
    Proposals linking(const Target& target, const Addition& addition) const {
        const char* scope = target.takes_keywords ? " PRIVATE" : "";
        const auto with_items = [&](const std::string& items) {
            Proposals lines = setting(target, "target_link_libraries(", fmt::format("{} {})", scope, items),
                                      target.linking);
            for (Proposal& line : lines)
                line.edits[0] = as_item_of_list(line.edits[0], items, ")\n");
            return lines;
        };
        Edits packages;
        Strings names;
        for (const std::string& library : addition.cmake_libraries)
            names.push_back(name_for(library, target, packages).value_or(""));
        Proposals proposals;
        // Options around a library, such as --no-as-needed, only work if it stays a flag.
        if (!names.empty() && !is_in("", names) &&
            std::ranges::all_of(addition.words,
                                [](const std::string& word) { return matches("-[lL]*", word); }))
            proposals = with_items(join(names));
        for (Proposal& proposal : proposals)
            proposal.edits.insert(proposal.edits.begin(), packages.begin(), packages.end());
        append(proposals, with_items(spelled(addition.words, *target.linking)));
        return proposals;
    }

    CMakeCache m_cache;
    std::vector<CMakeCommand> m_commands;
    std::optional<CMakeQuestion> m_question;
    mutable CMakeTrace m_as_written;
    mutable std::map<std::pair<std::string, int>, const CMakeCommand*> m_by_line;
    mutable std::map<std::string, std::optional<Target>> m_targets;
};

} // namespace

std::unique_ptr<Build> cmake_build(Project& project, const std::string& build_folder) {
    return std::make_unique<CMakeBuild>(project, build_folder);
}

} // namespace cudacc
