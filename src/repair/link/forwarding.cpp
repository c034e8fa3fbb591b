#include "repair/link/forwarding.h"

#include "toolchain/programs.h"
#include "util/files.h"
#include "util/process.h"

#include <cctype>

namespace cudacc {
namespace {

// The compiler of the link knows the target. nvcc's is the one that it runs for the host.
Words assembler(const LinkEvidence& evidence) {
    const CallFacts& call = evidence.call;
    if (call.dialect == Dialect::nvcc && call.host_compiler.empty())
        return {"gcc"};
    if (call.dialect == Dialect::nvcc)
        return {is_folder(call.host_compiler) ? call.host_compiler + "/gcc" : call.host_compiler};
    Words command{shortest_name(call.compiler)};
    if (is_clang(call.compiler) && evidence.is_cross_build())
        command.push_back("--target=" + evidence.search.machine().multiarch());
    return command;
}

std::string objcopy(const LinkEvidence& evidence) {
    return evidence.search.machine() == Machine::host() ? "objcopy"
                                                        : evidence.search.machine().multiarch() + "-objcopy";
}

} // namespace

bool is_plain_identifier(std::string_view name) {
    return !name.empty() && !std::isdigit(static_cast<unsigned char>(name[0])) &&
           std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) || c == '_'; });
}

void add_alias(Plan& plan, const Forward& forward) {
    // --undefined takes the definition from an archive, and keeps it through link-time optimisation.
    append(plan.linker_options,
           {"--undefined=" + forward.to, cat("--defsym=", forward.from, "=", forward.to)});
}

bool can_write_jumps(const LinkEvidence& evidence) {
    const Machine machine = evidence.search.machine();
    return machine.is_64_bit && (machine.is_x86_64() || machine.is_aarch64());
}

void add_jumps(Plan& plan, const LinkEvidence& evidence, const std::vector<Forward>& forwards) {
    if (forwards.empty())
        return;
    const bool is_x86 = evidence.search.machine().is_x86_64();
    Words lines{".section .note.GNU-stack,\"\",%progbits", ".text", ".balign 16"};
    for (const auto& [from, to] : forwards) {
        append(lines, {".globl " + from, cat(".type ", from, ",%function")});
        if (evidence.command.shared)
            lines.push_back(".hidden " + from);
        lines.push_back(is_x86 ? cat(from, ": jmp ", to, "@PLT") : cat(from, ": b ", to));
    }
    const std::string source = evidence.generated_file("bridge", ".s");
    const std::string object = source.substr(0, source.size() - 1) + "o";
    Step step{assembler(evidence), source, lines};
    append(step.command, {"-c", source, "-o", object});
    plan.steps.push_back(step);
    plan.objects.push_back(object);
}

bool can_rename_in(const LinkEvidence& evidence, const Binary& caller) {
    // A dry run must name the caller's file, and an object that the compiler makes has no lasting name.
    const bool can_be_named =
        is_in(caller.path, evidence.call.other_inputs) || !evidence.call.settings.dry_run;
    return caller.object && !caller.object->is_lto() && caller.member_name.empty() && can_be_named &&
           !find_program(objcopy(evidence)).empty();
}

void add_renamed_copy(Plan& plan, const LinkEvidence& evidence, const Binary& caller,
                      const std::vector<Forward>& forwards) {
    const std::string copy = evidence.generated_file(cat("renamed", plan.steps.size() + 1), ".o");
    Step step{{objcopy(evidence)}};
    for (const auto& [from, to] : forwards)
        step.command.push_back(cat("--redefine-sym=", from, "=", to));
    append(step.command, {caller.path, copy});
    plan.steps.push_back(step);
    plan.replacements.push_back({Option::input, caller.path, {copy}});
}

} // namespace cudacc
