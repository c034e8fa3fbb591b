#include "repair/language/type_probe.h"

#include "command/translation.h"
#include "repair/headers/error_trial.h"

namespace cudacc {
namespace {

std::string probe_variable(size_t index) {
    return fmt::format("cudacc_probe_{}", index);
}

// A compiler passes over a -Wno- that it does not know.
Strings options_of_probe(const Compilation& probe) {
    Strings options{"-g", "-O0", "-w", "-fno-lto", "-gno-split-dwarf"};
    if (probe.kind() == InputKind::c)
        append(options,
               {"-Wno-incompatible-pointer-types", "-Wno-incompatible-function-pointer-types",
                "-Wno-int-conversion", "-Wno-implicit-int", "-Wno-implicit-function-declaration",
                "-Wno-return-mismatch", "-Wno-return-type", "-Wno-declaration-missing-parameter-type"});
    return options;
}

} // namespace

std::optional<std::vector<TypeShape>> probe_types(const Compilation& compilation, const Strings& declarations,
                                                  const Strings& expressions, const CompileContext& context) {
    System& system = context.system;
    Strings lines{fmt::format("#include \"{}\"", in_folder(system.working_folder(), compilation.source))};
    append(lines, declarations);
    for (size_t i = 0; i < expressions.size(); i++)
        lines.push_back(fmt::format("__typeof__({}) {};", expressions[i], probe_variable(i)));
    const Compilation probe = with_source_text(compilation, "types", join(lines, "\n") + "\n", context);

    const std::string object = context.scratch + "/types.o";
    const auto compiles_with = [&](Strings options) {
        append(options, options_of_probe(probe));
        return system.capture(probe.process_for_object(object, for_host_compiler(probe.dialect, options)))
            .status.ok();
    };
    if (!compiles_with({}) && !(probe.kind() == InputKind::c && compiles_with({"-std=gnu17"})))
        return std::nullopt;

    const std::string bytes(system.read_or_empty(object).bytes);
    const DebugInfo described(bytes);
    std::vector<TypeShape> types;
    for (size_t i = 0; i < expressions.size(); i++) {
        const std::optional<TypeShape> type = described.variable(probe_variable(i));
        if (!type)
            return std::nullopt;
        types.push_back(*type);
    }
    return types;
}

std::string value_of_type(const std::string& type) {
    return fmt::format("((void)0, *(__typeof__({})*)0)", type);
}

} // namespace cudacc
