#include "wrap/patch/propose/replacing.h"

#include "buildfile/shell_words.h"
#include "command/architectures.h"
#include "toolchain/programs.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/quoting.h"
#include "wrap/patch/propose/statement_edits.h"

#include <set>

namespace cudacc {
namespace {

std::vector<GpuCode> gpu_codes_in(const Strings& words) {
    std::vector<GpuCode> codes;
    for (const std::string& piece : split(join(words), " =,[]\"\\"))
        if (GpuCode::parse(piece).number > 0)
            codes.push_back(GpuCode::parse(piece));
    return codes;
}

std::set<int> retired_numbers_of(const Wish& wish) {
    std::set<int> numbers;
    for (const GpuCode& code : gpu_codes_in(wish.old_words()))
        numbers.insert(code.number);
    for (const GpuCode& code : gpu_codes_in(wish.new_words()))
        numbers.erase(code.number);
    return numbers;
}

bool has_ptx(const Strings& words) {
    return std::ranges::any_of(
        gpu_targets(CommandLine::parse(Dialect::nvcc, words)),
        [](const GpuTarget& target) { return is_in(GpuCode::ptx, target.codes, &GpuCode::form); });
}

// Where the repair leaves only the machine code and the PTX of one architecture, -arch says it all.
std::vector<Replacement> in_shortest_form(const Wish& wish) {
    std::vector<Replacement> replacements = wish.replacements;
    const CommandLine wanted = CommandLine::parse(Dialect::nvcc, wish.new_words());
    std::vector<Argument> typed;
    for (const GpuTarget& target : gpu_targets(wish.call->command()))
        append(typed, target.arguments);
    const std::vector<GpuCode> codes = gpu_codes_in(wish.new_words());
    const auto is_first_number = [&](const GpuCode& code) {
        return code.number == codes[0].number && code.form != GpuCode::lto;
    };
    if (!wish.is_for_gpus() || wanted.arguments.size() < 2 || typed.size() > replacements.size() ||
        !has_ptx(wish.new_words()) || !is_in(GpuCode::machine, codes, &GpuCode::form) ||
        !std::ranges::all_of(codes, is_first_number))
        return replacements;
    for (Replacement& replacement : replacements)
        replacement = {replacement.old_words};
    replacements.back().new_words = {fmt::format("-arch=sm_{}", codes[0].number)};
    return replacements;
}

// What a variable may hold of the old argument, with what it should hold: c++11, 11, a library's name, a
// path.
std::vector<Renaming> values_of(const Wish& wish) {
    const Replacement& replacement = wish.replacements[0];
    if (replacement.new_words.empty())
        return {};
    const auto value_in = [&](const Strings& words) {
        size_t next = 0;
        return read_argument(wish.call->dialect, words, next).value;
    };
    const std::string from = value_in(replacement.old_words);
    std::string to = value_in(replacement.new_words);
    if (is_program(to))
        to = shortest_name(to);
    std::vector<Renaming> values;
    if (const std::optional<Renaming> root = moved_folder_of(wish))
        values.push_back(*root);
    values.push_back({from, to});
    if (contains(from, "++") && contains(replacement.old_words[0], "std"))
        values.push_back({from.substr(from.find("++") + 2), to.substr(to.find("++") + 2)});
    if (file_name(from) != from && file_name(from) != file_name(to)) {
        const bool stays_in_folder = contains(to, "/") && folder_of(to) == folder_of(from);
        values.push_back({file_name(from), stays_in_folder ? file_name(to) : to});
    }
    std::erase_if(
        values, [](const Renaming& value) { return value.from.empty() || shell_word(value.to) != value.to; });
    return values;
}

// A place where the flag or its value stands, and what is to stand there. "" removes it.
using Rewrites = std::vector<Splice>;

Rewrites rewriting_flags(const BuildFile& file, Span statement, const std::vector<Replacement>& replacements,
                         Variables variables, const Spelling& spelled) {
    Rewrites rewrites;
    for (const Replacement& replacement : replacements) {
        for (const Span span : places_of_words(file, statement, replacement.old_words, variables)) {
            Strings words = mapped(replacement.new_words, spelled);
            append(words, replacement.more);
            rewrites.push_back({span, words_in_place_of(file, span, replacement.old_words, words)});
        }
    }
    return rewrites;
}

Rewrites rewriting_value(const BuildFile& file, Span statement, const Renaming& value) {
    return mapped(places_of_value(file, statement, value.from), [&](Span span) {
        return Splice{span, value.to};
    });
}

// A list has more spellings than a flag: 35, sm_35, 3.5, 35-real, 3.5+PTX. The last retired item becomes the
// new architecture, and the others go.
Rewrites rewriting_gpus(const BuildFile& file, Span statement, const Wish& wish, bool keeps_all) {
    const std::vector<Span> places = places_of_numbers(file, statement);
    if (places.empty())
        return {};
    const std::set<int> retired = retired_numbers_of(wish);
    const std::vector<GpuCode> wanted = gpu_codes_in(wish.new_words());
    const int number = wanted.empty() ? 0 : std::ranges::min(wanted).number;
    static const Regex item("^(sm_|compute_)?([1-9][0-9]?)(\\.?)([0-9])(-real|-virtual|\\+PTX)?$");
    Rewrites rewrites;
    std::optional<Splice> successor;
    bool has_number = false;
    for (const Span span : places) {
        const std::optional<Strings> parts = item.search(std::string(file.code_of(span)));
        if (!parts)
            continue;
        const int old = leading_number((*parts)[2] + (*parts)[4]);
        if (old != number && !is_in(old, retired))
            continue;
        std::string tail = (*parts)[5];
        if (has_ptx(wish.new_words()) && tail != "-virtual")
            tail = (*parts)[3].empty() ? "" : "+PTX";
        const Splice renumbered{
            span, fmt::format("{}{}{}{}{}", (*parts)[1], number / 10, (*parts)[3], number % 10, tail)};
        if (!has_number)
            successor = renumbered;
        has_number |= old == number;
        rewrites.push_back(keeps_all ? renumbered : Splice{span, ""});
    }
    const bool has_retired = rewrites.size() > (has_number ? 1U : 0U);
    if (!has_retired || (number == 0 && keeps_all))
        return {};
    for (Splice& rewrite : rewrites)
        if (number > 0 && rewrite.span == successor->span)
            rewrite = *successor;
    return rewrites;
}

// Whether a bare value on that line is likely to be the one that is sought.
bool names_subject(const BuildFile& file, Span statement, size_t offset) {
    const std::string_view first_line = file.code_of(statement).substr(0, file.code_of(statement).find('\n'));
    const size_t start = start_of_line(file.code, offset);
    const std::string lines =
        lower_case(first_line) + lower_case(file.code_of({start, end_of_line(file.code, offset) - start}));
    return matches("*@(arch|sm|gpu|cuda|comp|cap|cc|cxx|std|standard|lib|inc|src|source)*", lines);
}

// $(CUDA_HOME)/bin/nvcc has become /bin/nvcc, so the variable gets a default.
Proposals defining_root(const BuildFile& file, const Wish& wish) {
    const std::optional<Renaming> root = moved_folder_of(wish);
    if (!root || !root->from.empty() || !is_one_of(file.syntax, Syntax::make, Syntax::shell))
        return {};
    const size_t use = file.code.find(wish.old_words()[0]);
    const size_t dollar = file.code.rfind('$', use);
    if (use == std::string::npos || dollar == std::string::npos || after_variable(file.code, dollar) != use)
        return {};
    const std::string name(first_name_in(std::string_view(file.code).substr(dollar)));
    std::string line = fmt::format("{} ?= {}\n", name, root->to);
    if (file.syntax == Syntax::shell)
        line = fmt::format(": \"${{{}:={}}}\"\n", name, root->to);
    return {{{inserting_lines(file.path, file.text, file.statements[0].offset, line)}}};
}

class ReplacementSearch {
public:
    ReplacementSearch(const Wish& wish, const Build& build)
        : m_wish(wish), m_build(build), m_replacements(in_shortest_form(wish)) {
        if (!wish.is_for_gpus())
            m_values = values_of(wish);
    }

    Replacing run() && {
        for (const BuildFile& file : m_build.files) {
            // There a path of the project takes an expression, since the project will lie elsewhere.
            if (file.syntax == Syntax::python &&
                contains(join(m_wish.new_words()), m_build.project.root() + "/"))
                continue;
            append(m_result.last_resorts, defining_root(file, m_wish));
            for (const Span statement : file.statements)
                if (!is_one_of(file.keyword_of(statement), "message", "print", "info", "warning", "error"))
                    search(file, statement);
        }
        std::ranges::stable_sort(m_found, {}, &Found::rank);
        for (const Found& found : m_found) {
            m_result.in_place.push_back(found.proposal);
            m_result.marks.push_back(found.mark);
            m_result.likely += found.rank == m_found[0].rank && found.rank != Rank::any_value;
        }
        if (!is_given_from_outside(m_wish, m_build))
            append(m_result.last_resorts, m_written_out);
        return std::move(m_result);
    }

private:
    enum class Rank { flag, named_value, any_value };

    struct Found {
        Rank rank;
        Proposal proposal;
        size_t mark;
    };

    Rewrites rewriting_values(const BuildFile& file, Span statement, bool keeps_all) const {
        if (m_wish.is_for_gpus())
            return rewriting_gpus(file, statement, m_wish, keeps_all);
        for (const Renaming& value : m_values)
            if (Rewrites rewrites = rewriting_value(file, statement, value); !rewrites.empty())
                return rewrites;
        return {};
    }

    void search(const BuildFile& file, Span statement) {
        const Spelling spelled = [&](const std::string& word) {
            if (!contains(word, "/"))
                return word;
            return word_for_file(word, file, m_wish.call->folder, m_build.project);
        };
        Rewrites rewrites = rewriting_flags(file, statement, m_replacements, Variables::differ, spelled);
        const bool is_condition = is_one_of(file.keyword_of(statement), "if", "ifeq", "ifneq", "elif",
                                            "elseif", "else", "case", "while");
        const Rewrites values = rewriting_values(file, statement, is_condition);
        if (is_condition && !contains(file.code_of(statement), " -o ")) {
            append(m_result.conditions, edits_for(file, statement, values));
            return;
        }
        const bool has_flag = !rewrites.empty();
        if (!has_flag)
            rewrites = values;
        if (rewrites.empty() || is_read_by_scripts(file, statement, m_build)) {
            const Rewrites written_out =
                rewriting_flags(file, statement, m_replacements, Variables::fit, spelled);
            if (!written_out.empty() && !is_in("", written_out, &Splice::text))
                m_written_out.push_back({edits_for(file, statement, {written_out[0]})});
            return;
        }
        Found found{
            Rank::flag, {edits_for(file, statement, rewrites)}, end_of_digits(file, rewrites[0].span)};
        if (!has_flag) {
            found.rank =
                names_subject(file, statement, rewrites[0].span.offset) ? Rank::named_value : Rank::any_value;
            found.proposal.headline = headline_for(file, statement, rewrites);
        }
        m_found.push_back(std::move(found));
    }

    // 35-real is marked after its number.
    static size_t end_of_digits(const BuildFile& file, Span span) {
        const size_t last = file.code_of(span).find_last_of("0123456789");
        return last == std::string::npos ? end_of(span) : span.offset + last + 1;
    }

    std::string headline_for(const BuildFile& file, Span statement, const Rewrites& rewrites) const {
        const std::string variable = assigned_variable(file, statement);
        if (variable.empty() || !m_wish.is_for_gpus())
            return "";
        const std::string old_items = join(
            mapped(rewrites, [&](const Splice& rewrite) { return std::string(file.code_of(rewrite.span)); }));
        const std::string new_item = join(mapped(rewrites, &Splice::text), "");
        if (new_item.empty())
            return fmt::format("dropped {} from {}", old_items, variable);
        return fmt::format("replaced {} with {} in {}", old_items, new_item, variable);
    }

    const Wish& m_wish;
    const Build& m_build;
    std::vector<Replacement> m_replacements;
    std::vector<Renaming> m_values;
    std::vector<Found> m_found;
    Proposals m_written_out;
    Replacing m_result;
};

} // namespace

Replacing propose_replacing(const Wish& wish, const Build& build) {
    const Proposals special = build.replacing(wish);
    Replacing found = ReplacementSearch(wish, build).run();
    if (special.empty())
        return found;
    return {.in_place = special, .last_resorts = found.in_place, .likely = 1};
}

bool holds_old_value(const std::string& text, const Wish& wish) {
    const BuildFile given("", Syntax::cmake, text);
    const Span all{0, text.size()};
    if (wish.addition)
        return false;
    if (wish.is_for_gpus())
        return !rewriting_gpus(given, all, wish, false).empty();
    return contains(text, join(wish.old_words())) ||
           std::ranges::any_of(values_of(wish), [&](const Renaming& value) {
               return !places_of_value(given, all, value.from).empty();
           });
}

std::optional<Renaming> moved_folder_of(const Wish& wish) {
    if (wish.addition || wish.new_words().empty() || wish.replacements[0].new_words.empty())
        return std::nullopt;
    const std::optional<PathArgument> from = PathArgument::in(wish.old_words().back());
    const std::optional<PathArgument> to = PathArgument::in(wish.replacements[0].new_words.back());
    if (!from || !to || file_name(from->path) != file_name(to->path))
        return std::nullopt;
    Renaming root{from->path, to->path};
    while (!root.from.empty() && !root.to.empty() && file_name(root.from) == file_name(root.to)) {
        root.from.erase(root.from.rfind('/'));
        root.to.erase(root.to.rfind('/'));
    }
    return root;
}

Edits removing_empty_conditionals(const Edits& edits, const Build& build) {
    Edits more;
    for (const BuildFile& file : build.files) {
        const Edits removals = filtered(
            edits, [&](const Edit& edit) { return edit.file == file.path && edit.whole_text().empty(); });
        std::optional<Span> opening;
        bool has_lost_lines = false;
        for (const Span statement : file.statements) {
            if (is_in(lines_of(file, statement), removals, &Edit::span)) {
                has_lost_lines = true;
                continue;
            }
            if (opening && has_lost_lines && file.closes_conditional(statement))
                append(more, {{file.path, lines_of(file, *opening)}, {file.path, lines_of(file, statement)}});
            opening.reset();
            if (file.opens_conditional(statement))
                opening = statement;
            has_lost_lines = false;
        }
    }
    return more;
}

} // namespace cudacc
