#include "wrap/steps/make_outcome.h"

#include "driver/callers.h"
#include "tables/builds.h"
#include "util/environment.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/system.h"
#include "wrap/callers.h"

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

// Each word that is written out must be in the command. A variable may stand for anything.
bool recipe_may_run(const std::string& recipe, const std::string& command, const std::string& folder) {
    static const Regex unwritten("[^ \t]*\\$[({][^)}]*[)}][^ \t]*|[0-9]?[<>].*|[ \t]#.*");
    const auto fits = [&](const std::string& word) {
        return !matches("+([-+=./A-Za-z_0-9])", word) || contains(word, "=") || contains(command, word);
    };
    const auto may_be_command = [&](const std::string& statement) {
        Strings words = split_on_space(unwritten.without_matches(statement));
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

// With those that it includes. A folder in a variable is mostly this one, or one above it.
std::string text_of_makefile(const std::string& folder, const std::string& name, int depth = 0) {
    constexpr int deepest_include = 4;
    static const Regex include("^ *[-s]?include +(.*)");
    static const Regex folder_in_variable("^\\$.*[)}]/*");
    const std::string own = read_file(in_folder(folder, name)).value_or("");
    std::string text = own;
    for (const std::string& line : split(own, "\r\n")) {
        const std::optional<Strings> found = include.search(line);
        if (!found || depth == deepest_include)
            continue;
        for (const std::string& included : split_on_space((*found)[1])) {
            const std::string rest = folder_in_variable.without_matches(included);
            Strings guesses{rest};
            if (rest != included)
                append(guesses, {"../" + rest, "../../" + rest, "../../../" + rest});
            for (const std::string& guess : guesses)
                text += "\n" + text_of_makefile(folder, guess, depth + 1);
        }
    }
    return text;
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
    const Caller make = as_make(process);
    return std::ranges::any_of(make.files, [&](const std::string& file) {
        return makefile_may_go_on(text_of_makefile(make.folder, file), join(child.arguments), make.folder);
    });
}

bool makefile_may_go_on(const std::string& makefile, const std::string& command, const std::string& folder) {
    static const Regex ignored_recipe("^(\t|[^#=\t]*:[^=;]*;)[@+ \t]*-(.*)");
    static const Regex optional_include("^ *[-s]include +(.*)");
    static const Regex rule("^([^#=:\t]+)::?([^=;][^;]*)?(;(.*))?$");
    const Strings lines = split(replace_all(makefile, "\\\n", " "), "\r\n");
    // make goes on without a file of `-include` that it fails to make.
    Strings optional_files;
    for (const std::string& line : lines)
        if (const std::optional<Strings> found = optional_include.search(line))
            append(optional_files, split_on_space((*found)[1]));

    // One side may name it through a variable. The lists of a compiler's -M change no program.
    const auto is_optional_file = [&](const std::string& target) {
        const auto has_variable = [](const std::string& name) { return contains(name, "$"); };
        return is_in(target, optional_files) || (matches("*.@(mk|mak|make|inc|conf|config)", target) &&
                                                 std::ranges::any_of(optional_files, has_variable));
    };

    bool is_in_optional_rule = false;
    for (const std::string& line : lines) {
        std::string recipe = line.starts_with('\t') ? line : "";
        if (const std::optional<Strings> found = rule.search(line)) {
            is_in_optional_rule = std::ranges::any_of(split_on_space((*found)[1]), is_optional_file);
            recipe = (*found)[4];
        }
        if (const std::optional<Strings> found = ignored_recipe.search(line))
            recipe = (*found)[2];
        else if (!is_in_optional_rule)
            recipe.clear();
        recipe.erase(0, recipe.find_first_not_of("@+ \t"));
        if (line.starts_with(".IGNORE") || recipe_may_run(recipe, command, folder))
            return true;
    }
    return false;
}

} // namespace cudacc
