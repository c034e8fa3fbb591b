// The first link is always the user's own, so a command that works is left as it is. The linker
// runs again once the model needs no more repairs, and so checks that model.
//
// Some repairs concern the whole program, and the objects of the final link may not be those that the repair
// saw. Such an output is no working build until it has passed the program checks. If it does not, for
// whatever cause, it is removed, and the link ends as the user's own did.
#include "driver/link_loop.h"

#include "cache/caching_system.h"
#include "driver/draft.h"
#include "driver/fallback.h"
#include "driver/handover.h"
#include "driver/link_analysis.h"
#include "driver/long_commands.h"
#include "driver/permissions.h"
#include "toolchain/programs.h"
#include "trace/record.h"
#include "util/console.h"
#include "util/files.h"
#include "util/quoting.h"

#include <unistd.h>

namespace cudacc {
namespace {

constexpr int k_most_links = 12;
constexpr size_t k_most_messages_read = 16 << 20;

// Throws Error if the linker cannot be started.
LinkAttempt run_linker(const Invocation& ld, const CallFacts& call, System& system) {
    const auto out = std::make_shared<Spool>();
    const auto err = std::make_shared<Spool>();
    Strings words{ld.program};
    append(words, fitting_words(ld.command, [&] { return in_folder(call.scratch, "ld.rsp"); }));
    const Status status = system.run({words,
                                      {{k_call_variable, {}}},
                                      [&](std::string_view text) { out->append(text); },
                                      [&](std::string_view text) { err->append(text); }});
    return {status, out, err};
}

LinkAttempt attempt_with(int code, std::string_view errors) {
    const auto err = std::make_shared<Spool>();
    err->append(errors);
    return {{.code = code}, std::make_shared<Spool>(), err};
}

// The path stands there as a prerequisite, and as a target without a recipe.
std::string without_dependency(const std::string& rules, const std::string& path) {
    return replace_all(replace_all(rules, path + ":", ""), path, "");
}

// The build system would look for our generated files after they are gone.
void forget_generated_inputs(const std::string& dependency_file, const Findings& repairs) {
    if (repairs.empty())
        return;
    std::optional<std::string> rules = read_file(dependency_file);
    if (!rules)
        return;
    // Latest first, since a generated file may replace another.
    for (auto repair = repairs.rbegin(); repair != repairs.rend(); ++repair) {
        for (const AddObject& object : repair->plan.all<AddObject>())
            rules = without_dependency(*rules, object.path);
        if (!repair->plan.has<RunTool>())
            continue;
        for (const ReplaceArgument& replacement : repair->plan.all<ReplaceArgument>()) {
            if (replacement.with.empty())
                continue;
            if (replacement.option == Option::input)
                rules = replace_all(*rules, replacement.with[0], with_backslashes(replacement.value, " "));
            else
                rules = without_dependency(*rules, replacement.with[0]);
        }
    }
    write_file(dependency_file, *rules);
}

// A program that links only through our repairs must also start. If no run path can lead to one of its
// libraries, that warning becomes a refusal. A shared library's host may have loaded it already.
bool refuse_unless_it_starts(Findings& remarks, const Invocation& ld, const CallFacts& call) {
    if (ld.command.has(Option::shared) || !call.settings.allows(Topic::run_path))
        return false;
    const auto remark = std::ranges::find(remarks, Topic::run_path, &Finding::topic);
    if (remark == remarks.end())
        return false;
    remark->verdict = Verdict::refusal;
    return true;
}

// A safeguard's refusal says that the repair of an earlier compile has led to a program that may be wrong.
bool forbids_output(const Finding& remark, const Settings& settings) {
    return remark.verdict == Verdict::refusal && remark.is_safeguard && settings.allows(remark.topic) &&
           Permissions::of(settings, Probe::none).apply;
}

// The passes find the output at its real path, also while it is a draft.
class SystemWithDraft : public CachingSystem {
public:
    SystemWithDraft(System& machine, const CallFacts& call, const Draft& draft)
        : CachingSystem(machine, call.settings, call.scratch), m_draft(draft) {}

    bool exists(const std::string& path) override { return CachingSystem::exists(place_of(path)); }
    bool is_file(const std::string& path) override { return CachingSystem::is_file(place_of(path)); }
    Contents map_file(const std::string& path) override { return CachingSystem::map_file(place_of(path)); }

private:
    const std::string& place_of(const std::string& path) {
        const std::string& output = m_draft.output();
        const bool is_output =
            file_name(path) == file_name(output) && same_file(folder_of(path), folder_of(output));
        return is_output && m_draft.exists() ? m_draft.path() : path;
    }

    const Draft& m_draft;
};

class LinkLoop {
public:
    LinkLoop(const CallFacts& call, Invocation ld, System& system)
        : m_call(call), m_ld(std::move(ld)), m_system(system), m_draft(m_ld.command.output(), call.scratch) {
        link_to_draft();
        m_plain = m_attempt;
        if (const std::optional<EarlierLinks> earlier = read_earlier_links(call.scratch, system)) {
            m_plain = attempt_with(earlier->plain_code, earlier->plain_errors);
            m_compile_repairs = earlier->repairs;
            m_awaits_check = needs_program_check(m_compile_repairs);
        }
    }

    LinkOutcome run() {
        for (int links = 1; links < k_most_links && !m_attempt.status.signal; links++)
            if (!repair_and_link_again())
                break;

        if (m_awaits_check && m_attempt.status.ok())
            reject_unchecked_output();
        if (m_fallback && !m_output_is_current) {
            m_remarks = {m_fallback->restore(m_repairs, m_call.output)};
            m_attempt = m_fallback->attempt();
        }
        if (!m_plain.status.ok() && m_attempt.status.ok() && refuse_unless_it_starts(m_remarks, m_ld, m_call))
            reject_output();
        if (m_attempt.status.ok() && std::ranges::any_of(m_remarks, [this](const Finding& remark) {
                return forbids_output(remark, m_call.settings);
            }))
            reject_output();
        forget_generated_inputs(m_ld.command.value(Option::dependency_file), m_repairs);
        Findings findings = m_repairs;
        append(findings, m_remarks);
        return {m_attempt, findings};
    }

private:
    void link_to_draft() {
        m_attempt = run_linker(m_ld, m_call, m_system);
        m_output_is_current = m_attempt.status.ok();
        if (m_output_is_current)
            m_draft.hide_output();
    }

    // Returns whether the linker has run again.
    bool repair_and_link_again() {
        const size_t repairs_linked = m_repairs.size();
        try {
            const Findings repairs = plan_repairs();
            append(m_repairs, repairs);
            if (repairs.empty() || !Permissions::of(m_call.settings, Probe::none).apply)
                return false;
            if (std::ranges::any_of(repairs, &Finding::needs_compiler)) {
                leave_note_for_next_loop();
                return false;
            }
            set_output_aside(repairs_linked);
            for (const Finding& repair : repairs)
                apply_to_link(repair.plan, m_ld, m_call);
            link_to_draft();
            m_awaits_check = needs_program_check(all_repairs());
            return true;
        } catch (const std::exception& error) {
            // The last link's result stands.
            if (m_output_is_current || !m_fallback)
                m_repairs.resize(repairs_linked);
            m_remarks = {{Verdict::warning, Topic::internal,
                          fmt::format("could not examine this link: {}", error.what())}};
            return false;
        }
    }

    // The program checks come last, so that they see the final link.
    Findings plan_repairs() {
        const Analysis analysis = analyse_in_isolation(m_system, [this] {
            const std::string messages = without_escape_codes(m_attempt.err->head(k_most_messages_read));
            SystemWithDraft system(m_system, m_call, m_draft);
            return analyse_link(m_ld, m_attempt.status.result(), messages, m_repairs, m_call, system);
        });
        m_remarks = analysis.remarks;
        if (!analysis.repairs.empty() || !m_awaits_check || !m_attempt.status.ok())
            return analysis.repairs;

        const Analysis check = analyse_in_isolation(m_system, [this] {
            SystemWithDraft system(m_system, m_call, m_draft);
            return check_program(m_ld, m_plain.status.result(), all_repairs(), m_call, system);
        });
        append(m_remarks, check.remarks);
        m_awaits_check = !check.repairs.empty() || !check.remarks.empty();
        return check.repairs;
    }

    Findings all_repairs() const {
        Findings repairs = m_compile_repairs;
        append(repairs, m_repairs);
        return repairs;
    }

    void leave_note_for_next_loop() const {
        const EarlierLinks note{m_plain.status.code, m_plain.err->head(k_most_messages_read),
                                filtered(all_repairs(), &Finding::needs_compiler)};
        write_earlier_links(note, m_call.scratch, m_system);
    }

    // The next link may fail. Keep the output for that case, unless it lacks a check or a safeguard.
    void set_output_aside(size_t repairs_linked) {
        const bool lacks_safeguard =
            std::ranges::any_of(std::span(m_repairs).subspan(repairs_linked), &Finding::is_safeguard);
        if (lacks_safeguard)
            m_fallback.reset();
        if (m_attempt.status.ok() && (m_awaits_check || lacks_safeguard))
            remove_file(m_draft.place());
        else if (m_attempt.status.ok())
            m_fallback.emplace(m_draft.place(), m_attempt, repairs_linked);
        m_output_is_current = false;
    }

    void reject_unchecked_output() {
        const bool has_cause = is_in(Verdict::refusal, m_remarks, &Finding::verdict) ||
                               std::ranges::any_of(m_repairs, &Finding::needs_compiler);
        if (!has_cause)
            m_remarks.push_back({Verdict::refusal, Topic::internal,
                                 "could not check that the repairs hold for the whole program"});
        reject_output();
    }

    // If the user's own link succeeded, one of the two loops has kept its output, and now puts it back.
    void reject_output() {
        remove_file(m_draft.place());
        m_output_is_current = false;
        m_attempt = m_plain.status.ok() ? attempt_with(1, "") : m_plain;
    }

    const CallFacts& m_call;
    Invocation m_ld;
    System& m_system;
    Draft m_draft;
    LinkAttempt m_attempt;
    // The link of the command as the user gave it.
    LinkAttempt m_plain;
    // The output file is the result of m_attempt.
    bool m_output_is_current = false;
    // m_attempt has a repair of the whole program, and has not passed the program checks.
    bool m_awaits_check = false;
    std::optional<Fallback<LinkAttempt>> m_fallback;
    // Those that earlier link loops of this call asked for, and that the command now has.
    Findings m_compile_repairs;
    Findings m_repairs;
    Findings m_remarks;
};

void hand_over(const LinkOutcome& outcome, const CallFacts& call, const std::function<void()>& on_loss) {
    try {
        if (!outcome.findings.empty())
            write_findings(call.scratch, outcome.findings);
        if (call.runs_program && outcome.attempt.status.ok())
            mark_as_linked(call.scratch);
    } catch (const Error& error) {
        say(fmt::format("cannot tell what was done to this link: {}", error.what()));
        on_loss();
    }
}

} // namespace

LinkOutcome run_link_loop(const CallFacts& call, Invocation ld, System& system) {
    return LinkLoop(call, std::move(ld), system).run();
}

Status stand_in_for_linker(const std::string& name, const Strings& arguments,
                           const std::function<void()>& on_lost_findings) {
    // The compile above us may be traced for the cache, which never keeps a link.
    give_up_trace();
    unsetenv(k_trace_variable);

    const std::optional<CallFacts> call = read_facts(variable(k_call_variable));
    const Invocation ld{find_real_linker(name, call ? call->linker : LinkerSearch{}),
                        CommandLine::parse(Dialect::ld, arguments)};
    // gcc also runs the linker on the way to a link, as for -flto with -g.
    if (!call || ld.command.has(Option::query) || ld.command.has(Option::relocatable)) {
        Strings words{ld.program};
        append(words, arguments);
        replace_this_process({words});
    }

    const Draft draft(ld.command.output(), call->scratch);
    try {
        const LinkOutcome outcome = run_link_loop(*call, ld, System::real());
        draft.publish();
        if (outcome.attempt.status.signal)
            remove_file(ld.command.output());
        // ld does not fail over its stdout, so neither may we.
        outcome.attempt.out->replay([](std::string_view text) { write_all(STDOUT_FILENO, text); });
        outcome.attempt.err->replay(print_error);
        hand_over(outcome, *call, on_lost_findings);
        return outcome.attempt.status;
    } catch (const Interrupted&) {
        // make would take half a program for done.
        draft.discard();
        remove_file(ld.command.output());
        throw;
    }
}

} // namespace cudacc
