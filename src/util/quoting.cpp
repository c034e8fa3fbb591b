#include "util/quoting.h"

#include <cctype>

namespace cudacc {

std::string shell_word(std::string_view word) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) || is_in(static_cast<char>(c), std::string_view("%+,-./:=@_"));
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain))
        return std::string(word);
    std::string quoted = "'";
    for (const char c : word) {
        // A control character would steer the terminal. The shell drops a newline that printf writes.
        if (std::iscntrl(static_cast<unsigned char>(c)) && !is_one_of(c, '\n', '\t'))
            quoted += fmt::format(R"sh('"$(printf '\{:03o}')"')sh", static_cast<int>(c));
        else if (c == '\'')
            quoted += R"('\'')";
        else
            quoted += c;
    }
    return quoted + "'";
}

std::string shell_command(const Strings& words) {
    Strings quoted = mapped(words, shell_word);
    // Unquoted, a program named a=b would be an assignment.
    if (!words.empty() && quoted[0] == words[0] && contains(words[0], "=") && !words[0].starts_with('-'))
        quoted[0] = fmt::format("'{}'", words[0]);
    return join(quoted);
}

std::string with_backslashes(std::string_view text, std::string_view before) {
    std::string escaped;
    for (const char c : text) {
        if (is_in(c, before))
            escaped += '\\';
        escaped += c;
    }
    return escaped;
}

std::string printable(std::string_view text) {
    std::string safe;
    unsigned char previous = 0;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        const bool is_utf8_control = previous == 0xc2 && byte >= 0x80 && byte < 0xa0;
        if (is_utf8_control)
            safe.replace(safe.size() - 1, 1, "\\xc2");
        if (byte < 0x20 || byte == 0x7f || is_utf8_control)
            safe += fmt::format("\\x{:02x}", byte);
        else
            safe += c;
        previous = byte;
    }
    return safe;
}

std::string without_escape_codes(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        size_t last = 0;
        if (text.starts_with("\033[")) {
            last = text.find_first_not_of("0123456789;", 2);
        } else if (text.starts_with("\033]")) {
            last = text.find_first_of("\a\\");
        } else {
            const std::string_view up_to_next_code = text.substr(0, text.find('\033', 1));
            plain += up_to_next_code;
            last = up_to_next_code.size() - 1;
        }
        if (last == std::string_view::npos)
            break;
        text.remove_prefix(last + 1);
    }
    return plain;
}

} // namespace cudacc
