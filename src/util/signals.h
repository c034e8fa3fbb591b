// A fatal signal is only noted when it comes. The code that waits for a child passes it on, and
// main dies of it once the temporary files are gone, so that make sees what really happened.
#pragma once

namespace cudacc {

struct Signal {
    int number = 0;
    // The terminal signals the whole process group, so our children have this one already.
    bool from_terminal = false;
};

// Signals that our parent ignores (nohup, a background job) stay ignored.
void catch_fatal_signals();
// Makes SIGCHLD end a wait in ppoll.
void notice_ending_children();

// The signal that came since the last call; its number is 0 if none did.
Signal take_signal();
void throw_if_interrupted();

[[noreturn]] void die_of(int signal);

} // namespace cudacc
