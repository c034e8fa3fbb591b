#include "util/confinement.h"

#include "util/error.h"
#include "util/files.h"
#include "util/scratch.h"
#include "util/system.h"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <mntent.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace cudacc {
namespace {

// The headers of an older system lack these. They are the same on every architecture.
constexpr long k_io_uring_setup = 425;
constexpr long k_landlock_create_ruleset = 444;
constexpr long k_landlock_add_rule = 445;
constexpr long k_landlock_restrict_self = 446;
constexpr long k_fchmodat2 = 452;
constexpr long k_setxattrat = 463;
constexpr long k_removexattrat = 466;
constexpr int k_landlock_ask_version = 1;
constexpr int k_landlock_path_beneath = 1;
constexpr uint64_t k_landlock_write_file = 1 << 1;
constexpr uint64_t k_landlock_make_and_remove = 0x1ff0;
constexpr uint64_t k_landlock_move = 1 << 13;     // since version 2
constexpr uint64_t k_landlock_truncate = 1 << 14; // since version 3

// Landlock lets these through. They do nothing, in any folder, and are told that they worked.
constexpr long k_calls_on_metadata[] = {
#ifdef SYS_chmod
    SYS_chmod,        SYS_chown,      SYS_lchown,    SYS_utime,    SYS_utimes,      SYS_futimesat,
#endif
    SYS_fchmod,       SYS_fchmodat,   k_fchmodat2,   SYS_fchown,   SYS_fchownat,    SYS_utimensat,
    SYS_setxattr,     SYS_lsetxattr,  SYS_fsetxattr, k_setxattrat, SYS_removexattr, SYS_lremovexattr,
    SYS_fremovexattr, k_removexattrat};

bool enter_landlock(const std::string& writable) {
    const long version = syscall(k_landlock_create_ruleset, nullptr, 0, k_landlock_ask_version);
    uint64_t writing = k_landlock_write_file | k_landlock_make_and_remove;
    if (version >= 2)
        writing |= k_landlock_move;
    if (version >= 3)
        writing |= k_landlock_truncate;
    const long rules = syscall(k_landlock_create_ruleset, &writing, sizeof writing, 0);
    const auto allow = [&](const std::string& path, uint64_t access) {
        const struct __attribute__((packed)) {
            uint64_t access;
            int descriptor;
        } beneath{access, open(path.c_str(), O_PATH | O_CLOEXEC)};
        return syscall(k_landlock_add_rule, rules, k_landlock_path_beneath, &beneath, 0) == 0;
    };
    // A build file may ask which GPU there is.
    for (const char* devices : {"/dev/null", "/dev/nvidia*"})
        for (const std::string& device : expand_wildcard(devices))
            allow(device, k_landlock_write_file);
    return allow(writable, writing) && syscall(k_landlock_restrict_self, rules, 0) == 0;
}

bool write_to_proc(const char* path, const std::string& text) {
    return write(open(path, O_WRONLY | O_CLOEXEC), text.data(), text.size()) > 0;
}

bool enter_read_only_mounts(const std::string& writable) {
    const std::string user = fmt::format("{0} {0} 1", geteuid());
    const std::string group = fmt::format("{0} {0} 1", getegid());
    if (unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0)
        return false;
    write_to_proc("/proc/self/setgroups", "deny");
    if (!write_to_proc("/proc/self/uid_map", user) || !write_to_proc("/proc/self/gid_map", group) ||
        mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0 ||
        mount(writable.c_str(), writable.c_str(), nullptr, MS_BIND, nullptr) != 0)
        return false;
    FILE* mounts = setmntent("/proc/self/mounts", "re");
    if (!mounts)
        return false;
    // A user may not clear these.
    const std::pair<const char*, unsigned long> locked[] = {
        {"nosuid", MS_NOSUID}, {"nodev", MS_NODEV}, {"noexec", MS_NOEXEC}};
    while (const mntent* entry = getmntent(mounts)) {
        unsigned long flags = MS_REMOUNT | MS_BIND | MS_RDONLY;
        for (const auto& [option, flag] : locked)
            if (hasmntopt(entry, option))
                flags |= flag;
        const std::string_view type = entry->mnt_type;
        if (entry->mnt_dir == writable || is_one_of(type, "proc", "sysfs", "devpts", "autofs"))
            continue;
        const bool is_read_only = mount(nullptr, entry->mnt_dir, nullptr, flags, nullptr) == 0;
        if (!is_read_only && access(entry->mnt_dir, W_OK) == 0)
            return false;
    }
    return true;
}

using Guard = bool (*)(const std::string& writable);

bool forbid_system_calls(const std::vector<Guard>& guards) {
    std::vector<std::pair<long, int>> answers{{SYS_socket, EACCES}, {k_io_uring_setup, ENOSYS}};
    if (!is_in(&enter_read_only_mounts, guards)) {
        answers.emplace_back(SYS_truncate, EACCES);
        for (const long call : k_calls_on_metadata)
            answers.emplace_back(call, 0);
    }
    std::vector<sock_filter> filter{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
    for (const auto& [call, error] : answers) {
        filter.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, static_cast<uint32_t>(call), 0, 1));
        filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | static_cast<uint32_t>(error)));
    }
    filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
    const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

bool enter_guards(const std::vector<Guard>& guards, const std::string& writable) {
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           std::ranges::all_of(guards, [&](Guard enter) { return enter(real_path(writable)); }) &&
           forbid_system_calls(guards);
}

bool keeps_writes_inside(Guard guard) {
    const Scratch inside;
    const Scratch outside;
    const auto can_write = [](const Scratch& folder) {
        return creat(folder.file("test").c_str(), 0600) >= 0;
    };
    const auto trial = [&] {
        const bool works = enter_guards({guard}, inside.path()) && can_write(inside) && !can_write(outside);
        return works ? "yes" : "no";
    };
    try {
        return run_isolated(trial) == "yes";
    } catch (const Error&) {
        // A container's own filter may kill the process that tries.
        return false;
    }
}

const std::vector<Guard>& working_guards() {
    // Landlock forbids mounting, so it comes last.
    static const std::vector<Guard> guards =
        filtered(std::vector<Guard>{enter_read_only_mounts, enter_landlock}, keeps_writes_inside);
    return guards;
}

// A line with the status and the size of stdout, then stdout, then stderr. A signal's number serves as the
// status.
std::string packed_for_parent(const Captured& run) {
    return fmt::format("{} {}\n{}{}", run.status.code + run.status.signal, run.out.size(), run.out, run.err);
}

Captured unpacked_from_child(const std::string& text) {
    const size_t start = text.find('\n') + 1;
    const Strings head = split_on_space(text.substr(0, start));
    const auto out_size = static_cast<size_t>(leading_number(head.at(1)));
    return {.status = {.code = leading_number(head.at(0))},
            .out = text.substr(start, out_size),
            .err = text.substr(start + out_size)};
}

} // namespace

bool can_confine() {
    return !working_guards().empty();
}

std::optional<Captured> run_confined(const Process& process, const std::string& writable, unsigned seconds) {
    const std::vector<Guard>& guards = working_guards();
    const auto work = [&] {
        const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
        dup2(nothing, STDIN_FILENO);
        dup2(nothing, STDERR_FILENO);
        if (!guards.empty() && !enter_guards(guards, writable))
            throw Error(system_failure("confine", process.command[0]));
        alarm(seconds);
        return packed_for_parent(System::real().capture(process));
    };
    try {
        return unpacked_from_child(run_isolated(work));
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace cudacc
