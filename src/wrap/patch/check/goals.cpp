#include "wrap/patch/check/goals.h"

#include "command/architectures.h"
#include "util/files.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// CMake names a library by its path.
bool is_same_library(const Term& wanted, const Term& term) {
    return term.kind == Term::library && wanted.value.starts_with("-l") &&
           matches(fmt::format("/*/lib{}.@(a|so*)", wanted.value.substr(2)), term.value);
}

size_t distance_of_gpus(const Wish& wish, const Terms& now) {
    BuildStep repaired = BuildStep::of(*wish.call);
    std::erase_if(repaired.command.arguments, [&](const Argument& argument) {
        return is_in(argument.words, wish.replacements, &Replacement::old_words);
    });
    repaired.command.add(wish.new_words());
    const Terms wanted = of_kind(Term::gpu_code, terms_of(repaired));
    const Terms new_terms = terms_of(wish.new_words(), repaired);

    size_t distance = 0;
    for (const Term& term : of_kind(Term::gpu_code, now)) {
        // The new architecture may bring both its machine code and its PTX.
        const bool is_of_new_architecture =
            is_in(term.name, new_terms, &Term::name) &&
            GpuCode::parse(term.value).number == GpuCode::parse(term.name).number;
        // One unwanted code weighs more than all missing ones.
        if (!is_in(term, wanted) && !is_of_new_architecture)
            distance += wanted.size() + 1;
    }
    for (const Term& term : wanted) {
        const bool ptx_serves =
            is_in(term, new_terms) && is_in(Term{Term::gpu_code, term.name, term.name}, now);
        if (!is_in(term, now) && term.name != "-arch=" && !ptx_serves)
            distance++;
    }
    return distance;
}

// Errs towards yes: only a library that can be read, and names none of them, is known not to.
bool may_need_symbols(const Term& input, const Finding& repair) {
    const Contents file = System::real().read_or_empty(input.value);
    return input.kind == Term::input || repair.symbols.empty() ||
           !(file.bytes.starts_with("!<arch>") || file.bytes.starts_with("\177ELF")) ||
           contains(file.bytes, ".gnu.lto") ||
           std::ranges::any_of(repair.symbols,
                               [&](const std::string& symbol) { return contains(file.bytes, symbol); });
}

// A library must follow the inputs that need it, and an option the ones that it is to override.
bool is_in_place(const Term& wanted, const Wish& wish, const Terms& before, const Terms& now,
                 Dialect dialect) {
    const auto is_it = [&](const Term& term) { return term == wanted || is_same_library(wanted, term); };
    const auto must_yield = [&](const Term& term) {
        if (wanted.kind == Term::library)
            return dialect != Dialect::nvcc && is_one_of(term.kind, Term::input, Term::library) &&
                   !is_implicit_library(term) && is_in(term, before) &&
                   may_need_symbols(term, *wish.placement->repair);
        return !wanted.name.empty() && term.name == wanted.name && is_in(term, before) &&
               !is_one_of(term.name, "-L", "-isystem");
    };
    if (wish.addition->goes_first)
        return std::ranges::any_of(now, is_it) &&
               std::none_of(now.begin(), std::ranges::find_if(now, is_it), must_yield);
    const auto last = std::find_if(now.rbegin(), now.rend(), is_it);
    return last != now.rend() && std::none_of(now.rbegin(), last, must_yield);
}

bool has_launcher(const BuildStep& step, const Terms& wanted, const Terms& now) {
    // A cache would not see what the launcher does.
    return !step.launcher.empty() && without(wanted, now).empty() &&
           std::ranges::none_of(now, is_compiler_cache) &&
           file_name(step.launcher.back()) == file_name(wanted[1].value);
}

size_t distance_of_addition(const Goal& goal, const BuildStep& step, const Terms& now) {
    const Wish& wish = *goal.wish;
    const Terms before = terms_of(*goal.step);
    const Terms gained = without(now, before);
    const Terms wanted = wished_terms(wish, step);
    if (wish.adds(Addition::step))
        return is_in(Term::input, gained, &Term::kind) ? 0 : 1;
    if (wish.adds(Addition::launcher))
        return has_launcher(step, wanted, now) ? 0 : 1;

    size_t distance = 0;
    for (const Term& term : wanted) {
        // A library that is named by its path needs no -L.
        const auto lies_there = [&](const Term& other) {
            return other.kind == Term::library && is_file(in_folder(term.value, file_name(other.value)));
        };
        if (term.name == "-L" && std::ranges::any_of(gained, lies_there))
            continue;
        if (!is_in_place(term, wish, before, now, step.command.dialect))
            distance++;
    }
    return distance;
}

} // namespace

Terms wished_terms(const Wish& wish, const BuildStep& step) {
    if (wish.adds(Addition::launcher))
        return {{Term::launcher, "", "sh"}, {Term::launcher, "", wish.new_words()[0]}};
    return terms_of(wish.new_words(), step);
}

bool shows_old_words(const Goal& goal) {
    const Wish& wish = *goal.wish;
    if (wish.is_optional())
        return true;
    const Terms listed = terms_of(*goal.step);
    if (without(terms_of(wish.old_words(), *goal.step), listed).empty())
        return true;
    return wish.is_for_gpus() &&
           of_kind(Term::gpu_code, terms_of(BuildStep::of(*wish.call))) == of_kind(Term::gpu_code, listed);
}

size_t distance_to(const Goal& goal, const BuildStep& now) {
    const Wish& wish = *goal.wish;
    const Terms terms = terms_of(now);
    if (wish.addition)
        return distance_of_addition(goal, now, terms);
    if (wish.is_for_gpus())
        return distance_of_gpus(wish, terms);
    const Terms wanted = wished_terms(wish, now);
    const Terms old_terms = without(terms_of(wish.old_words(), now), wanted);
    // The last standard wins.
    const Terms standards = of_kind(Term::standard, terms);
    if (!standards.empty() && is_in(standards.back(), wanted))
        return without(wanted, terms).size();
    const auto count = static_cast<size_t>(
        std::ranges::count_if(terms, [&](const Term& term) { return is_in(term, old_terms); }));
    // Such a library has been added again at the end.
    if (wish.is_optional())
        return count > 1;
    return without(wanted, terms).size() + 2 * count;
}

} // namespace cudacc
