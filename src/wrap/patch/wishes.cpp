#include "wrap/patch/wishes.h"

#include "settings/installation.h"
#include "tables/builds.h"
#include "toolchain/programs.h"
#include "toolchain/toolkit.h"
#include "util/files.h"
#include "util/quoting.h"
#include "wrap/patch/check/terms.h"
#include "wrap/patch/sources/shipped_files.h"
#include "wrap/patch/sources/source_edits.h"

namespace cudacc {
namespace {

// A repair of a link may change the commands that compiled its objects.
using Work = std::vector<std::pair<const RecordedCall*, Changes>>;

Work work_for_earlier_calls(const RecordedCall& link, const CompileWith& change, const RecordedCalls& calls) {
    // The earlier call may have run in another folder.
    Fixes fixes = change.fixes;
    for (Fix& fix : fixes)
        if (auto* edit = std::get_if<ReplaceSpan>(&fix))
            edit->place.file = in_folder(link.folder, edit->place.file);
    Work work;
    for (const std::string& wanted : change.sources) {
        const size_t before = work.size();
        for (const RecordedCall& call : calls) {
            // Parsing every command would be slow.
            if (!contains(join(call.arguments), file_name(wanted)))
                continue;
            for (const std::string& source : call.command().sources())
                if (same_file(in_folder(call.folder, source), in_folder(link.folder, wanted)))
                    work.emplace_back(&call, changes_for(fixes, source, call.dialect));
        }
        if (work.size() == before)
            throw Unplaced(fmt::format("this build did not compile {}", wanted));
    }
    return work;
}

Work work_for(const RecordedCall& call, const Finding& repair, const RecordedCalls& calls) {
    if (const auto* change = std::get_if<CompileWith>(&repair.lasting))
        return work_for_earlier_calls(call, *change, calls);
    const auto is_its_cause = [&](const Finding& other) {
        return other.topic == repair.topic && other.needs_compiler();
    };
    const auto has_its_cause = [&](const RecordedCall& other) {
        return std::ranges::any_of(other.findings, is_its_cause);
    };
    if (std::holds_alternative<FollowsCompile>(repair.lasting) && std::ranges::none_of(calls, has_its_cause))
        throw Unplaced("it follows from the repair of a source that this build did not compile");
    // It only states an assumption.
    if (repair.is_safeguard && repair.plan.fixes.empty() &&
        !std::holds_alternative<SourceEdits>(repair.lasting))
        return {};
    std::optional<Changes> changes = changes_for(repair, call.command());
    if (!changes)
        throw Unplaced("cudacc knows no edit that is certain");
    // The next machine may have it in another folder.
    if (repair.topic == Topic::compiler_path && !changes->compiler.empty())
        changes->compiler = shortest_name(changes->compiler);
    if (!changes->compiler.empty())
        changes->replacements.push_back({{call.program}, {changes->compiler}});
    return {{&call, std::move(*changes)}};
}

std::string lasting_word(const std::string& word, const Wish& wish, const Project& project) {
    if (printable(word) != word)
        throw Unplaced("an argument has a control character");
    const std::optional<PathArgument> argument = PathArgument::in(word);
    if (!argument)
        return word;
    Edits& copies = wish.placement->edits;
    if (is_shipped_file(argument->path)) {
        if (wish.adds(Addition::launcher))
            copy_into_project(project, folder_of(argument->path), copies);
        return argument->option + copy_needed_headers(project, argument->path, *wish.call, copies);
    }
    for (const std::string& folder :
         {user_folder("XDG_CACHE_HOME", ".cache"), user_folder("XDG_DATA_HOME", ".local/share")})
        if (!folder.empty() && argument->path.starts_with(folder + "/"))
            throw Unplaced("it needs files that cudacc generates on each machine");
    return word;
}

Wishes wishes_for(const Changes& changes, const Wish& blank, const Project& project) {
    Wishes wishes;
    Wish for_gpus = blank;
    for (const Replacement& replacement : changes.replacements) {
        Wish wish = blank;
        wish.replacements = {replacement};
        if (wish.is_for_gpus())
            for_gpus.replacements.push_back(replacement);
        else
            wishes.push_back(wish);
    }
    if (!for_gpus.replacements.empty())
        wishes.push_back(for_gpus);
    for (const Addition& addition : changes.additions) {
        Wish& wish = wishes.emplace_back(blank);
        wish.addition = addition;
        for (std::string& word : wish.addition->words)
            word = lasting_word(word, wish, project);
        if (addition.header_folder && is_shipped_file(*addition.header_folder))
            wish.addition->header_folder = path_of_copy(project, *addition.header_folder);
    }
    return wishes;
}

// An #include in a source also reaches a command that compiled it with other macros, and needed none.
void note_other_compiles(Placement& placement, const RecordedCall& call, const RecordedCalls& calls) {
    const std::string source = placement.repair->plan.only_source.value_or("");
    for (const RecordedCall& other : calls)
        if (&other != &call && other.succeeded && other.folder == call.folder &&
            is_in(source, other.arguments) &&
            !is_in(placement.repair->topic, other.findings, &Finding::topic) && !other.only_preprocesses())
            add_once(placement.doubts, fmt::format("the #include also suits {}, which was built without it",
                                                   file_name(other.command().output())));
}

// The sources that an addition to that command would act on.
Strings sources_reached_by(const Wish& wish) {
    const CommandLine command = wish.call->command();
    if (wish.addition->changes_language)
        return command.values(Option::input);
    return filtered(command.sources(), [&](const std::string& path) {
        return !wish.adds(Addition::launcher) || command.has(Option::language) ||
               kind_of_input(path) == InputKind::cuda;
    });
}

// Nothing, -I, -L, or an option up to its = or its last comma.
bool may_precede_path(std::string_view text) {
    if (is_one_of(text, "", "-I", "-L"))
        return true;
    return text.starts_with('-') && (text.ends_with(',') || text.ends_with('='));
}

} // namespace

Strings Wish::old_words() const {
    Strings words;
    for (const Replacement& replacement : replacements)
        append(words, replacement.old_words);
    return words;
}

Strings Wish::new_words() const {
    if (addition)
        return addition->words;
    Strings words;
    for (const Replacement& replacement : replacements) {
        append(words, replacement.new_words);
        append(words, replacement.more);
    }
    return words;
}

bool Wish::is_for_gpus() const {
    size_t next = 0;
    return !replacements.empty() &&
           is_one_of(read_argument(call->dialect, replacements[0].old_words, next).option, Option::gencode,
                     Option::architecture, Option::code);
}

bool Wish::is_harmless() const {
    if (!addition)
        return replaces_dead_folder(*this);
    if (addition->header_folder && !addition->goes_first)
        return hides_no_header(*addition->header_folder, BuildStep::of(*call));
    return std::ranges::all_of(new_words(), is_harmless_option);
}

void add_wishes(Wishes& wishes, Placement& placement, const Project& project, const RecordedCalls& calls) {
    for (const auto& [call, changes] : work_for(*placement.call, *placement.repair, calls)) {
        for (const SourceEdit& edit : changes.source_edits) {
            append(placement.edits,
                   place_source_edit(project, edit, call->folder, placement.repair->plan.only_source));
            if (std::holds_alternative<AddInclude>(edit))
                note_other_compiles(placement, *call, calls);
        }
        append(wishes, wishes_for(changes, {&placement, call}, project));
        // The review of what the change does to a source needs all its headers.
        if (!changes.replacements.empty() && !call->succeeded && !call->command().sources().empty())
            add_once(placement.doubts, fmt::format("the change suits {}, which did not compile; once it "
                                                   "does, build the unpatched project under wrap again",
                                                   some_of(call->command().sources())));
    }
}

void reconcile_wishes(Wishes& wishes) {
    std::map<std::pair<const RecordedCall*, Strings>, Strings> sources_in_need;
    std::map<std::pair<const RecordedCall*, Strings>, const Placement*> last_to_replace;
    for (const Wish& wish : wishes) {
        if (!wish.addition)
            last_to_replace[{wish.call, wish.old_words()}] = wish.placement;
        else if (wish.addition->source)
            sources_in_need[{wish.call, wish.new_words()}].push_back(
                normal_path(wish.call->folder, *wish.addition->source));
    }
    std::erase_if(wishes, [&](const Wish& wish) {
        return !wish.addition && !wish.is_for_gpus() && wish.placement->repair->plan.has<SetStandard>() &&
               last_to_replace[{wish.call, wish.old_words()}] != wish.placement;
    });
    for (const Wish& wish : wishes) {
        if (!wish.addition || !wish.addition->source || wish.is_harmless())
            continue;
        for (const std::string& source : sources_reached_by(wish))
            if (!is_in(normal_path(wish.call->folder, source),
                       sources_in_need[{wish.call, wish.new_words()}]))
                wish.placement->obstacle = would_also_reach(file_name(source));
    }
    std::erase_if(wishes, [](const Wish& wish) { return wish.addition && wish.placement->obstacle; });
}

bool is_harmless_option(const std::string& word) {
    return is_in(word, build_tables().harmless_options);
}

bool hides_no_header(const std::string& folder, const BuildStep& step) {
    Strings later{"/usr/include", "/usr/local/include"};
    if (step.command.dialect == Dialect::nvcc)
        later.push_back(Toolkit::around(find_program(step.program)).include_folder);
    std::erase(later, "");
    for (const std::string& name : list_folder(in_folder(step.folder, folder)))
        for (const std::string& other : later)
            if (!same_file(folder, other) && exists(in_folder(other, name)))
                return false;
    return true;
}

bool replaces_dead_folder(const Wish& wish) {
    // That -I leads to nothing but the old CUB.
    if (wish.placement->repair->topic == Topic::bundled_cub)
        return true;
    const BuildStep step = BuildStep::of(*wish.call);
    const Terms old_terms = terms_of(wish.old_words(), step);
    const auto is_harmless = [&](const Term& term) {
        return term.name == "-I" && hides_no_header(term.value, step);
    };
    return old_terms.size() == 1 && old_terms[0].name == "-I" && !exists(old_terms[0].value) &&
           std::ranges::all_of(terms_of(wish.new_words(), step), is_harmless);
}

std::string would_also_reach(const std::string& file) {
    return fmt::format("the build file would also give it to {}, which was built without it", file);
}

std::optional<PathArgument> PathArgument::in(const std::string& word) {
    const size_t slash = word.find('/');
    if (slash == std::string::npos || !may_precede_path(word.substr(0, slash)))
        return std::nullopt;
    return PathArgument{word.substr(0, slash), word.substr(slash)};
}

} // namespace cudacc
