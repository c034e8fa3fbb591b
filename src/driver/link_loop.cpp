// The first link is always the user's own, so a command that works is never second-guessed. After
// it, each round takes the first repair that has a plan, and resolves the changed command in the
// model. The linker runs again when no repair is left, which makes it the judge of the model.
#include "driver/link_loop.h"

#include "driver/admission.h"
#include "driver/fallback.h"
#include "driver/long_commands.h"
#include "driver/record.h"
#include "repair/repairs.h"
#include "util/console.h"
#include "util/crash_guard.h"
#include "util/files.h"
#include "util/quoting.h"

#include <unistd.h>

namespace cudacc {
namespace {

constexpr int k_most_links = 12;
constexpr int k_most_rounds = 64;

// Returns a refusal if a step fails.
std::optional<Finding> run_steps(const Finding& repair, Verdict on_failure) {
    // What the linking compiler exports would mislead another one.
    const EnvironmentChanges clean{{k_call_variable, {}}, {"GCC_EXEC_PREFIX", {}}, {"COMPILER_PATH", {}}};
    for (const Step& step : repair.plan.steps) {
        if (!step.source_path.empty())
            write_file(step.source_path, join(step.source_lines, "\n") + "\n");
        if (const Captured result = capture(step.command, clean); !result.status.ok())
            return Finding{
                on_failure, repair.name,
                cat("would have ", repair.headline, ", but ", file_name(step.command[0]), " failed"),
                shortened(split(result.err, "\n"))};
    }
    return std::nullopt;
}

// The build system would look for our generated objects after they are gone.
void forget_generated_inputs(const std::string& dependency_file, const Findings& repairs) {
    std::optional<std::string> text = repairs.empty() ? std::nullopt : read_file(dependency_file);
    if (!text)
        return;
    for (const Finding& repair : repairs) {
        for (const std::string& object : repair.plan.objects)
            *text = replace_all(replace_all(*text, object + ":", ""), object, "");
        for (const Replacement& replacement : repair.plan.replacements)
            if (replacement.option == Option::input && !repair.plan.steps.empty())
                *text = replace_all(*text, replacement.with[0], replace_all(replacement.value, " ", "\\ "));
    }
    write_file(dependency_file, *text);
}

class LinkLoop {
public:
    LinkLoop(const CallFacts& call, std::string linker, CommandLine command)
        : m_call(call), m_linker(std::move(linker)), m_command(std::move(command)) {}

    Captured run() {
        link();
        try {
            if (!m_last.status.signal)
                run_guarded([this] { mend(); });
        } catch (const std::exception& error) {
            if (!must_fall_back())
                m_state.repairs.resize(m_repairs_at_last_link);
            m_others = {{Verdict::warning, "internal", cat("could not examine this link: ", error.what())}};
        }
        if (must_fall_back()) {
            m_others = {m_fallback->restore(m_state.repairs, m_call.output)};
            return m_fallback_result;
        }
        forget_generated_inputs(m_command.value(Option::dependency_file), m_state.repairs);
        return m_last;
    }

    Findings findings() const {
        Findings all = m_state.repairs;
        append(all, m_others);
        return all;
    }

private:
    bool must_fall_back() const { return m_fallback && !m_state.linked; }

    // If the linker cannot be started, the last link's result stays.
    void link() {
        m_state.linked = false;
        Words words{m_linker};
        append(words, fitting_words(m_command, [this] { return in_folder(m_call.scratch, "ld.rsp"); }));
        m_last = capture_or_throw(words, {{k_call_variable, {}}});
        m_repairs_at_last_link = m_state.repairs.size();
        m_state.linked = m_last.status.ok();
        m_state.messages = without_escape_codes(m_last.err);
    }

    void mend() {
        const Toolkit toolkit =
            Toolkit::around(m_call.nvcc.empty() ? find_nvcc(m_call.settings.nvcc) : m_call.nvcc);
        for (int links = 1; links < k_most_links; links++) {
            // Planning goes on without the linker for as long as the model finds more, so that a
            // chain of faults costs one relink. A broken output must be made again to be examined.
            for (int round = 0; round < k_most_rounds; round++)
                if (!plan(toolkit) || m_state.linked)
                    break;
            if (!will_link_again())
                return;
            if (m_state.linked) {
                m_fallback = std::make_unique<Fallback>(m_command.output(), m_repairs_at_last_link);
                m_fallback_result = m_last;
            }
            link();
        }
    }

    bool will_link_again() const {
        return m_state.repairs.size() > m_repairs_at_last_link && !m_needs_compiler &&
               m_call.settings.mode != Mode::explain;
    }

    // One round. Returns whether it changed the command.
    bool plan(const Toolkit& toolkit) {
        LinkEvidence evidence(m_call, m_command, kind_of_linker(m_linker), m_state, toolkit, m_binaries);
        const Verdict declined = m_state.verdict_on_fault();
        m_others.clear();
        for (const LinkRepair repair : link_repairs()) {
            Findings findings = admit(repair(evidence), m_call.settings, m_state.repairs, declined);
            const size_t before = m_state.repairs.size();
            for (const Finding& planned : take_if(findings, &Finding::is_repair)) {
                if (const std::optional<Finding> failure = run_steps(planned, declined))
                    findings.push_back(*failure);
                else
                    adopt(planned);
            }
            if (m_state.repairs.size() > before)
                return !m_needs_compiler;
            append(m_others, findings);
        }
        if (!m_state.linked && !will_link_again())
            for (const LinkRepair explanation : link_explanations())
                append(m_others, explanation(evidence));
        return false;
    }

    void adopt(const Finding& repair) {
        m_state.repairs.push_back(repair);
        m_needs_compiler |= repair.plan.needs_compiler();
        if (!m_needs_compiler)
            apply(repair.plan, m_command, {m_call.library_folders, in_folder(m_call.scratch, "end")});
    }

    const CallFacts& m_call;
    std::string m_linker;
    CommandLine m_command;
    Binaries m_binaries;
    LinkState m_state;
    Captured m_last;
    size_t m_repairs_at_last_link = 0;
    std::unique_ptr<Fallback> m_fallback;
    Captured m_fallback_result;
    Findings m_others; // refusals and warnings
    bool m_needs_compiler = false;
};

} // namespace

Status stand_in_for_linker(const std::string& name, const Words& arguments) {
    const std::string folder = variable(k_call_variable);
    const std::optional<CallFacts> call = read_facts(folder);
    const std::string linker = find_real_linker(name, call ? call->linker : LinkerSearch{});
    const CommandLine command = CommandLine::parse(Dialect::ld, arguments);
    // gcc also runs the linker on the way to a link, as for -flto with -g.
    if (!call || command.has(Option::query) || command.has(Option::relocatable)) {
        Words words{linker};
        append(words, arguments);
        replace_this_process({words});
    }

    LinkLoop loop(*call, linker, command);
    try {
        const Captured result = loop.run();
        if (result.status.signal)
            remove_file(command.output());
        // ld does not fail over its stdout, so neither may we.
        write_all(STDOUT_FILENO, result.out);
        print_error(result.err);
        try {
            write_findings(folder, loop.findings());
        } catch (const Error& error) {
            if (!loop.findings().empty())
                say(cat("cannot tell what was done to this link: ", error.what()));
        }
        return result.status;
    } catch (const Interrupted&) {
        // make would take half a program for done.
        remove_file(command.output());
        throw;
    }
}

} // namespace cudacc
