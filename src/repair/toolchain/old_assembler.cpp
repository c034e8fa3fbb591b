// gcc brings no assembler, and runs the first `as` that it finds. On a cluster, a module's gcc often meets
// the system's old one, which does not know the instructions of recent CPUs.
#include "repair/toolchain/experiment.h"
#include "tables/machine.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// The instruction, directive or option that the assembler does not know, or "".
std::string unknown_to_assembler(const std::string& messages) {
    static const Regex complaint("(" + join(machine_tables().assembler_complaints, "|") +
                                 ") [`']([-.{}A-Za-z_0-9]+)");
    const std::optional<Strings> groups = complaint.search(messages);
    if (!groups)
        return "";
    return groups->back();
}

// "2.30", from "GNU assembler (GNU Binutils) 2.30-119.el8".
std::string version_of_assembler(const std::string& assembler, System& system) {
    const auto found = Regex("[0-9]+\\.[0-9]+").search(system.capture({{assembler, "--version"}}).out);
    if (!found)
        return "";
    return (*found)[0];
}

// gcc's built-ins have longer names, such as __builtin_ia32_vpdpbusd_v8si.
bool mentions_instruction(const std::string& code, const std::string& name) {
    for (size_t at = code.find(name); at != std::string::npos; at = code.find(name, at + 1))
        if (!matches("[A-Za-z0-9_]", code.substr(at + name.size(), 1)))
            return true;
    return false;
}

} // namespace

Findings explain_old_assembler(const CompileEvidence& evidence) {
    const std::string unknown = unknown_to_assembler(evidence.run.messages);
    const std::optional<Experiment> failed = experiment_for(evidence);
    if (unknown.empty() || !failed)
        return {};
    System& system = evidence.context.system;
    const std::string compiler = host_compiler_of(evidence);
    const std::string assembler =
        find_program(std::string(trim(system.capture({{compiler, "-print-prog-name=as"}}).out)));
    if (assembler.empty())
        return {};

    Finding finding{Verdict::refusal, Topic::broken_toolchain,
                    fmt::format("the assembler {} {} does not know {}", assembler,
                                version_of_assembler(assembler, system), unknown)};
    Strings tried{assembler};
    for (const std::string& other : places_for_program("as")) {
        if (!system.is_file(other) || system.is_among(other, tried))
            continue;
        tried.push_back(other);
        Strings options{fmt::format("-B{}/", folder_of(other))};
        if (evidence.is_nvcc())
            options.insert(options.begin(), "-Xcompiler");
        if (failed->with_options(options).mends(*failed)) {
            finding.reasons = {fmt::format("{} {} does: add {} to the compiler's options", other,
                                           version_of_assembler(other, system), join(options))};
            return {finding};
        }
    }
    // What the user wrote, in inline assembly or after -Wa, may simply be wrong.
    if (contains(join(evidence.command.words()), unknown) ||
        mentions_instruction(failed->output_of({"-E"}), unknown))
        return {};
    finding.reasons = {
        fmt::format("it is older than {}, which wrote that: install or load later binutils, and "
                    "put their as first on PATH",
                    compiler)};
    return {finding};
}

} // namespace cudacc
