// A build tool takes any output with a fresh time for done, and after a SIGKILL nobody is left to remove one.
// So an output that cudacc may still reject waits under a hidden name in its folder, and gets its real name
// by a rename once it is accepted.
//
// A repaired compile writes its object there. A linker puts its output's name into messages, maps and symbol
// versions, so it writes to the real path, and the file is moved as soon as the linker has ended.
#pragma once

#include <string>

namespace cudacc {

class Draft {
public:
    // The hidden name is that of the call's scratch folder, which no other call has.
    Draft(std::string output, const std::string& scratch);

    // Not for a device, a pipe or a symbolic link, or in a folder that cannot be written.
    static bool is_possible_for(const std::string& output);

    const std::string& output() const { return m_output; }
    const std::string& path() const { return m_path; }
    bool exists() const;
    // Where the file is now.
    const std::string& place() const { return exists() ? m_path : m_output; }

    // Moves the output to the hidden name, if that is possible.
    void hide_output() const;
    // Both do nothing if there is no draft. The first throws Error.
    void publish() const;
    void discard() const;

private:
    std::string m_output;
    std::string m_path;
};

} // namespace cudacc
