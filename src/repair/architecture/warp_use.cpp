#include "repair/architecture/warp_use.h"

#include "binary/hash.h"
#include "repair/architecture/device_sources.h"
#include "repair/architecture/launch_aliases.h"
#include "repair/proof/preprocessing.h"
#include "repair/proof/trial.h"
#include "repair/warp/spinning.h"
#include "settings/installation.h"
#include "source/failure_signs.h"
#include "source/name_uses.h"
#include "source/text_changes.h"
#include "tables/drift.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// The last major version whose ptxas is known to take the label.
constexpr int k_last_tested_toolkit = 13;

// PTX has absolute paths. A message gives the one by which the command or an #include reaches the file.
std::string path_as_written(const std::string& path, const Compilation& compilation,
                            const CompileContext& context) {
    for (const SourceFile& file : context.unit(compilation).own_files)
        if (context.system.same_file(file.path, compilation.path_of(path)))
            return file.path;
    return compilation.path_of(path);
}

// cicc takes only one level.
Compilation without_level_for_cicc(Compilation compilation) {
    Strings options;
    for (const std::string& option : compilation.options) {
        if (!options.empty() && options.back() == "-Xcicc" && matches("-@(O|opt=)[0-9]", option))
            options.pop_back();
        else if (!matches("-Xcicc=-@(O|opt=)[0-9]", option))
            options.push_back(option);
    }
    compilation.options = options;
    return compilation;
}

bool names_call_of_later_gpus(const Compilation& compilation, const CompileContext& context) {
    return !uses_of(context.unit(compilation), drift_tables().names_after_lockstep).empty();
}

// A compile of one pass to PTX with lines.
struct PtxTrial {
    PtxTrial(const Compilation& compilation, const PreprocessorPass& pass, Strings more,
             const CompileContext& context)
        : single(for_target(compilation, pass, context.system)), options(std::move(more)) {
        // Debug code keeps its indexes in memory, where they cannot be followed.
        std::erase_if(single.options, is_device_debug_option);
        append(options, {"-ptx", "-lineinfo", "-w"});
        const uint64_t key = hash_of(join(single.process(options).command) + single.folder);
        output = fmt::format("{}/warps-{:x}.ptx", context.scratch, key);
        append(options, {"-o", output});
    }

    Captured run(System& system) const { return run_for_target(single, options, system); }

    Compilation single;
    Strings options;
    std::string output;
};

// Lockstep is given after a look at the PTX without it. If it changes only the label, that PTX serves again.
Compilation as_already_compiled(const Compilation& compilation, const CompileContext& context) {
    const std::vector<PreprocessorPass> passes = passes_of(compilation, context);
    if (compilation.launcher.empty() || passes.size() < 2)
        return compilation;
    Compilation plain = compilation;
    plain.launcher.clear();
    const PtxTrial earlier(plain, passes.at(1), {}, context);
    if (!context.system.is_file(earlier.output) || may_change_in_lockstep(plain, context))
        return compilation;
    return plain;
}

// One pass of a source, as the compiler has translated it.
class DeviceCode {
public:
    DeviceCode(const Compilation& compilation, const PreprocessorPass& pass, const Strings& options,
               const CompileContext& context)
        : m_source(compilation.source) {
        const PtxTrial trial(compilation, pass, options, context);
        // The safeguards ask more than once.
        if (!context.system.is_file(trial.output)) {
            const Captured run = trial.run(context.system);
            is_known = run.status.ok();
            has_errors = !is_known && has_error_in_file(parse_errors(run.err));
        }
        m_module = read_ptx(context.system.read_or_empty(trial.output).bytes);
        for (const auto& [number, path] : m_module.files) {
            if (is_of_modern_library(path, context))
                m_trusted_files.push_back(number);
            else if (!context.is_installed(path))
                m_own_files[number] = path_as_written(path, compilation, context);
        }
    }

    bool is_known = true;
    bool has_errors = false;

    std::vector<Exchange> exchanges(ExchangeSearch search = {}) const {
        search.is_trusted = [&](int file) { return is_in(file, m_trusted_files); };
        return find_exchanges(m_module, search);
    }

    void add_launches_of(const TranslationUnit& unit) { add_aliased_kernels(m_module, unit.own_files); }

    bool may_spin() const { return may_spin_within_warp(m_module); }

    std::set<std::string> kernels_without_shared_memory() const {
        const auto may_use_it = [](const PtxInstruction& instruction) {
            return instruction.space() == MemorySpace::shared || instruction.opcode == "call";
        };
        std::set<std::string> names;
        for (const auto& [name, function] : m_module.functions)
            if (function.is_kernel && std::ranges::none_of(function.body, may_use_it))
                names.insert(name);
        return names;
    }

    // The innermost line of the project's.
    Place place_of(const std::vector<PtxLine>& lines) const {
        for (const PtxLine& line : lines)
            if (m_own_files.contains(line.file))
                return {m_own_files.at(line.file), line.line};
        if (!lines.empty() && m_module.files.contains(lines[0].file))
            return {m_module.files.at(lines[0].file), lines[0].line};
        return {m_source, 1};
    }

    // Such code was not written for lockstep, and would not compile for it.
    bool needs_later_gpu() const {
        const auto is_later = [&](const PtxInstruction& instruction) {
            return is_in(instruction.opcode, drift_tables().instructions_after_lockstep) &&
                   (instruction.lines.empty() || !is_in(instruction.lines[0].file, m_trusted_files));
        };
        return std::ranges::any_of(m_module.functions, [&](const auto& function) {
            return std::ranges::any_of(function.second.body, is_later);
        });
    }

private:
    std::string m_source;
    PtxModule m_module;
    std::vector<int> m_trusted_files;
    std::map<int, std::string> m_own_files;
};

// Unoptimised code takes the value of `b = x` in `a = b = x` from memory. That asks for no other thread's.
bool is_within_one_assignment(const PlainExchange& exchange, const CompileContext& context) {
    if (exchange.store != exchange.load)
        return false;
    const std::vector<Token> line =
        filtered(context.file(exchange.store.file).tokens,
                 [&](const Token& token) { return token.line == exchange.store.line; });
    if (!is_in("=", line, &Token::text))
        return false;
    return std::ranges::find(line, ";", &Token::text) >= line.end() - 1;
}

// The optimised code no longer shows what was meant. It may have all loads ahead of one store, as
// `cells[x] = cells[x + 1]` has, which is right in lockstep, or no load at all. The unoptimised code shows
// whether a load was meant to see a store. But its loops are not unrolled, and it has paths that no thread
// takes. So an exchange counts if both show something of it. Nothing if the unoptimised code is needed and
// cannot be had.
std::optional<std::vector<PlainExchange>>
plain_exchanges_in(const Compilation& compilation, const PreprocessorPass& pass, const DeviceCode& optimised,
                   const std::vector<Exchange>& exchanges, const CompileContext& context) {
    const std::vector<Exchange> suspects = filtered(exchanges, [](const Exchange& exchange) {
        return exchange.is_open_to_optimiser || exchange.is_in_shared_memory || exchange.is_lone_store;
    });
    // The optimiser deletes an array once it has replaced each load with the value that the thread stored.
    std::set<std::string> maybe_emptied;
    if (may_mention(compilation, "__shared__", context))
        maybe_emptied = optimised.kernels_without_shared_memory();
    if ((suspects.empty() && maybe_emptied.empty()) ||
        std::ranges::any_of(compilation.options, is_device_debug_option))
        return std::vector<PlainExchange>();
    const auto as_plain = [](const Exchange& exchange, const DeviceCode& code) {
        return PlainExchange{code.place_of(exchange.write), code.place_of(exchange.other),
                             exchange.is_in_shared_memory};
    };
    std::set<std::string> suspect_functions;
    std::vector<PlainExchange> compiled;
    for (const Exchange& suspect : suspects) {
        suspect_functions.insert(suspect.function);
        if (suspect.is_open_to_optimiser)
            add_once(compiled, as_plain(suspect, optimised));
    }
    const DeviceCode unoptimised(without_level_for_cicc(compilation), pass, {"-Xcicc", "-O0"}, context);
    if (!unoptimised.is_known)
        return std::nullopt;

    std::vector<PlainExchange> found;
    const auto add_with_load_first = [&](PlainExchange exchange) {
        exchange.load_comes_first = true;
        add_once(found, exchange);
    };
    std::vector<PlainExchange> with_load_last;
    for (const Exchange& exchange : optimised.exchanges({.stops_at_fences = true})) {
        if (exchange.is_open_to_optimiser && exchange.passes_plain_value)
            add_once(with_load_last, as_plain(exchange, optimised));
        if (exchange.store_may_overtake)
            add_with_load_first(as_plain(exchange, optimised));
    }

    for (const Exchange& exchange : unoptimised.exchanges({.stops_at_fences = true})) {
        PlainExchange written = as_plain(exchange, unoptimised);
        if (exchange.is_read_back_at_once && is_within_one_assignment(written, context))
            continue;
        if (!exchange.passes_plain_value) {
            // The load was to come first, and the optimiser has put it off.
            if (is_in(written, with_load_last))
                add_with_load_first(written);
            continue;
        }
        const PlainExchange* suspect =
            find_first(compiled, [&](const PlainExchange& other) { return other.load == written.load; });
        if (suspect)
            written.is_in_shared_memory = suspect->is_in_shared_memory;
        const bool is_in_suspect_function =
            suspect_functions.contains(exchange.function) ||
            (exchange.is_in_shared_memory && maybe_emptied.contains(exchange.function));
        if (suspect || (exchange.is_open_to_optimiser && is_in_suspect_function))
            add_once(found, written);
    }
    return found;
}

// A long list of architectures mostly compiles one text again and again.
std::vector<PreprocessorPass> distinct_device_passes(const Compilation& compilation,
                                                     const CompileContext& context) {
    const auto have_same_text = [&](const PreprocessorPass& first, const PreprocessorPass& second) {
        if (!may_mention(compilation, "_ARCH", context))
            return true;
        const PreprocessorRun& before = preprocess(compilation, first, context);
        const PreprocessorRun& after = preprocess(compilation, second, context);
        return before.is_whole && after.is_whole && changes_between(before.text, after.text).empty();
    };
    std::vector<PreprocessorPass> passes;
    for (const PreprocessorPass& pass : passes_of(compilation, context))
        if (pass.side == Side::device && (passes.empty() || !have_same_text(passes.back(), pass)))
            passes.push_back(pass);
    return passes;
}

void add_sign(WarpUse& use, Certainty certainty, const std::function<Place()>& place) {
    if (use.sign_of_lockstep && certainty <= use.certainty)
        return;
    use.sign_of_lockstep = place();
    use.certainty = certainty;
}

} // namespace

WarpUse warp_use_of(const Compilation& repaired, const CompileContext& context) {
    const Compilation compilation = as_already_compiled(repaired, context);
    WarpUse use;
    const std::vector<Place> calls = uses_of(context.unit(compilation), drift_tables().maskless_warp_calls);
    if (!calls.empty())
        use.sign_of_lockstep = calls[0];
    if (!may_have_own_device_code(compilation, context))
        return use;

    for (const PreprocessorPass& pass : distinct_device_passes(compilation, context)) {
        DeviceCode code(compilation, pass, {}, context);
        // An option or a host compiler may still await its repair.
        use.has_errors = code.has_errors || (!code.is_known && fails_to_compile(compilation, context));
        if (use.has_errors)
            break;
        if (!code.is_known) {
            use.is_guess = true;
            add_sign(use, Certainty::unclear_in_shared, [&] { return code.place_of({}); });
        }
        code.add_launches_of(context.unit(compilation));
        std::vector<Exchange> exchanges =
            code.exchanges({.finds_lone_stores = true, .allows_for_odd_launches = true});
        if (is_in(true, exchanges, &Exchange::takes_odd_launch) &&
            (names_call_of_later_gpus(compilation, context) || code.may_spin()))
            std::erase_if(exchanges, std::mem_fn(&Exchange::takes_odd_launch));
        const bool is_for_later_gpu = code.needs_later_gpu();
        for (const Exchange& exchange : exchanges)
            if (!exchange.is_lone_store && (exchange.certainty == Certainty::evident || !is_for_later_gpu))
                add_sign(use, exchange.certainty, [&] { return code.place_of(exchange.write); });
        if (is_for_later_gpu && !use.sign_of_lockstep)
            continue;
        const auto plain_exchanges = plain_exchanges_in(compilation, pass, code, exchanges, context);
        if (!plain_exchanges && code.is_known) {
            use.may_have_lost_accesses = true;
            add_sign(use, Certainty::unclear_in_shared, [&] { return code.place_of({}); });
        }
        for (const PlainExchange& plain : plain_exchanges.value_or(std::vector<PlainExchange>())) {
            add_once(use.plain_exchanges, plain);
            add_sign(use, Certainty::evident, [&] { return plain.store; });
        }
    }
    return use;
}

bool is_written_for_later_gpus(const Compilation& compilation, const CompileContext& context) {
    if (names_call_of_later_gpus(compilation, context))
        return true;
    if (!may_have_own_device_code(compilation, context))
        return false;
    const DeviceCode code(compilation, passes_of(compilation, context).back(), {}, context);
    return code.needs_later_gpu() || code.may_spin();
}

std::string reason_for_lockstep(const std::string& place) {
    return place + " may count on a warp's threads running in lockstep, as they did before sm_70";
}

std::string reason_for_plain_exchange(const PlainExchange& exchange) {
    return fmt::format("{} reads what another thread writes at {}, with no barrier and no volatile",
                       exchange.load.text(), exchange.store.text());
}

std::optional<ReplaceCompiler> lockstep_launcher(const CompileContext& context) {
    if (leading_number(context.toolkit.version(context.system)) > k_last_tested_toolkit)
        return std::nullopt;
    return ReplaceCompiler{.program = "", .launcher = installed_file("lockstep/nvcc-lockstep")};
}

bool has_same_text_in_lockstep(const Compilation& compilation, const ReplaceCompiler& launcher,
                               const CompileContext& context) {
    Compilation in_lockstep = compilation;
    in_lockstep.launcher = launcher.launcher;
    const PreprocessorPass pass = passes_of(compilation, context).back();
    const PreprocessorRun& before = preprocess(compilation, pass, context);
    const PreprocessorRun& after = preprocess(in_lockstep, pass, context);
    return before.is_whole && after.is_whole && changes_between(before.text, after.text).empty();
}

bool can_have_lockstep(const Compilation& compilation, const CompileContext& context) {
    const std::optional<ReplaceCompiler> launcher = lockstep_launcher(context);
    if (!launcher || !has_same_text_in_lockstep(compilation, *launcher, context))
        return false;
    Compilation in_lockstep = compilation;
    in_lockstep.launcher = launcher->launcher;
    // Only ptxas rejects an instruction of inline PTX.
    if (!uses_of(context.unit(compilation), {"asm", "__asm", "__asm__"}).empty())
        return !fails_to_compile(in_lockstep, context);
    return DeviceCode(in_lockstep, distinct_device_passes(in_lockstep, context).at(0), {}, context).is_known;
}

} // namespace cudacc
