// From words to arguments. A response file is read where it stands, and its arguments remember it.
#include "command/command_line.h"
#include "command/response_file.h"
#include "util/error.h"
#include "util/files.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

constexpr size_t k_deepest_nesting = 16;
constexpr size_t k_most_response_files = 2000;

// gcc's -Werror stands alone; nvcc's takes one of these.
bool is_nvcc_warning_kind(std::string_view word) {
    const Strings kinds{"all-warnings",           "cross-execution-space-call", "reorder",
                        "default-stream-launch",  "missing-launch-bounds",      "ext-lambda-captures-this",
                        "deprecated-declarations"};
    return is_in(word.substr(0, word.find(',')), kinds);
}

bool looks_like_input_or_option(const std::string& word) {
    return (word.starts_with('-') && word != "-") || kind_of_input(word) != InputKind::linker_input ||
           is_one_of(extension_of(word), ".o", ".a", ".so");
}

class Parser {
public:
    explicit Parser(Dialect dialect) : m_dialect(dialect) {}

    std::vector<Argument> parse(const Strings& words) {
        std::vector<Argument> arguments;
        for (size_t next = 0; next < words.size();) {
            Argument argument = read_argument(m_dialect, words, next);
            const Strings files = response_files_in(argument);
            if (files.empty())
                arguments.push_back(std::move(argument));
            else
                append(arguments, expand(argument, files));
        }
        return arguments;
    }

private:
    // What is no readable file is left for the tool to complain of.
    static Strings response_files_in(const Argument& argument) {
        Strings files;
        if (argument.option == Option::response_file)
            files = split(argument.value, ",");
        else if (argument.option == Option::input && argument.value.starts_with('@'))
            files = {argument.value.substr(1)};
        if (!std::ranges::all_of(files, is_file))
            return {};
        return files;
    }

    std::vector<Argument> expand(const Argument& naming, const Strings& files) {
        const Dialect syntax = naming.option == Option::response_file ? Dialect::nvcc : Dialect::gcc;
        m_tool_can_read =
            (m_tool_can_read || m_open.empty()) && (syntax == m_dialect || m_dialect != Dialect::nvcc);
        std::vector<Argument> arguments;
        for (const std::string& file : files) {
            const Strings words = read(file, syntax);
            m_open.push_back(file);
            append(arguments, parse(words));
            m_open.pop_back();
        }
        const auto origin = std::make_shared<ResponseFile>(ResponseFile{naming.words, arguments.size()});
        for (Argument& argument : arguments)
            argument.origin = m_tool_can_read ? origin : nullptr;
        return arguments;
    }

    Strings read(const std::string& file, Dialect syntax) {
        if (is_among(file, m_open))
            throw Error(fmt::format("response file {} includes itself", file));
        m_files_read++;
        if (m_open.size() == k_deepest_nesting || m_files_read > k_most_response_files)
            throw Error(fmt::format("response file {}: too many response files, or nested too deeply", file));
        const std::optional<std::string> text = read_file(file);
        if (!text)
            throw Error(system_failure("read", file));
        m_tool_can_read = m_tool_can_read && !text->starts_with(k_byte_order_mark);
        try {
            return split_response_file(*text, syntax);
        } catch (const Error& error) {
            throw Error(fmt::format("response file {}: {}", file, error.what()));
        }
    }

    Dialect m_dialect;
    Strings m_open;
    size_t m_files_read = 0;
    // If the tool would misread the file, it gets the words instead of the name.
    bool m_tool_can_read = true;
};

} // namespace

Argument read_argument(Dialect dialect, const Strings& words, size_t& next) {
    const std::string& word = words[next++];
    if (!word.starts_with('-') || word == "-")
        return {Option::input, Owner::both, word, {word}};
    const OptionMatch match = match_option(dialect, word);
    if (!match.row)
        return {Option::unknown, Owner::both, "", {word}};
    Argument argument{match.row->option, match.row->owner, std::string(match.value), {word}};
    const bool takes_next = match.takes_next_word && next < words.size();
    const std::string& value = takes_next ? words[next] : argument.value;
    if (word.starts_with("-Werror") && !is_nvcc_warning_kind(value))
        return {Option::other, Owner::gcc, "", {word}};
    // nvcc's -time takes a file to write. gcc's takes nothing.
    if (word == "-time" && (!takes_next || looks_like_input_or_option(words[next])))
        return {Option::other, Owner::gcc, "", {word}};
    // gcc's -O stands alone; nvcc's may have its level in the next word.
    if (word == "-O" && dialect == Dialect::nvcc && next < words.size() && matches("+([0-9])", words[next]))
        return {Option::other, Owner::nvcc, "", {word, words[next++]}};
    // To gcc, the = of -L=dir stands for the sysroot.
    if (dialect == Dialect::nvcc && match.row->shape == Shape::either && argument.value.starts_with('='))
        argument.value.erase(0, 1);
    argument.lacks_value = match.takes_next_word && !takes_next;
    if (takes_next) {
        argument.value = words[next++];
        argument.words.push_back(argument.value);
    }
    if (argument.option == Option::standard && !argument.value.starts_with("c++"))
        argument.owner = Owner::gcc;
    return argument;
}

CommandLine CommandLine::parse(Dialect dialect, const Strings& words) {
    return {dialect, Parser(dialect).parse(words)};
}

} // namespace cudacc
