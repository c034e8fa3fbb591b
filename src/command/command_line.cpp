#include "command/command_line.h"

#include "command/response_file.h"
#include "util/files.h"
#include "util/quoting.h"

#include <map>

namespace cudacc {
namespace {

// nvcc cuts the values of -Xcompiler and -Xlinker at commas and spaces, except inside quotes.
Strings split_nvcc_list(const std::string& value) {
    return split_response_file(replace_all(replace_all(value, ",", " "), "\\ ", ","), Dialect::nvcc);
}

} // namespace

InputKind kind_of_input(std::string_view path) {
    using enum InputKind;
    static const std::map<std::string, InputKind> kinds{
        {".cu", cuda},     {".c", c},         {".i", c},         {".cc", cxx},      {".cp", cxx},
        {".cpp", cxx},     {".cxx", cxx},     {".c++", cxx},     {".ii", cxx},      {".f", fortran},
        {".for", fortran}, {".f77", fortran}, {".f90", fortran}, {".f95", fortran}, {".f03", fortran},
        {".f08", fortran}, {".s", assembly}};
    const std::string extension = extension_of(path);
    if (extension == ".C")
        return cxx;
    const auto found = kinds.find(lower_case(extension));
    return found == kinds.end() ? linker_input : found->second;
}

Strings CommandLine::words() const {
    Strings words;
    for (auto first = arguments.begin(); first != arguments.end();) {
        const auto& origin = first->origin;
        const auto last =
            std::find_if(first, arguments.end(), [&](const Argument& a) { return a.origin != origin; });
        if (origin && origin->argument_count == static_cast<size_t>(last - first))
            append(words, origin->words);
        else
            std::for_each(first, last, [&](const Argument& argument) { append(words, argument.words); });
        first = last;
    }
    return words;
}

Strings CommandLine::expanded_words() const {
    Strings words;
    for (const Argument& argument : arguments)
        append(words, argument.words);
    return words;
}

bool CommandLine::has(Option option) const {
    return is_in(option, arguments, &Argument::option);
}

bool CommandLine::has_flag(const Strings& spellings) const {
    return std::ranges::any_of(arguments,
                               [&](const Argument& argument) { return is_in(argument.words[0], spellings); });
}

Strings CommandLine::values(Option option) const {
    const bool is_list = dialect == Dialect::nvcc &&
                         is_one_of(option, Option::include_folder, Option::library, Option::library_folder);
    Strings found;
    for (const Argument& argument : arguments) {
        if (argument.option != option)
            continue;
        if (is_list)
            append(found, split(argument.value, ","));
        else
            found.push_back(argument.value);
    }
    return found;
}

std::string CommandLine::value(Option option) const {
    const Strings found = values(option);
    return found.empty() ? "" : found.back();
}

void CommandLine::insert(size_t position, const Strings& words) {
    std::vector<Argument> added;
    for (size_t next = 0; next < words.size();)
        added.push_back(read_argument(dialect, words, next));
    arguments.insert(arguments.begin() + static_cast<long>(position), added.begin(), added.end());
}

size_t CommandLine::replace(size_t position, const Strings& words) {
    const size_t following = arguments.size() - position - 1;
    insert(position + 1, words);
    arguments.erase(arguments.begin() + static_cast<long>(position));
    return arguments.size() - following;
}

void CommandLine::remove(Option option) {
    std::erase_if(arguments, [&](const Argument& argument) { return argument.option == option; });
}

Strings CommandLine::sources() const {
    Strings found;
    bool language_given = dialect == Dialect::nvcc && has(Option::language);
    for (const Argument& argument : arguments) {
        if (argument.option == Option::language)
            language_given = argument.value != "none";
        if (argument.option == Option::input &&
            (language_given || kind_of_input(argument.value) != InputKind::linker_input))
            found.push_back(argument.value);
    }
    return found;
}

bool CommandLine::has_cuda_source() const {
    const auto is_cuda = [](const std::string& path) { return kind_of_input(path) == InputKind::cuda; };
    if (has(Option::language))
        return value(Option::language) == "cu";
    return std::ranges::any_of(sources(), is_cuda);
}

bool CommandLine::links() const {
    // Given only headers, a compiler precompiles them.
    const auto is_header = [this](const std::string& input) {
        return value(Option::language).ends_with("-header") ||
               is_one_of(extension_of(input), ".h", ".H", ".hh", ".hp", ".hpp", ".hxx", ".h++", ".tcc");
    };
    if (has(Option::input) && std::ranges::all_of(values(Option::input), is_header))
        return false;
    return !has(Option::compile_only) && !has(Option::preprocess) && !has(Option::device_link) &&
           !has(Option::relocatable);
}

std::string CommandLine::output() const {
    return has(Option::output) ? value(Option::output) : "a.out";
}

Strings CommandLine::linker_words_of(const Argument& argument) const {
    if (argument.option == Option::linker_list)
        return split(argument.value, ",");
    if (argument.option == Option::linker_word && dialect == Dialect::nvcc)
        return split_nvcc_list(argument.value);
    if (argument.option == Option::linker_word)
        return {argument.value};
    return {};
}

Strings CommandLine::linker_words() const {
    Strings words;
    for (const Argument& argument : arguments)
        append(words, linker_words_of(argument));
    return words;
}

Strings CommandLine::host_words() const {
    Strings words;
    for (const std::string& list : values(Option::host_options))
        append(words, split_nvcc_list(list));
    return words;
}

std::string as_typed(const std::vector<Argument>& arguments) {
    return shell_command(CommandLine{Dialect::nvcc, arguments}.expanded_words());
}

} // namespace cudacc
