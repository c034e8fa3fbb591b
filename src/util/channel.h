#pragma once

#include "util/process.h"

#include <array>
#include <poll.h>

namespace cudacc {

// Carries one of a child's streams to its listener. Without a listener, the child inherits ours.
class Channel {
public:
    // Throws Error.
    Channel(int stream, const Listener& listener);
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;
    ~Channel();

    void attach_in_child() const;
    void leave_writing_to_child() { close_end(1); }

    pollfd readable() const { return {m_ends[0], POLLIN, 0}; }
    // Hands on what has come, and does not wait for more.
    void drain();

private:
    bool open_terminal();
    void close_end(size_t end);

    int m_stream;
    const Listener& m_listener;
    std::array<int, 2> m_ends{-1, -1};
};

} // namespace cudacc
