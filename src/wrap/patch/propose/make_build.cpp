// A library goes into the variable from which the link takes its libraries, and a flag into the command.
// Where that reaches too far, it goes into a variable for the one target.
#include "util/files.h"
#include "util/pattern.h"
#include "util/quoting.h"
#include "wrap/patch/check/make_question.h"
#include "wrap/patch/propose/makefile_index.h"
#include "wrap/patch/propose/statement_edits.h"

#include <set>

namespace cudacc {
namespace {

constexpr size_t k_most_commands_tried = 3;
// By the name alone: LDLIBS takes a library, and NVCCFLAGS an option, but LIB_OBJS takes neither.
bool variable_suits(const std::string& name, const Addition& addition) {
    if (matches("*@(obj|src|source|dir|path)*", lower_case(name)) || addition.goes_first)
        return false;
    if (addition.kind == Addition::link_input)
        return matches("*@(lib|ld|link|lflags)*", lower_case(name));
    return addition.kind == Addition::option && matches("*@(flags|opts|options|inc)*", lower_case(name));
}

// For a command that has no variable to extend.
const char* new_variable_for(const Addition& addition) {
    if (addition.kind == Addition::launcher)
        return "TARGET_LAUNCHER";
    if (addition.kind == Addition::link_input)
        return "TARGET_LIBS";
    if (addition.goes_first)
        return "TARGET_FIRST_FLAGS";
    return "TARGET_FLAGS";
}

// The last first. Libraries must follow the inputs.
Strings variables_of(const WrittenCommand& command, const Addition& addition) {
    Strings names;
    for (size_t i = command.words.size() - 1; i > command.program; i--) {
        const Word& word = command.words[i];
        const std::string name(first_name_in(word.written));
        const bool is_variable = word.written.starts_with('$') && word.written.size() == name.size() + 3;
        const bool names_output = word.text == "-o" || command.words[i - 1].text == "-o";
        if (is_variable && variable_suits(name, addition))
            names.push_back(name);
        else if (addition.kind == Addition::link_input && !names_output)
            break;
    }
    return names;
}

// Such a rule names its product after one of the inputs.
bool fits_builtin_rule(const CommandLine& command) {
    return is_in(stem_of(command.output()), command.values(Option::input), stem_of);
}

class MakeBuild : public Build {
public:
    MakeBuild(Project& owner, const std::vector<const RecordedCall*>& made) : Build(owner, "make") {
        calls = made;
        std::set<std::pair<std::string, Strings>> seen;
        for (const RecordedCall* call : calls) {
            for (const Caller& make : call->callers) {
                if (make.kind != Caller::make || !seen.emplace(make.folder, make.arguments).second)
                    continue;
                for (const std::string& file : make.files)
                    read_with_includes(in_folder(make.folder, file), Syntax::make, {make.folder});
                if (!make.environment.empty())
                    given += " " + join(make.arguments);
            }
        }
    }

    BuildGraph ask(const FileTexts& texts) override {
        if (!m_question)
            m_question.emplace(*this);
        return m_question->ask(texts);
    }

    Proposals adding(const Addition& addition, const BuildStep& step) const override {
        // make names more files once it has been asked.
        m_index.add_new_files(files);
        if (!step.target.empty() && step.recipe.file.empty())
            return for_builtin_rule(addition, step);
        WrittenCommands commands = commands_like(step, m_index.recipe_at(step.recipe));
        // A canned recipe, or a rule from $(eval), stands elsewhere.
        if (commands.empty() || commands[0]->words.size() == 1)
            append(commands, commands_like(step, m_index.commands()));
        commands.resize(std::min(commands.size(), k_most_commands_tried));
        Proposals proposals;
        for (const WrittenCommand* command : commands)
            append(proposals, for_command(*command, addition, step));
        if (proposals.empty() && fits_builtin_rule(step.command))
            return for_builtin_rule(addition, step);
        return proposals;
    }

private:
    // Above the rule and its comment. Without a rule, at the end of the file.
    static Edit lines_for_rule(const BuildFile& file, std::optional<Span> rule, const std::string& text) {
        size_t offset = rule ? rule->offset : file.text.size();
        while (rule && offset > start_of_text(file.text) &&
               file.text[start_of_line(file.text, offset - 1)] == '#')
            offset = start_of_line(file.text, offset - 1);
        Edit edit = inserting_lines(file.path, file.text, offset, text);
        edit.joint = " ";
        return edit;
    }

    std::string value_of(const Addition& addition, const BuildFile& file, const BuildStep& step) const {
        return with_backslashes(text_of_addition(addition, file, step, project), "#");
    }

    Proposals extending(const std::string& variable, const Addition& addition, const BuildStep& step,
                        const BuildFile& file, std::optional<Span> rule) const {
        // make would look for a library among the prerequisites.
        if (m_index.is_prerequisite("$(" + variable + ")"))
            return {};
        Proposals proposals;
        if (const MakefileIndex::Assignment* assignment = m_index.last_assignment_of(variable)) {
            const auto& [its_file, statement] = *assignment;
            if (is_read_by_scripts(*its_file, statement, *this))
                return {};
            proposals.push_back(
                {{{its_file->path, {end_of(statement)}, " " + value_of(addition, file, step)}}});
        }
        Edit line = lines_for_rule(file, rule, value_of(addition, file, step));
        line.opening += variable + " += ";
        line.closing = "\n";
        proposals.push_back({{line}});
        return proposals;
    }

    // `private` keeps the value from the target's prerequisites.
    Edit for_target(const std::string& variable, const Addition& addition, const BuildStep& step,
                    const BuildFile& file, std::optional<Span> rule) const {
        std::string target = step.target.empty() ? step.subject() : step.target;
        if (target.starts_with('/') && project.holds(target))
            target = "$(CURDIR)/" + relative_path(target, step.folder);
        Edit edit = lines_for_rule(file, rule, target);
        edit.closing = fmt::format(": private {} += {}\n", variable, value_of(addition, file, step));
        return edit;
    }

    Proposals for_command(const WrittenCommand& command, const Addition& addition,
                          const BuildStep& step) const {
        const Strings variables = variables_of(command, addition);
        Proposals proposals;
        if (addition.kind == Addition::link_input && !variables.empty())
            proposals = extending(variables[0], addition, step, *command.file, command.rule);
        proposals.push_back({adding_to_command(command, addition, step, project)});
        if (addition.kind == Addition::step)
            return proposals;
        for (const std::string& variable : variables)
            proposals.push_back({{for_target(variable, addition, step, *command.file, command.rule)}});
        const std::string use = fmt::format("$({})", new_variable_for(addition));
        proposals.push_back(
            {{for_target(new_variable_for(addition), addition, step, *command.file, command.rule)}});
        if (!is_in(use, command.words, &Word::written))
            proposals.back().edits.push_back(adding_text(command, addition, use));
        return proposals;
    }

    Proposals for_builtin_rule(const Addition& addition, const BuildStep& step) const {
        const BuildFile* makefile =
            find_first(files, [&](const BuildFile& file) { return folder_of(file.path) == step.folder; });
        if (!makefile || !is_one_of(addition.kind, Addition::link_input, Addition::option))
            return {};
        std::string variable = "CPPFLAGS";
        if (addition.kind == Addition::link_input)
            variable = "LDLIBS";
        else if (!addition.header_folder && matches("*.c", join(step.command.sources())))
            variable = "CFLAGS";
        else if (!addition.header_folder)
            variable = "CXXFLAGS";
        Proposals proposals = extending(variable, addition, step, *makefile, {});
        proposals.push_back({{for_target(variable, addition, step, *makefile, {})}});
        return proposals;
    }

    std::optional<MakeQuestion> m_question;
    mutable MakefileIndex m_index;
};

} // namespace

std::unique_ptr<Build> make_build(Project& project, const std::vector<const RecordedCall*>& calls) {
    return std::make_unique<MakeBuild>(project, calls);
}

} // namespace cudacc
