#include "util/secrets.h"

#include "util/files.h"
#include "util/pattern.h"

#include <cctype>
#include <unistd.h>

namespace cudacc {
namespace {

constexpr std::string_view k_hidden = "***";

bool is_letter_or_digit(char c) {
    return std::isalnum(static_cast<unsigned char>(c));
}

bool suggests_secret(std::string_view written) {
    if (written.starts_with("-D"))
        written.remove_prefix(2);
    const std::string name = lower_case(written);
    static const Regex anywhere("token|secret|passw|passphrase|credential|cookie|bearer|webhook");
    // These would also match in PASSES, AUTHOR and KEY_TYPE.
    static const Regex as_word(
        "(^|[-_])(pass|pw|pwd|psk|pem|auth|authorization|oauth|creds?|pat|jwt|dsn)[0-9]*($|[-_])");
    static const Regex at_end("(key|key_id|pass|pwd)[-_0-9]*$|(api|access|private|license)[-_]?key");
    return anywhere.search(name) || as_word.search(name) || at_end.search(name);
}

// -DMAX_TOKENS=2048 and -DUSE_AUTH=ON are settings, and a fixed command needs them.
bool is_setting(std::string_view value) {
    static const Regex setting("^([0-9]{0,5}|on|off|true|false|yes|no)$");
    return setting.search(lower_case(value)).has_value();
}

// The name that ends at this equals sign.
std::string_view name_before(std::string_view text, size_t equals) {
    size_t start = equals;
    while (start > 0 &&
           (is_letter_or_digit(text[start - 1]) || is_one_of(text[start - 1], '_', '-', ':', '+')))
        start--;
    // As in make's NAME:=x and NAME+=x, and CMake's NAME:STRING=x.
    const std::string_view name = text.substr(start, equals - start);
    return name.substr(0, name.find_first_of(":+"));
}

// Settings of the toolchain and the loader, whose values are programs, options, paths and versions.
bool is_toolchain_name(std::string_view name) {
    static const Regex known("^(-D)?(_|CMAKE_|CUDA|NVCC|LD_|GLIBC_|PYBIND11_|PYTHON|TORCH_)|"
                             "^(CC|CXX|FC|LD|AR|PATH|[A-Z_]*(FLAGS|LIBS))$");
    return known.search(std::string(name)).has_value();
}

// A number, or a name as programmers write it. Digits among letters look like a password, except in the
// names of types, of CUDA's API and of the compiler's own macros.
bool is_plain_token(const std::string& token) {
    static const Regex number("^(0x[0-9a-f]{1,8}|[0-9]{0,10}(\\.[0-9]*)*(e[0-9]{0,3})?)[ulf]{0,3}$");
    static const Regex api_name("^(cu[a-z]*[A-Z]|CU[A-Z]*_|nv[a-z]*[A-Z]|npp|NPP|__)");
    static const Regex plain_part(
        "^([a-z]+|[0-9]{1,4}[a-z]?|"
        "(u?(char|short|int|long)|b?float|double|half|dim|lib|[fb][pf]|[a-z])[0-9]{1,3})$");
    if (number.search(lower_case(token)) || api_name.search(token))
        return true;
    return std::ranges::all_of(split(lower_case(token), "_."),
                               [](const std::string& part) { return plain_part.search(part).has_value(); });
}

bool is_local_path(const std::string& value) {
    static const Regex path("^(/[-_a-zA-Z0-9]+)(/[-+_./a-zA-Z0-9]*)?$");
    const std::optional<Strings> parts = path.search(value);
    return parts && is_folder((*parts)[1]);
}

// Code such as 256, unsigned int and (1<<N), a version, or a path. Any other string may be a secret.
bool is_plainly_harmless(std::string_view rest_of_word) {
    // The word may go on with more options, a closing quote, or the punctuation of a sentence.
    std::string value(rest_of_word.substr(0, std::min(rest_of_word.find(" -"), rest_of_word.find(",-"))));
    value.resize(value.find_last_not_of("'\"\\:;,") + 1);
    if (value.starts_with('-') || value.starts_with("__attribute__"))
        return true;
    static const Regex version("^[0-9]{1,4}(\\.[0-9]{1,4})*$");
    const std::string unquoted = value.substr(std::min(value.find_first_not_of("'\"\\"), value.size()));
    if (version.search(unquoted) || is_local_path(unquoted))
        return true;
    // A token that holds any other character is not plain.
    return std::ranges::all_of(split(replace_all(value, "::", " "), " ()<>[]+-*/,;=|&~"), is_plain_token);
}

// -DNAME=, or a variable in capitals. In lower case it may be an option's value, as arch=compute_80 is.
bool is_macro_or_variable(std::string_view name) {
    static const Regex form("^(-D[A-Za-z_][A-Za-z_0-9]*|[A-Z][A-Z_0-9]+)$");
    return form.search(std::string(name)).has_value();
}

// After a lone -D, any name is a macro's.
enum class Position { anywhere, after_define };

Position position_after(std::string_view word) {
    if (is_one_of(word, "-D", "--define-macro"))
        return Position::after_define;
    return Position::anywhere;
}

bool names_secret(std::string_view word, size_t equals) {
    return suggests_secret(name_before(word, equals)) && !is_setting(word.substr(equals + 1));
}

// Where the first value to hide starts in a word. It may hold anything, so it ends only with the word.
std::optional<size_t> start_of_secret(std::string_view word, Position position) {
    for (size_t at = word.find('='); at != std::string_view::npos; at = word.find('=', at + 1)) {
        if (names_secret(word, at))
            return at + 1;
        const std::string_view name = name_before(word, at);
        const bool is_users_value =
            (position == Position::after_define || is_macro_or_variable(name)) && !is_toolchain_name(name);
        if (is_users_value && !is_plainly_harmless(word.substr(at + 1)))
            return at + 1;
    }
    return std::nullopt;
}

// As x is in --password x.
bool is_value_of_secret_option(std::string_view word, std::string_view previous) {
    return !word.starts_with('-') && previous.starts_with("--") && !contains(previous, "=") &&
           suggests_secret(previous);
}

// The build may pass such a value on under another name.
Strings known_secrets() {
    Strings assignments = split(read_file("/proc/self/cmdline").value_or(""), std::string(1, '\0'));
    for (char** entry = environ; *entry; entry++)
        assignments.emplace_back(*entry);
    // A shorter value would match all over the line, and so would PWD's.
    constexpr size_t shortest_secret = 6;
    Strings secrets;
    for (const std::string& assignment : assignments) {
        const size_t equals = assignment.find('=');
        if (equals == std::string::npos || !names_secret(assignment, equals))
            continue;
        // The shell of a recipe takes the quotes away.
        static const Regex quotes("^[\"']+|[\"']+$");
        const std::string value = quotes.without_matches(assignment.substr(equals + 1));
        if (value.size() >= shortest_secret && !exists(value))
            secrets.push_back(value);
    }
    return secrets;
}

// Group 2 of each is the secret, and groups 1 and 3 stay.
std::string without_matching_secrets(std::string text) {
    static const Regex forms[] = {
        Regex("(://)([^/ ]+)(@)"),
        Regex("(://[^ ?]*\\?)([^ '\"]+)()"),
        Regex("(Bearer +)([-_.=+/A-Za-z0-9]+)()"),
        Regex("(^|[^A-Za-z0-9_/-])"
              "((gh[pousr]_|github_pat_|glpat-|hf_|sk-|xox[a-z]-|AKIA|eyJ)[-_.A-Za-z0-9]{16,})"),
    };
    for (const Regex& form : forms) {
        std::string done;
        while (const std::optional<Strings> groups = form.search(text)) {
            const size_t start = text.find((*groups)[0]) + (*groups)[1].size();
            done += text.substr(0, start);
            done += k_hidden;
            text.erase(0, start + (*groups)[2].size());
        }
        text.insert(0, done);
    }
    return text;
}

std::string without_known_secrets(std::string text, const Strings& secrets) {
    for (const std::string& secret : secrets) {
        text = replace_all(text, secret, k_hidden);
        text = replace_all(text, replace_all(secret, "'", "'\\''"), k_hidden);
    }
    return without_matching_secrets(text);
}

// Follows sh's quotes through a line. The apostrophe of "CMake's" opens none.
struct QuoteState {
    char open = 0;
    bool is_escaped = false;
    char previous = ' ';

    bool ends_word(char c) const { return c == ' ' && !open && !is_escaped; }

    void take(char c) {
        if (is_escaped)
            is_escaped = false;
        else if (c == '\\' && open != '\'')
            is_escaped = true;
        else if (open && c == open)
            open = 0;
        else if (!open && (c == '"' || (c == '\'' && !is_letter_or_digit(previous))))
            open = c;
        previous = c;
    }
};

std::string quoted_word_without_secret(const std::string& word, Position position) {
    const std::optional<size_t> start = start_of_secret(word, position);
    if (!start)
        return word;
    QuoteState quotes;
    std::string kept = word.substr(0, *start);
    for (const char c : kept)
        quotes.take(c);
    kept += k_hidden;
    if (quotes.open)
        kept += quotes.open;
    return kept;
}

} // namespace

std::string without_secrets(const std::string& text) {
    Strings words(1);
    QuoteState quotes;
    for (const char c : text) {
        if (quotes.ends_word(c))
            words.emplace_back();
        else
            words.back() += c;
        quotes.take(c);
    }
    Strings kept;
    std::string_view previous;
    for (const std::string& word : words) {
        if (is_value_of_secret_option(word, previous))
            kept.emplace_back(k_hidden);
        else
            kept.push_back(quoted_word_without_secret(word, position_after(previous)));
        previous = word;
    }
    return without_known_secrets(join(kept), known_secrets());
}

Strings words_without_secrets(Strings words) {
    const Strings secrets = known_secrets();
    std::string previous;
    for (std::string& word : words) {
        const bool is_value_of_option = is_value_of_secret_option(word, previous);
        const std::optional<size_t> start = start_of_secret(word, position_after(previous));
        previous = word;
        if (is_value_of_option)
            word = k_hidden;
        else if (start)
            word.replace(*start, std::string::npos, k_hidden);
        word = without_known_secrets(word, secrets);
    }
    return words;
}

} // namespace cudacc
