#include "repair/age/source_review.h"

#include "finding/executor.h"
#include "finding/headline.h"
#include "repair/age/host_code.h"
#include "repair/age/newer_namesakes.h"
#include "repair/age/result_uses.h"
#include "repair/passes.h"
#include "util/error.h"

#include <unistd.h>

namespace cudacc {
namespace {

// A compile pass takes every path to start from the working folder.
class FolderVisit {
public:
    FolderVisit(const std::string& folder, System& system) : m_home(system.working_folder()) {
        if (folder != m_home && chdir(folder.c_str()) != 0)
            throw Error("cannot enter " + folder);
    }
    FolderVisit(const FolderVisit&) = delete;
    FolderVisit& operator=(const FolderVisit&) = delete;
    ~FolderVisit() { [[maybe_unused]] const int status = chdir(m_home.c_str()); }

private:
    std::string m_home;
};

Invocation invocation_of(const Compilation& compilation) {
    Invocation invocation{.program = compilation.compiler,
                          .command = compilation.command(),
                          .launcher = compilation.launcher,
                          .edits = compilation.edits};
    if (!compilation.language.empty())
        invocation.command.add({"-x", compilation.language});
    invocation.command.add({"-c", compilation.source});
    return invocation;
}

Findings answers_of(const CompilePasses& passes, const CompileEvidence& evidence) {
    Findings findings;
    for (CompilePass* pass : passes)
        append(findings, with_headlines(pass(evidence), evidence.command.dialect));
    return findings;
}

// An edit is proven by the pass that makes it.
bool needs_comparison(const Finding& repair) {
    return repair.plan.all<ReplaceSpan>().size() < repair.plan.fixes.size();
}

Findings review_in_its_folder(const Compilation& compilation, const LinkModel& link) {
    const FolderVisit visit(compilation.folder, link.system());
    Invocation invocation = invocation_of(compilation);
    const CommandLine typed = invocation.command;
    const CompileContext context{link.system(), link.call.settings, typed, link.toolkit, link.call.scratch};
    const Findings no_repairs;
    Findings findings = without_switched_off(
        answers_of(age_passes(), CompileEvidence(context, invocation, no_repairs, {})), context.settings);

    const Findings repairs = filtered(findings, &Finding::is_repair);
    if (std::ranges::none_of(repairs, needs_comparison))
        return findings;
    for (const Finding& repair : repairs)
        apply(repair.plan, invocation);
    append(findings, answers_of(proof_passes(), CompileEvidence(context, invocation, repairs, {})));
    return findings;
}

void rebase_edits(Finding& finding, const Compilation& compilation) {
    const auto rebase = Overloaded{
        [&](AddInclude& edit) { edit.file = compilation.path_of(edit.file); },
        [&](auto& edit) { edit.place.file = compilation.path_of(edit.place.file); },
    };
    for (Fix& fix : finding.plan.fixes)
        if (auto* edit = std::get_if<ReplaceSpan>(&fix))
            rebase(*edit);
    if (auto* edits = std::get_if<SourceEdits>(&finding.lasting))
        for (SourceEdit& edit : *edits)
            std::visit(rebase, edit);
}

} // namespace

Findings without_switched_off(Findings findings, const Settings& settings) {
    std::erase_if(findings, [&](const Finding& finding) {
        return row_of(finding.topic).is_repair() && !settings.allows(finding.topic);
    });
    return findings;
}

Findings review_compiled_source(const Compilation& compilation, const LinkModel& link) {
    if (!compilation.is_in_c_family() || !link.system().is_file(compilation.path_of(compilation.source)))
        return {};
    Findings findings = review_in_its_folder(compilation, link);
    for (Finding& finding : findings)
        rebase_edits(finding, compilation);
    return findings;
}

bool loses_calls_to_library(const Compilation& compilation, const Fixes& raising, const LinkModel& link) {
    const FolderVisit visit(compilation.folder, link.system());
    Invocation invocation = invocation_of(compilation);
    const CommandLine typed = invocation.command;
    const CompileContext context{link.system(), link.call.settings, typed, link.toolkit, link.call.scratch};
    const Findings repairs{
        {.verdict = Verdict::repair, .topic = Topic::language_standard, .plan = {.fixes = raising}}};
    apply(repairs[0].plan, invocation);
    return !keep_calls_under_later_standard(CompileEvidence(context, invocation, repairs, {})).empty();
}

std::optional<std::string> first_used_result(const Strings& functions, const Compilation& compilation,
                                             const LinkModel& link) {
    if (!compilation.is_in_c_family() || !link.system().is_file(compilation.path_of(compilation.source)))
        return functions[0];
    const FolderVisit visit(compilation.folder, link.system());
    const Invocation invocation = invocation_of(compilation);
    const CompileContext context{link.system(), link.call.settings, invocation.command, link.toolkit,
                                 link.call.scratch};
    const Findings no_repairs;
    const CompileEvidence evidence(context, invocation, no_repairs, {});
    const std::optional<HostCode> code = HostCode::of(evidence);
    if (!code)
        return functions[0];
    for (const std::string& function : functions)
        if (may_use_result_of(function, code->tokens))
            return function;
    return std::nullopt;
}

} // namespace cudacc
