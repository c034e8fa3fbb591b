#include "driver/relay.h"

#include "util/pattern.h"
#include "util/quoting.h"

#include <utility>

namespace cudacc {
namespace {

constexpr size_t k_most_kept = 16 << 20;

// Also two warnings that only announce what a repair is about to mend.
bool starts_errors(const std::string& line) {
    static const Words marks{"*error: *",
                             "*error #*",
                             "*error   : *",
                             "*fatal   : *",
                             "*: No such file or directory*",
                             "*ld: *",
                             "*ld.*: *",
                             "*undefined reference*",
                             "*warning #20280-D*",
                             "*SM Arch*not found*"};
    return !line.starts_with(' ') && matches_any(marks, line);
}

// Whether to show such a line depends on the message that follows it.
bool leads_in(const std::string& line) {
    static const Words marks{"In file included from *", "                 from *", "*: In *",      "*: At *",
                             "*:   required *",         "    inlined from *",      "In function *"};
    return matches_any(marks, line);
}

} // namespace

void Relay::begin_attempt() {
    m_holding = m_hold == Hold::everything;
    m_text.clear();
    m_partial_line.clear();
    m_held.clear();
    m_shown_before = m_shown;
}

void Relay::take(std::string_view text) {
    if (m_text.size() < k_most_kept)
        m_text += text;
    if (m_hold == Hold::nothing)
        return m_sink(text);
    for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        take_line(cat(std::exchange(m_partial_line, ""), text.substr(0, end + 1)));
        text.remove_prefix(end + 1);
    }
    m_partial_line += text;
}

void Relay::take_line(const std::string& line) {
    const std::string plain = without_escape_codes(line);
    m_held.push_back(line);
    m_holding |= starts_errors(plain);
    if (!m_holding && !leads_in(plain))
        show_held();
}

// A source line or a caret, which is indented or blank, goes the way of the message above it.
void Relay::show_held() {
    std::string text;
    Words lead_in;
    for (const std::string& line : std::exchange(m_held, {})) {
        const std::string plain = without_escape_codes(line);
        if (leads_in(plain)) {
            lead_in.push_back(line);
            continue;
        }
        if (!plain.starts_with(' ') && !trim(plain).empty()) {
            const auto earlier = m_shown_before.find(line);
            m_skipping = earlier != m_shown_before.end();
            if (m_skipping)
                m_shown_before.erase(earlier);
            else
                m_shown.insert(line);
        }
        if (!m_skipping)
            text += join(lead_in, "") + line;
        lead_in.clear();
    }
    text += join(lead_in, "");
    if (!text.empty())
        m_sink(text);
}

void Relay::release() {
    if (!m_partial_line.empty())
        m_held.push_back(std::exchange(m_partial_line, ""));
    show_held();
}

} // namespace cudacc
