#include "driver/driver_loop.h"

#include "command/redirection.h"
#include "driver/admission.h"
#include "driver/cmake_launcher.h"
#include "driver/long_commands.h"
#include "driver/outcome.h"
#include "driver/record.h"
#include "driver/relay.h"
#include "driver/set_aside.h"
#include "driver/stand_in.h"
#include "preload/contract.h"
#include "repair/compile_evidence.h"
#include "repair/repairs.h"
#include "toolchain/programs.h"
#include "util/console.h"
#include "util/quoting.h"
#include "util/signals.h"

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

class DriverLoop {
public:
    explicit DriverLoop(const Call& call)
        : m_call(call), m_command(call.command),
          m_relay(what_to_hold(call), [this](std::string_view text) { show(std::string(text)); }) {}

    Outcome run() {
        for (int attempts = 1;; attempts++) {
            attempt();
            const Findings repairs = m_status.signal ? Findings{} : plan();
            append(m_repairs, repairs);
            if (repairs.empty() || m_call.settings.mode == Mode::explain || attempts == k_most_attempts)
                break;
            if (m_status.ok() && !m_good)
                m_good.emplace(m_written, m_link_findings, m_repairs.size() - repairs.size());
            for (const Finding& repair : repairs)
                apply(repair.plan, m_command);
        }
        if (!m_status.ok() && m_good)
            fall_back();
        print(m_call.settings.dry_run ? "" : m_stdout);
        m_relay.release();
        Outcome outcome{m_status, m_repairs, m_scratch ? m_scratch->path() : ""};
        append(outcome.findings, m_link_findings);
        append(outcome.findings, m_others);
        return outcome;
    }

private:
    struct GoodBuild {
        SetAside output;
        Findings link_findings;
        size_t repair_count;

        GoodBuild(const std::string& path, Findings findings, size_t count)
            : output(path), link_findings(std::move(findings)), repair_count(count) {}
    };

    const Scratch& scratch() { return m_scratch ? *m_scratch : m_scratch.emplace(); }

    void show(std::string text) const {
        if (m_call.probe == Probe::cmake_identification && m_status.ok()) {
            if (std::ranges::find(m_repairs, "architecture", &Finding::name) != m_repairs.end())
                text = with_architectures_of(m_call.command, text);
            // Under wrap, the link is reached anyway.
            if (variable(k_wrap_variable).empty())
                text = with_link_launcher(text, m_call.compiler, folder_of(working_folder()));
        }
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
        m_link_findings = m_scratch ? take_findings(m_scratch->path()) : Findings{};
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
        Findings from_link = m_link_findings;
        std::erase_if(from_link, [](const Finding& finding) { return !finding.plan.needs_compiler(); });
        std::erase_if(m_link_findings, [](const Finding& finding) { return finding.plan.needs_compiler(); });
        const bool may_have_lost_kernels = m_command.dialect == Dialect::nvcc &&
                                           !m_command.has(Option::run) &&
                                           (m_command.links() || m_command.has(Option::device_link));
        if (m_status.ok() && !may_have_lost_kernels && from_link.empty())
            return {};
        try {
            CompileEvidence evidence(m_command, m_call.nvcc(), untranslated_errors(),
                                     m_status.ok() ? m_written : "");
            Findings findings = from_link;
            for (const CompileRepair repair :
                 m_call.probe == Probe::none ? compile_repairs() : compiler_test_repairs())
                run_guarded([&] { append(findings, repair(evidence)); });
            findings = admit(findings, m_call.settings, m_repairs,
                             m_status.ok() ? Verdict::warning : Verdict::refusal);
            Findings repairs = take_repairs(findings);
            append(m_others, findings);
            return repairs;
        } catch (const std::exception& error) {
            m_others.push_back(
                {Verdict::warning, "internal", cat("could not examine this build: ", error.what())});
            return {};
        }
    }

    // The second build failed, so the one that had succeeded stands.
    void fall_back() {
        m_good->output.restore();
        const Finding tried = m_repairs.at(m_good->repair_count);
        m_others = {{Verdict::warning, tried.name,
                     cat(m_command.output(), " stays as it was, because the build failed after cudacc ",
                         tried.headline),
                     tried.evidence}};
        m_repairs.resize(m_good->repair_count);
        m_link_findings = m_good->link_findings;
        m_relay.begin_attempt();
        m_status = {};
    }

    const Call& m_call;
    CommandLine m_command;
    Relay m_relay;
    std::optional<Scratch> m_scratch;
    std::optional<Scratch> m_dry_outputs;
    Status m_status;
    std::string m_stdout;
    std::string m_written;
    Findings m_repairs;
    Findings m_link_findings;
    Findings m_others;
    std::optional<GoodBuild> m_good;
};

bool awaits_objects(const Call& call) {
    return call.command.links() && !variable("MAKELEVEL").empty() &&
           !std::ranges::all_of(call.command.values(Option::input), exists);
}

} // namespace

Status drive(const Call& call) {
    const bool tests_compiler =
        call.probe == Probe::compiler_test || call.probe == Probe::cmake_identification;
    const bool is_left_alone = call.settings.mode == Mode::off || call.probe != Probe::none;
    const bool is_dry = call.settings.dry_run && !is_nested_call() &&
                        (call.probe == Probe::none || call.probe == Probe::by_hand);
    if (is_dry && (is_left_alone || awaits_objects(call))) {
        print(shell_command(call.typed(call.command)) + "\n");
        if (!is_left_alone)
            say("this link is printed as it stands, because its objects do not exist yet");
        return {};
    }
    if (is_nested_call() || call.settings.mode == Mode::off || (is_left_alone && !tests_compiler))
        replace_this_process(call.process(call.command.words()));
    if (tests_compiler)
        return DriverLoop(call).run().status;

    for (const std::string& warning : call.settings.warnings)
        say(warning);
    Outcome outcome = DriverLoop(call).run();
    if (!call.vanished_compiler.empty())
        outcome.findings.insert(
            outcome.findings.begin(),
            {.verdict = Verdict::repair,
             .name = "nvcc-path",
             .headline = cat("replaced ", call.vanished_compiler, " with ", call.compiler),
             .evidence = {"that toolkit is not installed"},
             .permanent = "correct the toolkit's root in the build file"});
    announce(call, outcome);
    return outcome.status;
}

} // namespace cudacc
