#include "toolchain/compilation.h"

#include "command/redirection.h"
#include "command/splitting.h"
#include "toolchain/programs.h"
#include "util/files.h"

#include <map>

namespace cudacc {

std::vector<Compilation> Compilation::all_of(const Invocation& invocation) {
    const CommandLine& command = invocation.command;
    const Strings sources = command.sources();
    if (sources.empty())
        return {};
    const Strings shared_options = without_side_outputs(compile_options(command)).expanded_words();
    const std::string here = working_folder();
    return mapped(sources, [&](const std::string& path) {
        return Compilation{in_folder(here, invocation.program),
                           invocation.launcher,
                           command.dialect,
                           shared_options,
                           language_of(command, path),
                           path,
                           here,
                           invocation.edits};
    });
}

InputKind Compilation::kind() const {
    using enum InputKind;
    static const std::map<std::string, InputKind> languages{{"cu", cuda}, {"cuda", cuda},   {"c", c},
                                                            {"c++", cxx}, {"f77", fortran}, {"f95", fortran}};
    if (languages.contains(language))
        return languages.at(language);
    // g++ and clang++ compile a .c file as C++.
    const InputKind by_name = kind_of_input(source);
    if (by_name == c && contains(file_name(compiler), "++"))
        return cxx;
    return by_name;
}

bool Compilation::is_in_c_family() const {
    return is_one_of(kind(), InputKind::c, InputKind::cxx, InputKind::cuda);
}

CommandLine Compilation::command() const {
    return CommandLine::parse(dialect, options);
}

std::string Compilation::path_of(const std::string& file) const {
    if (folder == working_folder() || file.starts_with('/'))
        return file;
    return relative_path(in_folder(folder, file), ".");
}

Process Compilation::process(const Strings& more) const {
    Strings words = options;
    // gcc writes its notes even then, into the user's folder.
    if (is_in("-fsyntax-only", more))
        std::erase_if(words, [](const std::string& word) {
            return is_one_of(word, "--coverage", "-coverage", "-ftest-coverage");
        });
    append(words, more);
    if (!language.empty())
        append(words, {"-x", language});
    words.push_back(source);
    Process result = Invocation{.program = shortest_name(compiler), .launcher = launcher}.process(words);
    result.environment.merge(environment_for_extra_steps());
    // A linking gcc exports its own folders there, and another gcc would read its `specs`.
    result.environment["LIBRARY_PATH"] = std::nullopt;
    if (folder != working_folder())
        result.folder = folder;
    if (!edits.empty() && is_in_c_family()) {
        result.command = EditedCommand{source, edits, result.command}.words();
        result.own_name.clear();
    }
    return result;
}

Process Compilation::process_for_object(const std::string& object, Strings more) const {
    append(more, {"-c", "-o", object});
    if (kind() != InputKind::fortran)
        return process(more);
    Compilation redirected = *this;
    redirected.options = with_modules_in(folder_of(object), command()).words();
    return redirected.process(more);
}

} // namespace cudacc
