#include "wrap/steps/makefile_text.h"

#include "util/confinement.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/scratch.h"
#include "wrap/callers.h"

namespace cudacc {
namespace {

// As the last Makefile, this stops make before it runs a recipe, even one that makes an included file.
constexpr const char* k_naming_makefile = "$(info cudacc-makefiles $(MAKEFILE_LIST))\n$(error done)\n";

// Empty if make gives no answer.
Strings files_that_make_reads(const Caller& make) {
    constexpr unsigned seconds = 20;
    if (!can_confine())
        return {};
    const Scratch scratch;
    write_file(scratch.file("last.mk"), k_naming_makefile);
    const auto [arguments, goals] = arguments_and_goals_of(make);
    Process process{.command = {make.program}, .environment = environment_of(make), .folder = make.folder};
    append(process.command, arguments);
    append(process.command, {"-f", scratch.file("last.mk")});
    append(process.command, goals);
    process.environment["TMPDIR"] = scratch.path();
    const Captured answer = run_confined(process, scratch.path(), seconds).value_or(Captured{});
    const std::optional<Strings> found = Regex("cudacc-makefiles ([^\n]*)").search(answer.out);
    if (!found)
        return {};
    return split_on_space((*found)[1]);
}

// What a compiler's -M writes has no recipes.
bool names_dependency_lists(const std::string& included) {
    return matches("@(*.d|*.d[)},]*|*[dD][eE][pP]*)", included) && !matches("*@(.mk|[mM]ak)*", included);
}

// A folder in a variable is mostly this one, or one above it.
Strings guesses_for_include(const std::string& included) {
    static const Regex folder_in_variable("^\\$.*[)}]/*");
    const std::string rest = folder_in_variable.without_matches(included);
    if (rest == included)
        return {rest};
    return {rest, "../" + rest, "../../" + rest, "../../../" + rest};
}

// The files as far as their text leads.
struct MakefileSearch {
    std::string folder;
    Strings paths = {};
    std::string text = {};
    bool has_guessed = false;
    bool has_lost_file = false;

    // Returns whether the file exists.
    bool read(const std::string& name) {
        static const Regex include("(^ *|\\$[({]eval +)([-s]?)include +([^#]*)");
        const std::string path = real_path(in_folder(folder, name));
        if (is_in(path, paths))
            return true;
        const std::optional<std::string> own = read_file(path);
        if (!own)
            return false;
        paths.push_back(path);
        text += *own + "\n";
        for (const std::string& line : split(replace_all(*own, "\\\n", " "), "\r\n"))
            if (const std::optional<Strings> found = include.search(line))
                follow(std::string(trim((*found)[3])), (*found)[2].empty());
        return true;
    }

    void follow(const std::string& included, bool must_exist) {
        const bool is_computed = matches("*[$*?]*", included);
        bool is_found = true;
        for (const std::string& word : split_on_space(included)) {
            bool exists_somewhere = false;
            for (const std::string& guess : guesses_for_include(word))
                exists_somewhere |= read(guess);
            is_found &= exists_somewhere;
        }
        if (names_dependency_lists(included))
            return;
        has_guessed |= is_computed;
        has_lost_file |= !is_found && (is_computed || must_exist);
    }
};

} // namespace

std::optional<std::string> text_of_makefiles(const Caller& make) {
    MakefileSearch search{make.folder};
    for (const std::string& file : make.files)
        search.read(file);
    if (!search.has_guessed && !search.has_lost_file)
        return search.text;
    const Strings files = files_that_make_reads(make);
    if (files.empty() && search.has_lost_file)
        return std::nullopt;
    for (const std::string& file : files)
        search.read(file);
    return search.text;
}

} // namespace cudacc
