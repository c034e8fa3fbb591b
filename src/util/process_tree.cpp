#include "util/process_tree.h"

#include "util/files.h"

#include <csignal>
#include <map>
#include <set>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cudacc {
namespace {

// A process that was told to end has this many pauses to do so.
constexpr int k_patience = 200;
constexpr useconds_t k_pause = 10'000;

struct ProcessState {
    bool has_ended = true;
    pid_t parent = 0;
    pid_t session = -1;
};

ProcessState state_of_process(pid_t process) {
    // The line is "id (name) state parent group session ...", and the name may hold anything.
    const std::string line = read_file(fmt::format("/proc/{}/stat", process)).value_or("");
    const Strings fields = split_on_space(line.substr(line.rfind(')') + 1));
    if (fields.size() < 4)
        return {};
    return {.has_ended = fields[0] == "Z",
            .parent = leading_number(fields[1]),
            .session = leading_number(fields[3])};
}

bool has_ended(pid_t process) {
    return state_of_process(process).has_ended;
}

// A signal makes nvcc leave three temporary files behind. When the tool that it runs dies, it removes them
// all.
bool ends_with_its_tool(pid_t process) {
    return read_file(fmt::format("/proc/{}/comm", process)) == "nvcc\n";
}

// Those in our session: a daemon that a compiler started, such as sccache's, is not ours to stop.
std::vector<pid_t> descendants_of(pid_t ancestor) {
    std::multimap<pid_t, pid_t> children;
    for (const std::string& name : list_folder("/proc")) {
        const pid_t process = leading_number(name);
        if (process == 0)
            continue;
        const ProcessState state = state_of_process(process);
        if (state.session == getsid(0))
            children.emplace(state.parent, process);
    }
    std::vector<pid_t> found{ancestor};
    for (size_t i = 0; i < found.size(); i++)
        for (auto [child, end] = children.equal_range(found[i]); child != end; ++child)
            found.push_back(child->second);
    found.erase(found.begin());
    return found;
}

void reap_ended_children() {
    while (waitpid(-1, nullptr, WNOHANG) > 0) {
    }
}

} // namespace

pid_t parent_of_process(pid_t process) {
    return state_of_process(process).parent;
}

void stop_descendants(int signal) {
    // gcc and nvcc remove their own temporary files only on these.
    if (!is_one_of(signal, SIGINT, SIGHUP))
        signal = SIGTERM;
    // Orphans become our children, and so stay in sight.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    std::set<pid_t> signalled;
    for (int round = 0; round <= k_patience; round++) {
        reap_ended_children();
        const std::vector<pid_t> alive = descendants_of(getpid());
        if (alive.empty())
            return;
        for (const pid_t process : alive) {
            if (round == k_patience)
                kill(process, SIGKILL);
            else if (signalled.insert(process).second)
                kill(process, signal);
        }
        usleep(k_pause);
    }
}

// All are suspended first. Otherwise one could start another unseen, or write a temporary file that its
// parent has just removed.
std::vector<pid_t> terminate_tree(pid_t child) {
    std::vector<pid_t> tree;
    for (std::vector<pid_t> running{child}; !running.empty();) {
        for (const pid_t process : running)
            kill(process, SIGSTOP);
        append(tree, running);
        running = filtered(descendants_of(child), [&](pid_t process) { return !is_in(process, tree); });
    }
    for (const pid_t process : filtered(tree, std::not_fn(ends_with_its_tool)))
        kill(process, SIGTERM);
    for (const pid_t process : tree)
        kill(process, SIGCONT);
    return tree;
}

void await_end_of(std::vector<pid_t> processes, const std::function<void()>& meanwhile) {
    for (int round = 0; round < k_patience; round++) {
        std::erase_if(processes, has_ended);
        if (processes.empty())
            return;
        meanwhile();
        usleep(k_pause);
    }
    for (const pid_t process : filtered(processes, std::not_fn(has_ended)))
        kill(process, SIGKILL);
}

} // namespace cudacc
