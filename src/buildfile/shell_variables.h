// What the words of a shell script expand to, as far as its own assignments and the environment show.
#pragma once

#include "util/text.h"

#include <map>

namespace cudacc {

// Stands in a word for a part that only running the script would show.
constexpr const char* k_unknown_text = "\1";
// The value of $?, and of a variable that has saved it.
constexpr const char* k_last_status = "\2";
constexpr const char* k_saved_status = "\3";

class ShellVariables {
public:
    // Without quotes, and cut at spaces where the shell would.
    Strings expand(const Strings& words) const;
    // The text of each $(...) and `...` in these, with its variables filled in.
    Strings substitutions_in(const Strings& words) const;

    void set(const std::string& name, const std::string& value) { m_values[name] = value; }
    // Carries out NAME=VALUE or NAME+=VALUE. False for any other word.
    bool assign(const std::string& word);
    // Sets $1 to $9, $@ and $*.
    void set_arguments(const Strings& arguments);
    // After a branch that may not have run: what it has changed is unknown.
    void merge(const ShellVariables& before);

private:
    std::string value_of(const std::string& expression) const;
    std::string expand_text(std::string_view text, bool is_quoted) const;

    std::map<std::string, std::string> m_values;
};

} // namespace cudacc
