#include "util/channel.h"

#include "util/error.h"
#include "util/files.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#include <utility>

namespace cudacc {

Channel::Channel(int stream, const Listener& listener) : m_stream(stream), m_listener(listener) {
    if (!listener)
        return;
    const bool is_terminal = stream == STDERR_FILENO && isatty(stream) && open_terminal();
    if (!is_terminal && pipe2(m_ends.data(), O_CLOEXEC) != 0)
        throw Error(system_failure("create", "a pipe"));
    fcntl(m_ends[0], F_SETFL, O_NONBLOCK);
}

Channel::~Channel() {
    close_end(0);
    close_end(1);
}

void Channel::attach_in_child() const {
    if (m_ends[1] >= 0)
        dup2(m_ends[1], m_stream);
}

void Channel::drain() {
    std::array<char, 16384> block{};
    while (m_ends[0] >= 0) {
        const ssize_t count = read(m_ends[0], block.data(), block.size());
        if (count > 0)
            m_listener({block.data(), static_cast<size_t>(count)});
        else if (count < 0 && errno == EAGAIN)
            return;
        else
            close_end(0);
    }
}

bool Channel::open_terminal() {
    m_ends[0] = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (m_ends[0] >= 0 && unlockpt(m_ends[0]) == 0)
        m_ends[1] = open(ptsname(m_ends[0]), O_RDWR | O_NOCTTY | O_CLOEXEC);
    termios raw{};
    if (tcgetattr(m_ends[1], &raw) != 0) {
        close_end(0);
        close_end(1);
        return false;
    }
    cfmakeraw(&raw);
    tcsetattr(m_ends[1], TCSANOW, &raw);
    if (winsize size{}; ioctl(m_stream, TIOCGWINSZ, &size) == 0)
        ioctl(m_ends[1], TIOCSWINSZ, &size);
    return true;
}

void Channel::close_end(size_t end) {
    if (m_ends[end] >= 0)
        close(std::exchange(m_ends[end], -1));
}

} // namespace cudacc
