// Passes a compiler's stderr on as it comes, up to the first error. From there it is held, since
// a repair may make it moot. What was shown in one attempt is not shown again in the next.
#pragma once

#include "util/text.h"

#include <functional>
#include <set>

namespace cudacc {

enum class Hold { nothing, errors, everything };

class Relay {
public:
    using Sink = std::function<void(std::string_view)>;
    Relay(Hold hold, Sink sink) : m_hold(hold), m_sink(std::move(sink)) { begin_attempt(); }

    // Forgets what is held.
    void begin_attempt();
    void take(std::string_view text);
    // Shows what is held.
    void release();

    // All of this attempt's output, up to a limit.
    const std::string& text() const { return m_text; }

private:
    void take_line(const std::string& line);
    void show_held();

    Hold m_hold;
    Sink m_sink;
    bool m_holding = false;
    bool m_skipping = false;
    std::string m_text;
    std::string m_partial_line;
    Words m_held;
    std::multiset<std::string> m_shown_before;
    std::multiset<std::string> m_shown;
};

} // namespace cudacc
