#include "wrap/steps/make_outcome.h"

#include "driver/callers.h"
#include "tables/builds.h"
#include "util/environment.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/system.h"
#include "wrap/callers.h"
#include "wrap/steps/makefile_text.h"

#include <map>

namespace cudacc {
namespace {

// These commands start no compiler, so it does not matter whether make ignores them.
bool may_build(const std::string& command) {
    static const Regex harmless(
        "^[-@+!({ \t]*(/[a-z/]*/)?(\\[\\[?|test|cat|cd|chmod|command -v|cp|del|echo|find|"
        "git|grep|hash|ln|ls|mkdir|mv|printf|rm|rmdir|touch|true|type|which|"
        "\\$[({](RM|MKDIR)[A-Z_]*[)}])([ \t]|$)");
    return !trim(command).empty() && !harmless.search(command);
}

// Then the process that make has started no longer has the words of the recipe.
bool may_become_other_program(const Strings& words, const std::string& folder) {
    static const Regex replaces_itself("(^|[ \t\n;&|])exec +[^0-9<>&]");
    constexpr size_t largest_script = 64 << 10;
    return std::ranges::any_of(words, [&](const std::string& word) {
        if (!word.ends_with(".sh") && (word != words[0] || !word.starts_with("./")))
            return false;
        const Contents script = System::real().read_or_empty(in_folder(folder, word));
        return script.bytes.size() < largest_script && replaces_itself.search(std::string(script.bytes));
    });
}

// The words inside $(filter-out $(OLD) -Werror,$(FLAGS)) are not the command's.
std::string without_inner_references(std::string text) {
    static const Regex nested("(\\$[({][^(){}]*)\\$[({][^(){}]*[)}]");
    while (const std::optional<Strings> found = nested.search(text))
        text = replace_all(text, (*found)[0], (*found)[1]);
    return text;
}

// Each word that is written out must be in the command. A variable may stand for anything.
bool recipe_may_run(const std::string& recipe, const std::string& command, const std::string& folder) {
    static const Regex unwritten("[^ \t]*\\$[({][^)}]*[)}][^ \t]*|[0-9]?[<>].*|[ \t]#.*");
    const auto fits = [&](const std::string& word) {
        return !matches("+([-+=./A-Za-z_0-9])", word) || contains(word, "=") || contains(command, word);
    };
    const auto may_be_command = [&](const std::string& statement) {
        Strings words = split_on_space(unwritten.without_matches(without_inner_references(statement)));
        if (may_become_other_program(words, folder))
            return may_build(statement);
        // A launcher's own words cannot be told from those of its command, but for the last.
        const auto starts_next = [](const std::string& word) {
            return is_in(file_name(word), build_tables().launchers) ||
                   is_one_of(file_name(word), "bash", "exec", "sh");
        };
        if (std::ranges::any_of(words, starts_next))
            words = {words.back()};
        // A shell may have replaced itself with any statement.
        const bool is_compound = matches("*@(for|if|while) *", statement);
        return may_build(statement) && (is_compound || std::ranges::all_of(words, fits));
    };
    return std::ranges::any_of(split(recipe, "&|;"), may_be_command);
}

// Each value that a variable may have. Each line of a `define` is one.
using PossibleValues = std::multimap<std::string, std::string>;

PossibleValues possible_values(const Strings& lines) {
    static const Regex assignment("^[ \t]*([A-Za-z_0-9]+)[ \t]*[:?]?=[ \t]*([^# \t][^#]*)");
    static const Regex definition("^ *define +([-A-Za-z_0-9]+)");
    PossibleValues values;
    std::string being_defined;
    for (const std::string& line : lines) {
        if (trim(line) == "endef")
            being_defined.clear();
        else if (!being_defined.empty())
            values.emplace(being_defined, line);
        else if (const std::optional<Strings> defined = definition.search(line))
            being_defined = (*defined)[1];
        else if (const std::optional<Strings> assigned = assignment.search(line))
            values.emplace((*assigned)[1], (*assigned)[2]);
    }
    return values;
}

// What may follow the dash that has make ignore a failure. make looks for it once the recipe is expanded, as
// in $(QUIET)-gcc or $(call try,gcc).
Strings ignored_commands(const std::string& recipe, const PossibleValues& values, int depth = 0) {
    constexpr int deepest_reference = 3;
    static const Regex dash("^[@+ \t]*-(.*)");
    static const Regex reference("^[@+ \t]*\\$[({](call +)?([-A-Za-z_0-9]+)(,.*)?[)}](.*)");
    if (const std::optional<Strings> found = dash.search(recipe))
        return {(*found)[1]};
    const std::optional<Strings> found = reference.search(recipe);
    Strings commands;
    if (!found || depth == deepest_reference)
        return commands;
    const auto [first, last] = values.equal_range((*found)[2]);
    for (auto value = first; value != last; ++value)
        append(commands, ignored_commands(value->second + (*found)[4], values, depth + 1));
    return commands;
}

struct MakeRuleLine {
    Strings targets;
    Strings prerequisites;
    // What follows a semicolon.
    std::string recipe;
};

std::optional<MakeRuleLine> as_rule_line(const std::string& line) {
    static const Regex rule("^([^#=:\t]+)::?([^=;][^;]*)?(;(.*))?$");
    const std::optional<Strings> found = rule.search(line);
    if (!found)
        return std::nullopt;
    return MakeRuleLine{split_on_space((*found)[1]), split_on_space((*found)[2]), (*found)[4]};
}

// make goes on without a file of `-include` that it fails to make, or whose prerequisite it fails to make.
Strings optional_targets(const Strings& lines) {
    static const Regex optional_include("^ *[-s]include +(.*)");
    Strings targets;
    for (const std::string& line : lines)
        if (const std::optional<Strings> found = optional_include.search(line))
            append(targets, split_on_space((*found)[1]));
    if (targets.empty())
        return targets;

    // One side may name it through a variable.
    const bool has_variable = contains(join(targets), "$");
    std::multimap<std::string, Strings> prerequisites;
    for (const std::string& line : lines) {
        const MakeRuleLine rule = as_rule_line(line).value_or(MakeRuleLine{});
        for (const std::string& target : rule.targets) {
            if (has_variable && matches("*.@(mk|mak|make|inc|conf|config)", target))
                add_once(targets, target);
            // The lists of a compiler's -M change no program, and the build itself needs what they are made
            // from.
            if (!matches("@(*.d|*[dD][eE][pP]*)", target))
                prerequisites.emplace(target, rule.prerequisites);
        }
    }
    for (size_t i = 0; i < targets.size(); i++) {
        const auto [first, last] = prerequisites.equal_range(targets[i]);
        for (auto entry = first; entry != last; ++entry)
            for (const std::string& prerequisite : entry->second)
                add_once(targets, prerequisite);
    }
    return targets;
}

bool ignores_all_errors(const std::string& option) {
    return option == "--ignore-errors" || matches("-*([Bkrsw])i*([Bkrsw])", option);
}

} // namespace

bool make_may_go_on(const Ancestor& process, const Ancestor& child) {
    // make hands its flags down as the first word, without a dash.
    const std::string flags = variable("MAKEFLAGS");
    if (std::ranges::any_of(process.arguments, ignores_all_errors) ||
        ignores_all_errors("-" + flags.substr(0, flags.find(' '))) || make_reads_output(process, child.id))
        return true;
    Caller make = as_make(process);
    add_invocation(make, process);
    const std::optional<std::string> text = text_of_makefiles(make);
    return !text || makefile_may_go_on(*text, join(child.arguments), make.folder);
}

bool makefile_may_go_on(const std::string& makefile, const std::string& command, const std::string& folder) {
    const Strings lines = split(replace_all(makefile, "\\\n", " "), "\r\n");
    const PossibleValues values = possible_values(lines);
    const Strings optional = optional_targets(lines);
    const auto is_optional = [&](const std::string& target) { return is_in(target, optional); };
    const auto may_be_command = [&](std::string recipe) {
        recipe.erase(0, recipe.find_first_not_of("-@+ \t"));
        return recipe_may_run(recipe, command, folder);
    };

    const bool has_one_shell =
        std::ranges::any_of(lines, [](const std::string& line) { return line.starts_with(".ONESHELL"); });

    bool is_in_optional_rule = false;
    for (const std::string& line : lines) {
        std::string recipe = line.starts_with('\t') ? line : "";
        if (const std::optional<MakeRuleLine> rule = as_rule_line(line)) {
            is_in_optional_rule = std::ranges::any_of(rule->targets, is_optional);
            recipe = rule->recipe;
        }
        const Strings ignored = ignored_commands(recipe, values);
        // The recipe is then one command, and a dash holds for the lines after it too.
        if (has_one_shell && !ignored.empty())
            is_in_optional_rule = true;
        if (line.starts_with(".IGNORE") || (is_in_optional_rule && may_be_command(recipe)) ||
            std::ranges::any_of(ignored, may_be_command))
            return true;
    }
    return false;
}

} // namespace cudacc
