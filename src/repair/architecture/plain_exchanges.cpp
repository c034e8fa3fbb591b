// Shared memory is declared volatile, as NVIDIA advised when its compilers began to keep it in registers.
// That does not compile for a struct, or if the address goes to a plain pointer. Then, and for global memory,
// a fence goes behind the earlier access and ahead of the later one.
//
// The tokens only propose the places. The proof is the compiler's: the edited source compiles, and its PTX
// has no plain exchange left. Either edit can only make it keep more accesses.
#include "repair/architecture/plain_exchanges.h"

#include "repair/architecture/fences.h"
#include "repair/language/trial_errors.h"

namespace cudacc {
namespace {

// The first token of the statement, or of the parameter, that holds this one.
size_t start_of_declaration(const SourceFile& file, size_t index, const Strings& boundaries) {
    while (index > 0 && !is_in(file.text_at(index - 1), boundaries) &&
           file.tokens[index - 1].in_directive == file.tokens[index].in_directive)
        index--;
    return index;
}

std::optional<size_t> earlier_in_statement(const SourceFile& file, size_t index, std::string_view word) {
    for (size_t i = start_of_declaration(file, index, {";", "{", "}"}); i < index; i++)
        if (file.text_at(i) == word)
            return i;
    return std::nullopt;
}

// If that name is declared there, as shared memory or as a pointer: the token before which `volatile` goes.
std::optional<size_t> place_for_volatile(const SourceFile& file, size_t name) {
    if (file.text_at(name - 1) == "[" || !is_one_of(file.text_at(name + 1), "[", ";", ",", "=", ")"))
        return std::nullopt;
    if (const std::optional<size_t> shared = earlier_in_statement(file, name, "__shared__"))
        return *shared + 1;
    const size_t start = start_of_declaration(file, name, {";", "{", "}", "(", ","});
    size_t star = name - 1;
    if (file.text_at(star).starts_with("__restrict"))
        star--;
    if (file.text_at(star) != "*" || star <= start || earlier_in_statement(file, name, "__global__"))
        return std::nullopt;
    for (size_t i = start; i < star; i++)
        if (!file.tokens[i].is_identifier() || is_one_of(file.text_at(i), "return", "else", "volatile"))
            return std::nullopt;
    return start;
}

// The nearest one above a use. All of a file's declarations of an extern array must agree.
std::vector<size_t> declarations_of_use(const SourceFile& file, size_t use, std::string_view name) {
    size_t nearest = use;
    while (nearest > 0 && !(file.text_at(nearest) == name && place_for_volatile(file, nearest)))
        nearest--;
    if (nearest == 0)
        return {};
    if (!earlier_in_statement(file, nearest, "extern"))
        return {nearest};
    std::vector<size_t> all;
    for (size_t i = 1; i < file.tokens.size(); i++)
        if (file.text_at(i) == name && earlier_in_statement(file, i, "extern"))
            all.push_back(i);
    return all;
}

void propose_volatile(const AccessLine& line, std::vector<ReplaceSpan>& edits) {
    const SourceFile& file = *line.file;
    for (const AccessLine::Name& name : line.names) {
        for (const size_t declaration : declarations_of_use(file, name.use, name.text())) {
            const std::optional<size_t> position = place_for_volatile(file, declaration);
            if (!position || file.text_at(*position) == "volatile" ||
                file.text_at(*position - 1) == "volatile")
                continue;
            const Token& type = file.tokens[*position];
            add_once(edits,
                     {file.place_of(type), std::string(type.text), fmt::format("volatile {}", type.text)});
        }
    }
}

bool is_mended_by(const std::vector<ReplaceSpan>& edits, const Compilation& compilation,
                  const CompileContext& context) {
    if (edits.empty())
        return false;
    const WarpUse use = warp_use_of(with_spans(compilation, edits, context.system), context);
    return !use.has_errors && !use.is_guess && !use.needs_more_than_lockstep();
}

Finding refuse_unseen_accesses(const Compilation& compilation) {
    return {Verdict::refusal,
            Topic::warp_lockstep,
            fmt::format("cannot tell whether {} passes values within a warp without volatile",
                        compilation.source),
            {"today's compilers keep such values in registers, and only the unoptimised code would show them",
             "the source does not compile with -Xcicc -O0: correct that, or build it with -G"}};
}

Finding repair_by_edits(const std::string& what_is_done, const std::vector<ReplaceSpan>& edits,
                        const PlainExchange& exchange) {
    Finding finding{.verdict = Verdict::repair,
                    .topic = Topic::warp_lockstep,
                    .reasons = {reason_for_plain_exchange(exchange)}};
    Strings places;
    for (const ReplaceSpan& edit : edits) {
        finding.plan.add(edit);
        add_once(places, edit.place.text());
    }
    finding.headline = fmt::format("{} at {}", what_is_done, some_of(places));
    return finding;
}

} // namespace

Finding mend_plain_exchanges(const Compilation& compilation, const WarpUse& use,
                             const CompileContext& context) {
    if (use.may_have_lost_accesses)
        return refuse_unseen_accesses(compilation);
    const std::vector<PlainExchange>& exchanges = use.plain_exchanges;
    const OwnMacros macros(context.unit(compilation).own_files);
    std::vector<ReplaceSpan> qualifiers;
    Fences in_global_memory(macros);
    Fences everywhere(macros);
    for (const PlainExchange& exchange : exchanges) {
        AccessLine earlier = AccessLine::read(context.file(exchange.store.file), exchange.store.line, macros);
        AccessLine later = AccessLine::read(context.file(exchange.load.file), exchange.load.line, macros);
        keep_common_names(earlier, later);
        if (context.is_installed(exchange.store.file))
            earlier.names.clear();
        if (context.is_installed(exchange.load.file))
            later.names.clear();
        if (exchange.load_comes_first)
            std::swap(earlier, later);

        everywhere.add(earlier, later);
        if (exchange.is_in_shared_memory) {
            propose_volatile(earlier, qualifiers);
            propose_volatile(later, qualifiers);
        } else {
            in_global_memory.add(earlier, later);
        }
    }

    const PlainExchange& first = exchanges[0];
    if (!qualifiers.empty()) {
        std::string what_is_done = "made shared memory volatile";
        if (!std::ranges::all_of(exchanges, &PlainExchange::is_in_shared_memory))
            what_is_done += " and added __threadfence_block()";
        append(qualifiers, in_global_memory.edits());
        if (is_mended_by(qualifiers, compilation, context))
            return repair_by_edits(what_is_done, qualifiers, first);
    }
    if (is_mended_by(everywhere.edits(), compilation, context))
        return repair_by_edits("added __threadfence_block()", everywhere.edits(), first);
    return {Verdict::refusal,
            Topic::warp_lockstep,
            reason_for_plain_exchange(first),
            {"today's compilers keep such values in registers, so the result would be wrong even in lockstep",
             "put __syncwarp() between the write and the read, or access that memory through a volatile "
             "pointer"}};
}

} // namespace cudacc
