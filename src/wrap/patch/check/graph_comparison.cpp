#include "wrap/patch/check/graph_comparison.h"

#include "command/architectures.h"
#include "tables/drift.h"
#include "util/files.h"
#include "util/pattern.h"
#include "wrap/patch/propose/replacing.h"

namespace cudacc {
namespace {

// What a step has lost and gained. Each part that is accounted for is taken out.
struct StepChange {
    const BuildStep& step;
    Terms lost;
    Terms gained;

    bool empty() const { return lost.empty() && gained.empty(); }

    template <class Predicate>
    void excuse(Predicate is_free) {
        std::erase_if(lost, is_free);
        std::erase_if(gained, is_free);
    }

    // Other paths below a folder that is gone may move with it.
    void excuse_moved_paths(const Wish& wish) {
        const std::optional<Renaming> root = moved_folder_of(wish);
        if (!root)
            return;
        for (const Term& term : Terms(lost)) {
            Term moved = term;
            moved.value = root->to + term.value.substr(std::min(root->from.size(), term.value.size()));
            const Term* found = find_first(gained, [&](const Term& other) {
                return other.name == moved.name && real_path(other.value) == real_path(moved.value);
            });
            if (found && term.value.starts_with(root->from + "/") &&
                (root->from.empty() || !exists(term.value))) {
                gained = without(gained, {*found});
                lost = without(lost, {term});
            }
        }
    }

    void excuse_wish(const Wish& wish) {
        const Terms wanted = wished_terms(wish, step);
        const Terms old_terms = terms_of(wish.old_words(), step);
        for (const Term::Kind kind : {Term::gpu_code, Term::standard})
            if (is_in(kind, old_terms, &Term::kind) || is_in(kind, wanted, &Term::kind))
                excuse([&](const Term& term) { return term.kind == kind; });
        std::erase_if(lost, [&](const Term& term) {
            return is_in(term, old_terms) || (wish.adds(Addition::launcher) && is_compiler_cache(term));
        });
        gained = without(gained, wanted);
        if (!wish.addition)
            std::erase_if(gained, [&](const Term& term) { return is_in(term, wanted); });
        // Meson puts a group around its libraries.
        if (wish.adds(Addition::link_input))
            excuse([](const Term& term) { return matches("-Wl,--@(start|end)-group", term.value); });
        // An imported target of CMake brings the libraries that it needs, and a run path.
        const auto is_library_path = [](const Term& term) {
            return term.kind == Term::library && term.value.starts_with('/');
        };
        if (wish.adds(Addition::link_input) && std::ranges::any_of(gained, is_library_path)) {
            std::erase_if(gained,
                          [](const Term& term) { return term.kind == Term::library || term.name == "-L"; });
            excuse([](const Term& term) { return contains(term.value, "-rpath"); });
        }
    }

    // What comes with separate compilation, and the toolkit's headers, which come with its libraries.
    void excuse_companions(const BuildGraph& after) {
        const auto is_device_link = [&](const Term& term) {
            const auto made = after.variants.find(term.value);
            return made != after.variants.end() &&
                   after.steps[made->second[0]].command.has(Option::device_link);
        };
        std::erase_if(lost, [&](const Term& term) {
            return term.name == "-I" && is_file(term.value + "/cuda_runtime.h") &&
                   is_in(Term{Term::path, "-isystem", term.value}, gained);
        });
        const bool links_device_code =
            step.command.has(Option::device_link) || std::ranges::any_of(gained, is_device_link);
        std::erase_if(gained, [&](const Term& term) {
            return is_device_link(term) || (links_device_code && term.kind == Term::library) ||
                   (term.name == "-isystem" && is_file(term.value + "/cuda_runtime.h"));
        });
    }

    bool only_gains_harmless_terms() const {
        const auto is_harmless = [&](const Term& term) {
            if (is_one_of(term.name, "-I", "-isystem"))
                return !contains(term.value, "cuda-compat/") && hides_no_header(term.value, step);
            return is_harmless_option(term.value) || term.kind == Term::library;
        };
        return lost.empty() && std::ranges::all_of(gained, is_harmless);
    }
};

// One variable may feed both nvcc and gcc, which spell the same term in two ways.
bool has_foreign_option(const CommandLine& command) {
    return std::ranges::any_of(command.arguments, [&](const Argument& argument) {
        const std::string& word = argument.words[0];
        if (command.dialect != Dialect::nvcc)
            return matches("@(-Xcompiler*|--expt-*|--extended-lambda|-static-global-*|-rdc*)", word);
        return matches("@(-fPIC|-Wno-narrowing|-mcmodel=*|-Wl,*)", word) &&
               !contains(join(command.words()), "-forward-unknown-");
    });
}

bool keeps_order(Terms before, Terms now, const StepChange& change, const Terms& wished) {
    const auto may_move = [&](const Term& term) {
        return term.kind == Term::gpu_code || term.value == "-c" || is_in(term, change.lost) ||
               is_in(term, change.gained) || is_in(term, wished) || is_implicit_library(term);
    };
    std::erase_if(before, may_move);
    std::erase_if(now, may_move);
    return before == now;
}

class StepComparer {
public:
    StepComparer(const GraphComparison& comparison, const BuildGraph& after)
        : m_comparison(comparison), m_after(after) {
        std::set<std::vector<Replacement>> seen;
        for (const Goal& goal : comparison.goals) {
            m_goals[goal.step->identity()].push_back(goal);
            if (goal.wish->addition && goal.wish->call->is_test)
                m_for_every_source.push_back(goal.wish);
            if (!goal.wish->addition && !goal.wish->is_optional() &&
                seen.insert(goal.wish->replacements).second)
                m_replacing.push_back(goal.wish);
        }
    }

    void compare(const BuildStep& step, const BuildStep& now, Effects& effects) {
        if (step.launcher == now.launcher && step.program == now.program &&
            step.command.words() == now.command.words())
            return;
        const Terms old_terms = terms_of(step);
        const Terms new_terms = terms_of(now);
        StepChange change{step, without(old_terms, new_terms), without(new_terms, old_terms)};
        if (is_in(Term::gpu_code, change.lost, &Term::kind) && step.command.has_cuda_source() &&
            !effects.retargeted_example)
            effects.retargeted_example.emplace(&step, &now);
        std::vector<const Wish*> wishes;
        for (const Goal& goal : m_goals[step.identity()])
            if (goal.step == &step || !m_comparison.ran.contains(&step))
                wishes.push_back(goal.wish);
        Terms wished;
        for (const Wish* wish : wishes)
            append(wished, wished_terms(*wish, step));
        if (!keeps_order(old_terms, new_terms, change, wished))
            effects.objection = fmt::format("the edit would reorder the arguments for {}", step.subject());
        if (has_foreign_option(now.command) && !has_foreign_option(step.command))
            effects.objection = fmt::format("the edit would give {} an option that it does not know, for {}",
                                            file_name(step.program), step.subject());
        change.excuse([&](const Term& term) { return m_comparison.unsteady.contains(term.name); });
        // A standard means nothing to a link.
        if (step.command.sources().empty())
            change.excuse([](const Term& term) { return term.kind == Term::standard; });
        std::set<std::pair<Strings, Strings>> excused;
        for (const Wish* wish : wishes)
            if (excused.emplace(wish->old_words(), wish->new_words()).second)
                change.excuse_wish(*wish);
        for (const Wish* wish : m_for_every_source)
            if (step.command.dialect == wish->call->dialect &&
                excused.emplace(Strings(), wish->new_words()).second)
                change.excuse_wish(*wish);
        change.excuse_companions(m_after);
        for (const Wish* wish : m_replacing)
            change.excuse_moved_paths(*wish);
        for (const Wish* wish : m_replacing)
            if (!change.empty())
                excuse_shared(*wish, change, now, effects);
        if (change.only_gains_harmless_terms())
            effects.spills |= !change.empty();
        else
            effects.objection = objection_to(change);
    }

private:
    // For a step that shares the replaced argument with a goal. If it did not run, it would have failed with
    // the
    // old argument too, unless that is a standard.
    void excuse_shared(const Wish& wish, StepChange& change, const BuildStep& now, Effects& effects) const {
        const Terms old_terms = terms_of(wish.old_words(), change.step);
        const auto is_old = [&](const Term& term) {
            return is_in(term, old_terms) ||
                   (term.kind == Term::standard && is_in(term.kind, old_terms, &Term::kind));
        };
        const auto is_kept_gpu = [&](const Term& term) {
            return term.kind == Term::gpu_code &&
                   !is_in(GpuCode::parse(term.value).number, drift_tables().retired_architectures) &&
                   !is_in(term, old_terms);
        };
        const auto built = m_comparison.built.find(change.step.identity());
        const bool has_run = built != m_comparison.built.end();
        if (std::ranges::none_of(change.lost, is_old) || (has_run && built->second) ||
            (wish.is_for_gpus() && std::ranges::any_of(change.lost, is_kept_gpu)))
            return;
        change.excuse_wish(wish);

        std::string subject = change.step.subject();
        if (const Strings sources = change.step.command.sources(); !sources.empty())
            subject = file_name(sources[0]);
        if ((has_run && !replaces_dead_folder(wish)) || old_terms[0].kind == Term::standard)
            add_once(effects.doubts, fmt::format("the change of {} also suits {}, which was built without it",
                                                 join(wish.old_words()), subject));
        if (wish.is_for_gpus() && !has_run)
            effects.retargeted.emplace_back(&change.step, &now);
    }

    std::string objection_to(const StepChange& change) const {
        const auto built = m_comparison.built.find(change.step.identity());
        if (built != m_comparison.built.end() && built->second && !change.lost.empty())
            return *built->second;
        if (change.lost.empty())
            return fmt::format("the edit would also give {} to {}", change.gained[0].text(),
                               change.step.subject());
        return fmt::format("the edit would also change {} for {}", change.lost[0].text(),
                           change.step.subject());
    }

    const GraphComparison& m_comparison;
    const BuildGraph& m_after;
    std::map<std::string, std::vector<Goal>> m_goals;
    // What CMake's test of the compiler needed.
    std::vector<const Wish*> m_for_every_source;
    // One for each distinct replacement.
    std::vector<const Wish*> m_replacing;
};

// Null if the step is gone.
const BuildStep* counterpart(const BuildStep& step, const BuildGraph& before, const BuildGraph& after) {
    const std::vector<size_t>& old_variants = before.variants.at(step.identity());
    const auto found = after.variants.find(step.identity());
    if (found == after.variants.end() || found->second.size() != old_variants.size())
        return nullptr;
    const auto rank = std::ranges::find(old_variants, static_cast<size_t>(&step - before.steps.data())) -
                      old_variants.begin();
    return &after.steps[found->second[static_cast<size_t>(rank)]];
}

Strings differing_names(const FileTexts& first, const FileTexts& second) {
    std::vector<std::pair<std::string, std::string>> differing;
    std::ranges::set_symmetric_difference(first, second, std::back_inserter(differing));
    return mapped(differing, [](const auto& entry) { return entry.first; });
}

} // namespace

Effects GraphComparison::effects_in(const BuildGraph& after) const {
    Effects effects;
    StepComparer comparer(*this, after);
    for (const BuildStep& step : before.steps) {
        if (const BuildStep* now = counterpart(step, before, after))
            comparer.compare(step, *now, effects);
        else
            effects.objection = fmt::format("the edit would change how {} is made", step.subject());
        if (effects.objection)
            return effects;
    }
    for (const BuildStep& step : after.steps)
        if (!before.variants.contains(step.identity()) && !step.command.has(Option::device_link))
            effects.objection = fmt::format("the edit would also make {}", step.subject());
    for (const std::string& name : differing_names(before.others, after.others))
        if (!unsteady.contains(name) && !only_follows_wishes(name, after))
            effects.objection = "the edit would also change " + name;
    for (const Goal& goal : goals)
        effects.distances.push_back(distance_to(goal, *counterpart(*goal.step, before, after)));
    return effects;
}

// As a command that runs a tool of a toolkit that has moved, or that archives a new device link.
bool GraphComparison::only_follows_wishes(const std::string& name, const BuildGraph& after) const {
    if (!before.others.contains(name) || !after.others.contains(name))
        return false;
    static const Regex device_link(" [^ \n]*cmake_device_link\\.o");
    std::string text = before.others.at(name);
    std::set<std::string> moved;
    for (const Goal& goal : goals) {
        const std::optional<Renaming> root = moved_folder_of(*goal.wish);
        if (root && !root->from.empty() && moved.insert(root->from).second)
            text = replace_all(text, root->from, root->to);
    }
    return device_link.without_matches(text) == device_link.without_matches(after.others.at(name));
}

void GraphComparison::learn_what_varies(const BuildGraph& again) {
    knows_what_varies = true;
    for (const std::string& name : differing_names(before.others, again.others))
        unsteady.insert(name);
    for (const BuildStep& step : before.steps)
        if (const BuildStep* now = counterpart(step, before, again))
            for (const Term& term : of_kind(Term::macro, without(terms_of(step), terms_of(*now))))
                unsteady.insert(term.name);
}

} // namespace cudacc
