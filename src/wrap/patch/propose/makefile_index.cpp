#include "wrap/patch/propose/makefile_index.h"

#include "util/files.h"
#include "util/pattern.h"
#include "wrap/patch/propose/statement_edits.h"

namespace cudacc {
namespace {

constexpr std::string_view k_recipe_prefixes = " \t@+->";

// The colon of a rule, or the semicolon after it.
size_t find_outside_variables(std::string_view code, std::string_view signs, size_t at = 0) {
    while (at < code.size() && !is_in(code[at], signs)) {
        if (code[at] == '$')
            at = std::max(after_variable(code, at), at + 1);
        else
            at++;
    }
    return at;
}

} // namespace

void MakefileIndex::add_new_files(const std::list<BuildFile>& files) {
    for (; m_file_count < files.size(); m_file_count++)
        add_file(*std::next(files.begin(), static_cast<long>(m_file_count)));
}

void MakefileIndex::add_file(const BuildFile& file) {
    std::optional<Span> rule;
    WrittenCommands* recipe = nullptr;
    int line = 1;
    int conditionals = 0;
    size_t counted = 0;
    for (const Span statement : file.statements) {
        line +=
            static_cast<int>(std::ranges::count(file.code_of({counted, statement.offset - counted}), '\n'));
        counted = statement.offset;
        const std::string_view code = file.code_of(statement);
        const std::string_view keyword = first_name_in(code);
        const bool is_recipe = code.starts_with('\t');
        if (!is_recipe && matches("@(if?(n)@(eq|def)|else|endif)", keyword)) {
            if (keyword.starts_with("if"))
                conditionals++;
            if (keyword == "endif")
                conditionals--;
            continue;
        }

        // Where commands may start in the statement.
        size_t start = 0;
        const std::string variable = assigned_variable(file, statement);
        const size_t sign = find_outside_variables(code, ":=");
        if (!is_recipe && !variable.empty()) {
            if (conditionals == 0 && !contains(code, "?="))
                m_assignments[variable] = {&file, statement};
            rule.reset();
            // A value with one of these is a canned recipe.
            if (!contains(code, "$@") && !contains(code, "$<"))
                continue;
            start = code.find('=') + 1;
        } else if (!is_recipe && sign < code.size() && code[sign] == ':') {
            rule = statement;
            recipe = &m_recipes[{file.path, line}];
            start = find_outside_variables(code, ";", sign) + 1;
            for (const std::string& word : split_on_space(code.substr(sign, start - sign - 1)))
                m_prerequisites.insert(word);
        } else if (keyword == "define") {
            rule.reset();
        }
        start = code.find_first_not_of(k_recipe_prefixes, start);
        if (start == std::string_view::npos || is_one_of(keyword, "include", "sinclude"))
            continue;

        for (const WrittenCommand& command :
             compiler_commands_in(file, {statement.offset + start, code.size() - start}, rule)) {
            m_commands.push_back(command);
            if (rule)
                recipe->push_back(&m_commands.back());
        }
    }
}

WrittenCommands MakefileIndex::recipe_at(const Place& place) const {
    const std::string file = real_path(place.file);
    const auto next_rule = m_recipes.upper_bound({file, place.line});
    if (place.file.empty() || next_rule == m_recipes.begin())
        return {};
    const auto& [rule, recipe] = *std::prev(next_rule);
    const auto& [rule_file, rule_line] = rule;
    if (rule_file != file || recipe.empty())
        return {};
    const WrittenCommand& last = *recipe.back();
    const size_t start = last.rule.value_or(Span{}).offset;
    const std::string_view up_to_last = last.file->code_of({start, last.words[0].span.offset - start});
    if (rule_line + std::ranges::count(up_to_last, '\n') < place.line)
        return {};
    return recipe;
}

const MakefileIndex::Assignment* MakefileIndex::last_assignment_of(const std::string& variable) const {
    const auto found = m_assignments.find(variable);
    if (found == m_assignments.end())
        return nullptr;
    return &found->second;
}

} // namespace cudacc
