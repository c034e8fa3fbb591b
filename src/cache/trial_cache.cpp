#include "cache/trial_cache.h"

#include "cache/remembered_run.h"
#include "settings/installation.h"
#include "source/failure_signs.h"
#include "tables/cache.h"
#include "trace/record.h"
#include "util/error.h"
#include "util/files.h"
#include "util/log.h"
#include "util/pattern.h"
#include "util/preloading.h"
#include "util/quoting.h"

#include <array>
#include <fstream>
#include <set>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>

namespace cudacc {
namespace {

// A run that prints more is not remembered.
constexpr size_t k_most_text_kept = 64 << 20;

Strings variables_that_count(const EnvironmentChanges& changes) {
    EnvironmentChanges variables = changes;
    for (char** entry = environ; *entry; entry++)
        if (const char* value = std::strchr(*entry, '='))
            variables.try_emplace(std::string(*entry, value - *entry), value + 1);
    Strings entries;
    for (const auto& [name, value] : variables)
        if (value && !matches_any(cache_tables().harmless_variables, name))
            entries.push_back(fmt::format("{}={}", name, *value));
    return entries;
}

// -march=native asks the processor. A cluster's nodes share a home folder, and containers may share a name.
std::string name_of_machine() {
    static const std::string processor = read_file("/sys/devices/system/cpu/modalias").value_or("");
    utsname machine{};
    uname(&machine);
    return fmt::format("{} {}", machine.nodename, processor);
}

// Under `ulimit -f`, a trace or an entry that outgrows the limit would kill its writer.
bool may_write_large_files() {
    constexpr rlim_t large = 1 << 30;
    rlimit size{};
    return getrlimit(RLIMIT_FSIZE, &size) == 0 && size.rlim_cur >= large;
}

// As the trace will name it.
std::string program_of(const Process& process) {
    std::string program = find_program(process.command.at(0));
    if (program.starts_with('/'))
        return program;
    return in_folder(in_folder(working_folder(), process.folder), program);
}

// A fault of the code comes again. A lack of memory or of disk space may not.
bool is_failure_of_code(const Captured& run) {
    const std::string messages = without_escape_codes(run.err);
    if (run.status.signal || !has_error_in_file(parse_errors(messages)))
        return false;
    for (const std::string& line : split(messages, "\n"))
        for (const auto& [death, signs] : machine_tables().signs_of_death)
            if (is_sign_of(death, line))
                return false;
    return true;
}

bool would_come_again(const Captured& run) {
    const bool is_whole = run.out.size() < k_most_text_kept && run.err.size() < k_most_text_kept;
    return is_whole && (run.status.ok() || is_failure_of_code(run));
}

// A program that makes its own system calls, as any in Go does, loads our library and goes past it. So may
// another preloaded library. The trace then lacks even the source.
bool has_missed_named_files(const Footprint& footprint, const Process& process) {
    bool names_file = false;
    for (const std::string& word : process.command) {
        const std::string path = process.folder.empty() ? word : in_folder(process.folder, word);
        if (!is_file(path) || is_program(path))
            continue;
        if (is_among(path, footprint.files_read))
            return false;
        names_file = true;
    }
    return names_file;
}

// The files that have an equal copy among the others. For #pragma once, gcc takes two such files for one only
// while their times are equal.
std::set<std::string> twins_among(const Strings& files) {
    std::set<std::string> twins;
    std::map<off_t, Strings> files_of_size;
    for (const std::string& path : files) {
        struct stat status {};
        if (stat(path.c_str(), &status) != 0)
            continue;
        for (const std::string& other : files_of_size[status.st_size])
            if (!same_file(path, other) &&
                System::real().read_or_empty(path).bytes == System::real().read_or_empty(other).bytes)
                twins.insert({path, other});
        files_of_size[status.st_size].push_back(path);
    }
    return twins;
}

// clang refuses a precompiled header or module once a file that it was made from has another time.
bool is_precompiled_by_clang(const std::string& path) {
    // With -gmodules it lies in an object, and only its name tells.
    if (is_one_of(extension_of(path), ".pch", ".gch", ".pcm"))
        return true;
    std::array<char, 4> magic{};
    std::ifstream(path).read(magic.data(), magic.size());
    return std::string_view(magic.data(), magic.size()) == "CPCH";
}

// nvcc lists it, to find its own temporary files.
bool is_temporary_folder(const Input& input) {
    return input.use == Input::Use::listed &&
           (same_file(input.path, variable("TMPDIR")) || same_file(input.path, "/tmp"));
}

Listener copying_to(std::string& copy, const Listener& listener) {
    if (!listener)
        return {};
    return [&copy, listener](std::string_view text) {
        if (copy.size() < k_most_text_kept)
            copy += text;
        listener(text);
    };
}

} // namespace

std::string cache_folder(const Settings& settings) {
    if (!settings.journal || settings.dry_run)
        return "";
    const std::string cache = user_folder("XDG_CACHE_HOME", ".cache");
    return cache.empty() ? "" : cache + "/trials-1";
}

TrialCache::TrialCache(const std::string& folder, const std::string& scratch, System& machine)
    : m_store(folder.empty() ? in_folder(scratch, "trials") : folder), m_scratch(scratch),
      m_trace(in_folder(scratch, "trace")), m_machine(machine), m_states(scratch) {}

std::string TrialCache::key_of(const Process& process) {
    // A compiler colours its messages for a terminal.
    Strings parts{name_of_machine(),
                  working_folder(),
                  process.folder,
                  program_of(process),
                  process.own_name,
                  fmt::format("{} {} {}", isatty(STDERR_FILENO), !process.on_stdout, process.command.size())};
    append(parts, process.command);
    // A pass may write many texts under one name, and each is worth an entry.
    for (const std::string& word : process.command)
        if (m_states.is_in_scratch(word) && is_file(word))
            parts.push_back(std::to_string(m_states.state_of({word, Input::Use::present})));
    append(parts, variables_that_count(process.environment));
    return without_scratch_name(join(parts, std::string(1, '\0')), m_scratch);
}

std::optional<Status> TrialCache::recall(const Process& process) {
    const std::optional<std::string> stored = m_store.get(key_of(process));
    if (!stored)
        return std::nullopt;
    const std::optional<RememberedRun> run = RememberedRun::decode(*stored, file_name(m_scratch));
    if (!run)
        return std::nullopt;
    for (const auto& [input, state] : run->inputs) {
        if (m_states.state_of(input) != state) {
            log_line(fmt::format("{} has changed since the remembered run", input.path));
            return std::nullopt;
        }
    }
    try {
        for (const auto& [path, bytes] : run->outputs) {
            if (!m_states.is_in_scratch(path))
                return std::nullopt;
            remove_file(path);
            if (bytes)
                write_file(path, *bytes);
        }
    } catch (const Error&) {
        return std::nullopt;
    }

    if (is_logging())
        log_line("recall: " + shell_command(process.command));
    if (process.on_stdout)
        process.on_stdout(run->result.out);
    process.on_stderr(run->result.err);
    return run->result.status;
}

// Nothing if the run cannot be traced.
std::optional<Process> TrialCache::with_tracing(Process process) const {
    // The trace does not show what a program reads from its stdin.
    if (is_in("-", process.command) || process.environment.contains("LD_PRELOAD"))
        return std::nullopt;
    if (!may_write_large_files())
        return std::nullopt;
    try {
        process.environment["LD_PRELOAD"] = preload_list({installed_file(k_trace_library)}, m_scratch);
        process.environment["ASAN_OPTIONS"] = asan_options_for_preloading();
        process.environment[k_trace_variable] = m_trace;
        write_file(m_trace, "");
        return process;
    } catch (const Error&) {
        return std::nullopt;
    }
}

Listener TrialCache::without_objections(Listener listener) {
    return [this, listener = std::move(listener)](std::string_view text) {
        for (size_t at = text.find(k_trace_library); at != text.npos; at = text.find(k_trace_library)) {
            m_has_loader_objected = true;
            const size_t end_of_earlier_lines = text.rfind('\n', at) + 1;
            listener(text.substr(0, end_of_earlier_lines));
            text.remove_prefix(std::min(text.find('\n', at), text.size() - 1) + 1);
        }
        listener(text);
    };
}

TrialCache::TracedRun TrialCache::run_traced(const Process& process, Captured& result) {
    m_has_loader_objected = false;
    std::optional<Process> watched = with_tracing(process);
    if (!watched) {
        result.status = m_machine.run(process);
        return {};
    }
    TracedRun traced{key_of(process)};
    watched->on_stderr = without_objections(process.on_stderr);
    bool was_stopped = false;
    if (process.should_stop) {
        watched->should_stop = [&] {
            was_stopped = process.should_stop();
            return was_stopped;
        };
    }

    traced.started_at = file_clock_now();
    result.status = m_machine.run(*watched);
    traced.footprint = footprint_of(System::real().read_or_empty(m_trace).bytes, program_of(process));
    // A link shares its scratch folder with the compile above it, which must not take this trace for its own.
    remove_file(m_trace);

    const bool is_repeatable = !was_stopped && would_come_again(result);
    const bool has_gaps = !traced.footprint || m_has_loader_objected ||
                          (is_repeatable && has_missed_named_files(*traced.footprint, process));
    m_has_followed_all = m_has_followed_all && !has_gaps;
    if (has_gaps || !is_repeatable)
        traced.footprint.reset();
    return traced;
}

Status TrialCache::run_trial(const Process& process) {
    // Its output is held, since the run may have to be repeated without the trace.
    Captured result;
    Process held = process;
    held.on_stdout = [&](std::string_view text) { result.out += text; };
    held.on_stderr = copying_to(result.err, [](std::string_view /*text*/) {});
    TracedRun traced = run_traced(held, result);
    const Status status = result.status;
    if (!status.ok() && m_has_loader_objected)
        return m_machine.run(process);

    process.on_stdout(result.out);
    process.on_stderr(result.err);
    if (!traced.footprint)
        log_line("that run is not remembered, since it may depend on more than files");
    else
        remember(std::move(traced), std::move(result));
    return status;
}

Status TrialCache::run_compile(const Process& process, const std::string& output) {
    // A compiler looks at the old output, only to see that it is not the source.
    const Strings spellings{in_folder(working_folder(), output), real_path(output)};

    Captured result;
    Process copied = process;
    copied.on_stdout = copying_to(result.out, process.on_stdout);
    copied.on_stderr = copying_to(result.err, process.on_stderr);
    TracedRun traced = run_traced(copied, result);
    const Status status = result.status;
    if (status.ok() || !traced.footprint)
        return status;
    traced.footprint->outputs.clear();
    std::erase_if(traced.footprint->inputs, [&](const Input& input) { return is_in(input.path, spellings); });
    remember(std::move(traced), std::move(result));
    return status;
}

void TrialCache::remember(TracedRun traced, Captured result) {
    const auto decline = [](const std::string& path, const char* cause) {
        log_line(fmt::format("that run is not remembered, since {} {}", path, cause));
    };
    // Some of nvcc's steps ignore a failed write, so a full disk need not show in the messages or the status.
    for (const std::string& folder : {m_scratch, variable("TMPDIR")})
        if (is_folder(folder) && !has_free_space(folder))
            return decline(folder, "is nearly full");
    RememberedRun run{file_name(m_scratch), std::move(result)};
    const std::set<std::string> twins = twins_among(traced.footprint->files_read);
    const bool all_times_count = std::ranges::any_of(traced.footprint->files_read, is_precompiled_by_clang);
    for (Input& input : traced.footprint->inputs) {
        if (is_temporary_folder(input))
            continue;
        if (twins.contains(input.path) || (all_times_count && is_file(input.path)))
            input.use = Input::Use::dated;
        const std::optional<uint64_t> state = m_states.state_since(input, traced.started_at);
        if (!state)
            return decline(input.path, "may have changed meanwhile");
        run.inputs.push_back({input, *state});
    }
    if (m_states.has_folder_moved(traced.footprint->inputs, traced.started_at))
        return decline("a folder", "may have moved meanwhile");
    for (const std::string& path : traced.footprint->outputs) {
        if (!m_states.is_in_scratch(path) && !exists(path))
            continue;
        if (!m_states.is_in_scratch(path) || is_folder(path) || is_program(path))
            return decline(path, "cannot be written again");
        run.outputs.push_back({path, std::nullopt});
        if (exists(path))
            run.outputs.back().bytes = map_file(path).bytes;
    }
    m_store.put(traced.key, run.encoded());
}

} // namespace cudacc
