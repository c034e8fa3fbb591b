// Device code may call into another file only if both are compiled as relocatable.
#include "binary/fatbin.h"
#include "repair/compile/evidence.h"
#include "repair/repairs.h"
#include "symbols/binaries.h"
#include "symbols/names.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// nvcc leaves a host symbol for each __device__ function, which shows where it is defined.
std::string compiled_whole(const CommandLine& command, const std::string& symbol) {
    const auto is_it = [&](const Binary& file) {
        const auto has_name = [&](const Symbol& own) {
            return own.defined && identifier_of(own.name) == identifier_of(symbol);
        };
        return file.object && std::ranges::any_of(file.object->symbols(), has_name) &&
               !section_of(file.contents.bytes, k_linked_device_section).empty();
    };
    for (const std::string& input : command.values(Option::input)) {
        const Binary file(input);
        if (is_it(file))
            return input;
        for (const Binary* member : file.members())
            if (is_it(*member))
                return member->name();
    }
    return "";
}

Findings explain_device_link(const CompileEvidence& evidence) {
    const Regex undefined("^Undefined reference to '([^']*)' in '([^']*)'");
    Words lines;
    for (const Diagnostic& error : evidence.errors) {
        const auto groups = undefined.search(error.message);
        if (!groups)
            continue;
        const std::string definer = compiled_whole(evidence.command, (*groups)[1]);
        add_once(lines, cat(demangled((*groups)[1]),
                            definer.empty()
                                ? ": link the file that defines it, compiled with -dc"
                                : cat(" is in ", definer,
                                      ", which keeps no linkable device code: compile it again with -dc")));
    }
    if (lines.empty())
        return {};
    return {{Verdict::refusal, "relocatable-device-code",
             "device code needs what no relocatable object defines", shortened(lines)}};
}

} // namespace

Findings relocate_device_code(CompileEvidence& evidence) {
    const Diagnostic* error = evidence.error_with("Unresolved extern function '");
    if (!error)
        return explain_device_link(evidence);
    const std::string function = demangled(split(error->message, "'").at(1));
    const CommandLine& command = evidence.command;
    if (command.values(Option::input).size() + command.values(Option::library).size() < 2 ||
        (!command.links() && command.sources().size() < 2))
        return {{Verdict::refusal,
                 "relocatable-device-code",
                 cat("device code calls ", function, ", which is defined in no source of this command"),
                 {cat("compile ", some_of(command.sources()),
                      " and the file that defines it with -dc (-rdc=true), and link them together")}}};
    return {{.verdict = Verdict::repair,
             .name = "relocatable-device-code",
             .headline = "added -rdc=true",
             .evidence = {cat("device code calls ", function, ", which is in another file")},
             .plan = {.options = {"-rdc=true"}}}};
}

} // namespace cudacc
