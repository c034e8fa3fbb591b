// A round runs the compiler, asks every compile repair, and applies all their plans together, since
// each round may cost a compile of the kernels. The user sees the errors of the last round alone.
// A run that exits 0 gets another only if its kernels were lost, and its output is kept meanwhile.
#include "driver/driver_loop.h"

#include "command/redirection.h"
#include "driver/admission.h"
#include "driver/cmake_launcher.h"
#include "driver/fallback.h"
#include "driver/long_commands.h"
#include "driver/record.h"
#include "driver/relay.h"
#include "driver/stand_in.h"
#include "repair/compile/evidence.h"
#include "repair/repairs.h"
#include "util/console.h"
#include "util/crash_guard.h"
#include "util/error.h"
#include "util/files.h"

namespace cudacc {
namespace {

constexpr int k_most_attempts = 32;

Hold what_to_hold(const Call& call) {
    // We cannot tell an error from a warning in a language that we do not read.
    if (call.probe == Probe::cmake_identification ||
        (messages_may_be_translated() && !call.command.has(Option::run)))
        return Hold::everything;
    return call.settings.mode == Mode::explain ? Hold::nothing : Hold::errors;
}

bool needs_compiler(const Finding& finding) {
    return finding.plan.needs_compiler();
}

bool may_have_lost_kernels(const CommandLine& command) {
    return command.dialect == Dialect::nvcc && !command.has(Option::run) &&
           (command.links() || command.has(Option::device_link));
}

class DriverLoop {
public:
    explicit DriverLoop(const Call& call)
        : m_call(call), m_command(call.command),
          m_relay(what_to_hold(call), [this](std::string_view text) { show(text); }) {}

    Outcome run() {
        attempt();
        for (int attempts = 1; attempts < k_most_attempts && mend(); attempts++)
            attempt();
        if (!m_status.ok() && m_fallback)
            fall_back();
        m_relay.release();
        print(m_call.settings.dry_run ? "" : m_stdout);
        Outcome outcome{m_status, m_repairs, m_scratch ? m_scratch->path() : ""};
        append(outcome.findings, m_link_findings);
        append(outcome.findings, m_others);
        return outcome;
    }

private:
    const Scratch& scratch() { return m_scratch ? *m_scratch : m_scratch.emplace(); }

    void show(std::string_view text) const {
        if (m_call.probe == Probe::cmake_identification && m_status.ok())
            print_error(identification_for_cmake(m_call, m_repairs, std::string(text)));
        else
            print_error(text);
    }

    Process next_process() {
        CommandLine command = m_command;
        if (m_call.settings.dry_run && m_call.probe == Probe::none) {
            m_dry_outputs.emplace();
            command = redirected_to(m_dry_outputs->path(), command);
        }
        m_written =
            command.has(Option::device_link) && !command.has(Option::output) ? "a_dlink.o" : command.output();
        EnvironmentChanges environment;
        if (command.links() && m_call.probe == Probe::none) {
            try {
                insert_stand_in(m_call, m_command.output(), scratch(), command, environment);
            } catch (const Error& error) {
                m_others.push_back(
                    {Verdict::warning, "internal", cat("this link cannot be repaired: ", error.what())});
            }
        }
        Process process =
            m_call.process(fitting_words(command, [this] { return scratch().file("command.rsp"); }));
        process.environment.merge(environment);
        return process;
    }

    void attempt() {
        m_others.clear();
        m_stdout.clear();
        m_relay.begin_attempt();
        Process process = next_process();
        process.on_stderr = [this](std::string_view text) { m_relay.take(text); };
        // The preprocessor's output must come once, and a dry run's stdout is for the command.
        if (m_command.has(Option::preprocess) || m_call.settings.dry_run)
            process.on_stdout = [this](std::string_view text) { m_stdout += text; };
        m_status = cudacc::run(process);
        const std::optional<Findings> from_link = m_scratch ? take_findings(m_scratch->path()) : std::nullopt;
        m_link_findings = from_link.value_or(Findings{});
        m_may_have_run = from_link && m_command.has(Option::run);
    }

    // The one compile more is the price of evidence that we can read.
    std::string untranslated_errors() {
        if (m_status.ok() || !messages_may_be_translated() || !m_link_findings.empty() ||
            m_command.has(Option::run) || !parse_errors(m_relay.text()).empty() ||
            m_command.sources().empty())
            return m_relay.text();
        const Scratch outputs;
        Process process = m_call.process(redirected_to(outputs.path(), m_command).words());
        process.environment.merge(EnvironmentChanges{{"LC_ALL", "C"}, {"LANGUAGE", {}}});
        return capture(process.command, process.environment).err;
    }

    // The repairs that need another run of the compiler.
    Findings plan() {
        Findings findings = take_if(m_link_findings, needs_compiler);
        // What a program prints under --run is no compiler's error, whatever it looks like.
        CompileEvidence evidence(m_command, m_call.nvcc(), m_may_have_run ? "" : untranslated_errors(),
                                 m_status.ok() ? m_written : "");
        for (const CompileRepair repair :
             m_call.probe == Probe::none ? compile_repairs() : compiler_test_repairs())
            append(findings, repair(evidence));
        findings =
            admit(findings, m_call.settings, m_repairs, m_status.ok() ? Verdict::warning : Verdict::refusal);
        Findings repairs = take_if(findings, &Finding::is_repair);
        append(m_others, findings);
        return repairs;
    }

    // Returns whether it changed the command.
    bool mend() {
        const bool is_sound = m_status.ok() && !may_have_lost_kernels(m_command) &&
                              std::ranges::none_of(m_link_findings, needs_compiler);
        if (is_sound || m_status.signal)
            return false;
        try {
            Findings repairs;
            run_guarded([&] { repairs = plan(); });
            if (repairs.empty() || m_call.settings.mode == Mode::explain) {
                append(m_repairs, repairs);
                return false;
            }
            if (m_status.ok() && !m_fallback) {
                m_fallback.emplace(m_written, m_repairs.size());
                m_fallback_link_findings = m_link_findings;
            }
            for (const Finding& repair : repairs)
                apply(repair.plan, m_command);
            append(m_repairs, repairs);
            return true;
        } catch (const std::exception& error) {
            m_others.push_back(
                {Verdict::warning, "internal", cat("could not examine this build: ", error.what())});
            return false;
        }
    }

    void fall_back() {
        m_others = {m_fallback->restore(m_repairs, m_command.output())};
        m_link_findings = m_fallback_link_findings;
        m_relay.begin_attempt();
        m_status = {};
    }

    const Call& m_call;
    CommandLine m_command;
    Relay m_relay;
    std::optional<Scratch> m_scratch;
    std::optional<Scratch> m_dry_outputs;
    Status m_status;
    bool m_may_have_run = false;
    std::string m_stdout;
    std::string m_written; // the last attempt's output
    Findings m_repairs;
    Findings m_link_findings;
    Findings m_others; // refusals and warnings
    std::optional<Fallback> m_fallback;
    Findings m_fallback_link_findings;
};

} // namespace

Outcome run_driver_loop(const Call& call) {
    return DriverLoop(call).run();
}

} // namespace cudacc
