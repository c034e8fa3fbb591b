#include "driver/drive.h"

#include "driver/admission.h"
#include "driver/driver_loop.h"
#include "repair/repairs.h"
#include "toolchain/programs.h"
#include "toolchain/toolkit.h"
#include "util/console.h"
#include "util/error.h"
#include "util/files.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

// Only wrap sends us an nvcc that does not exist. A probe must learn that it does not.
Findings replace_absent_compiler(Call& call) {
    if (is_program(call.compiler))
        return {};
    const std::string named = call.compiler;
    if (call.probe == Probe::none && call.settings.mode != Mode::off) {
        call.compiler = find_nvcc(call.settings.nvcc);
        call.own_name.clear();
        Findings findings =
            admit(replace_vanished_nvcc(named, call.compiler), call.settings, {}, Verdict::refusal);
        if (std::ranges::any_of(findings, &Finding::is_repair) && call.settings.mode != Mode::explain)
            return findings;
        announce(call, {{.code = 1}, findings});
    }
    throw Error(cat(named, ": No such file or directory"));
}

bool awaits_objects(const Call& call) {
    return call.command.links() && !variable("MAKELEVEL").empty() &&
           !std::ranges::all_of(call.command.values(Option::input), exists);
}

} // namespace

Status drive(Call call) {
    const Findings first_repairs = replace_absent_compiler(call);
    const bool is_off = call.settings.mode == Mode::off || is_nested_call();
    const bool is_left_alone = is_off || call.probe != Probe::none;
    const bool is_dry = call.settings.dry_run && !is_nested_call() &&
                        is_one_of(call.probe, Probe::none, Probe::by_hand, Probe::streaming);
    if (is_dry && (is_left_alone || awaits_objects(call))) {
        print(shell_command(call.typed(call.command)) + "\n");
        if (!is_left_alone)
            say("this link is printed as it stands, because its objects do not exist yet");
        return {};
    }
    if (!is_off && is_one_of(call.probe, Probe::compiler_test, Probe::cmake_identification))
        return run_driver_loop(call).status;
    if (is_left_alone)
        replace_this_process(call.process(call.command.words()));

    std::ranges::for_each(call.settings.warnings, say);
    Outcome outcome = run_driver_loop(call);
    outcome.findings.insert(outcome.findings.begin(), first_repairs.begin(), first_repairs.end());
    announce(call, outcome);
    return outcome.status;
}

} // namespace cudacc
