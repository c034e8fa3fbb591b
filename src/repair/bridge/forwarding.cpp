#include "repair/bridge/forwarding.h"

#include "toolchain/programs.h"
#include "util/pattern.h"

#include <cctype>
#include <map>

namespace cudacc {
namespace {

enum class Way {
    alias,
    jump,
    renamed_copy, // of the caller: one address, also in a shared library
};

struct Renaming {
    const Binary* caller = nullptr;
    std::vector<Forward> forwards;
};

Way way_for(const Bridge& bridge) {
    if (!bridge.target.file->image)
        return Way::alias;
    return bridge.needs_one_address ? Way::renamed_copy : Way::jump;
}

std::string objcopy(const LinkModel& link) {
    if (link.search.machine() == Machine::host())
        return "objcopy";
    return link.search.machine().multiarch() + "-objcopy";
}

// GNU ld reads `add` or `fab` as a number with a suffix for its base, and MAX as a keyword. lld and mold take
// quotes for a part of the name.
std::string in_expression(const LinkModel& link, const std::string& symbol) {
    static const Regex number_or_keyword("^([0-9A-Fa-f]+[HhXxBbOoDd]|[A-Z0-9_]+|l|o|len|org)$");
    if (link.linker == LinkerKind::bfd && number_or_keyword.search(symbol))
        return fmt::format("\"{}\"", symbol);
    return symbol;
}

bool can_rename_in(const LinkModel& link, const Binary& caller) {
    const Origin* origin = link.origins.of(caller);
    const bool can_compile = origin && !writes_profile(origin->compilation);
    return caller.object && !caller.object->is_lto() && caller.member_name.empty() &&
           (is_in(caller.path, link.call.inputs.prebuilt) || can_compile) &&
           !find_real_program(objcopy(link)).empty();
}

void add_renamed_copy(Plan& plan, const LinkModel& link, const Binary& caller,
                      const std::vector<Forward>& forwards, GeneratedFiles& files) {
    const std::string copy = files.name("renamed", ".o");
    Strings command{objcopy(link)};
    for (const auto& [from, to] : forwards)
        command.push_back(fmt::format("--redefine-sym={}={}", from, to));
    const Origin* origin = link.origins.of(caller);
    if (is_in(caller.path, link.call.inputs.prebuilt)) {
        append(command, {caller.path, copy});
    } else {
        // The compiler's temporary object has no name that a printed command could use.
        append(command, {add_compile_step(plan, *origin, {AddOptions{{"-w"}}}, files), copy});
        plan.add(ReplaceArgument{Option::input, origin->compilation.source, {copy}});
    }
    if (origin)
        link.origins.expect(copy, *origin);
    append(plan.fixes, {RunTool{command}, ReplaceArgument{Option::input, caller.path, {copy}}});
}

} // namespace

Strings host_compiler_command(const LinkModel& link) {
    const CallFacts& call = link.call;
    if (call.dialect == Dialect::nvcc && call.host_compiler.empty())
        return {"gcc"};
    if (call.dialect == Dialect::nvcc && link.system().is_folder(call.host_compiler))
        return {call.host_compiler + "/gcc"};
    if (call.dialect == Dialect::nvcc)
        return {call.host_compiler};
    Strings command{shortest_name(call.compiler)};
    if (is_clang(call.compiler) && link.is_cross_build())
        command.push_back("--target=" + link.search.machine().multiarch());
    return command;
}

bool is_plain_identifier(std::string_view name) {
    return !name.empty() && !std::isdigit(static_cast<unsigned char>(name[0])) &&
           std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) || c == '_'; });
}

void add_aliases(Plan& plan, const LinkModel& link, const std::vector<Forward>& forwards) {
    Strings options;
    // --undefined takes the definition from an archive, and keeps it through link-time optimisation.
    for (const auto& [from, to] : forwards)
        append(options, {"--undefined=" + to,
                         fmt::format("--defsym={}={}", in_expression(link, from), in_expression(link, to))});
    if (!options.empty())
        plan.add(AddOptions{options, Tool::linker});
}

bool can_write_jumps(const LinkModel& link) {
    const Machine machine = link.search.machine();
    return machine.is_64_bit && (machine.is_x86_64() || machine.is_aarch64());
}

void add_jumps(Plan& plan, const LinkModel& link, const std::vector<Forward>& forwards,
               GeneratedFiles& files) {
    if (forwards.empty())
        return;
    const bool is_x86 = link.search.machine().is_x86_64();
    Strings lines{".section .note.GNU-stack,\"\",%progbits", ".text", ".balign 16"};
    for (const auto& [from, to] : forwards) {
        append(lines, {".globl " + from, fmt::format(".type {},%function", from)});
        if (link.command.shared)
            lines.push_back(".hidden " + from);
        if (is_x86)
            lines.push_back(fmt::format("{}: jmp {}@PLT", from, to));
        else
            lines.push_back(fmt::format("{}: b {}", from, to));
    }
    const std::string source = files.name("bridge", ".s");
    const std::string object = files.name("bridge", ".o");
    Strings command = host_compiler_command(link);
    append(command, {"-c", source, "-o", object});
    append(plan.fixes, {WriteFile{source, lines}, RunTool{command}, AddObject{object}});
}

bool can_build(const LinkModel& link, const Bridge& bridge) {
    if (!is_plain_identifier(bridge.need->name.text) || !is_plain_identifier(bridge.target.symbol.name))
        return false;
    if (way_for(bridge) == Way::jump)
        return can_write_jumps(link);
    const auto can_rename = [&](const Binary* user) { return can_rename_in(link, *user); };
    return way_for(bridge) == Way::alias || std::ranges::all_of(bridge.need->users, can_rename);
}

Plan plan_bridges(const LinkEvidence& evidence, const std::vector<Bridge>& bridges) {
    std::map<Way, std::vector<Forward>> forwards;
    std::map<std::string, Renaming> renamings;
    for (const Bridge& bridge : bridges) {
        const Forward forward{std::string(bridge.need->name.text), std::string(bridge.target.symbol.name)};
        forwards[way_for(bridge)].push_back(forward);
        if (way_for(bridge) != Way::renamed_copy)
            continue;
        for (const Binary* user : bridge.need->users) {
            renamings[user->path].caller = user;
            renamings[user->path].forwards.push_back(forward);
        }
    }
    Plan plan{Phase::link};
    GeneratedFiles files = evidence.generated_files();
    add_aliases(plan, evidence.link, forwards[Way::alias]);
    add_jumps(plan, evidence.link, forwards[Way::jump], files);
    for (const auto& [path, renaming] : renamings)
        add_renamed_copy(plan, evidence.link, *renaming.caller, renaming.forwards, files);
    return plan;
}

} // namespace cudacc
