// Once cudacc has raised the standard of one source, and that changed a header of the project, the program's
// other sources need that standard too. They compiled without an error, but with the header's old branches.
//
// Each round of the link loop compiles some of them again. The rest may stay only if they share no header
// with the program's C++ sources.
#include "command/standards.h"
#include "command/translation.h"
#include "link/device_code.h"
#include "repair/age/source_review.h"
#include "repair/device_code/relocating.h"
#include "repair/explain/wording.h"
#include "repair/recompile/link_recompiling.h"
#include "util/pattern.h"

#include <set>

namespace cudacc {
namespace {

// wrappers/compat/raised_standard.h appends the year.
constexpr std::string_view k_raised_mark = "cudacc_all_objects_need_standard_";

int year_in_mark(const Need* mark) {
    return leading_number(mark->name.text.substr(k_raised_mark.size()));
}

bool is_cxx_source(const Origin& origin) {
    return is_one_of(origin.compilation.kind(), InputKind::cxx, InputKind::cuda);
}

// The compiler's own answer, since the command may name no standard. 0 if it gives none.
int year_of_standard(const Compilation& compilation, System& system) {
    Strings options = for_host_compiler(compilation.dialect, {"-dM"});
    append(options, {"-E", "-w"});
    static const Regex definition("#define __cplusplus ([0-9]+)");
    const std::optional<Strings> found = definition.search(system.capture(compilation.process(options)).out);
    if (!found)
        return 0;
    return Standard::year_of_macro(leading_number((*found)[1]));
}

Fixes raising_to(int year, const Compilation& compilation) {
    const std::optional<Standard> named = Standard::named_in(compilation.command());
    return {SetStandard{{year, !named || named->has_extensions}}};
}

// The user's objects and shared libraries, by what the later standard means for them.
struct ProgramParts {
    std::vector<const Binary*> raised;
    std::vector<const Binary*> to_raise;
    std::vector<const Binary*> staying;
};

ProgramParts sort_parts(const LinkModel& link, int year) {
    ProgramParts parts;
    Binaries& binaries = link.search.binaries();
    for (const Binary* file : link.own_objects()) {
        if (link.is_generated(*file))
            continue;
        const Origin* origin = link.origins.of(*file);
        const bool is_cxx = origin && is_cxx_source(*origin);
        if (is_cxx && year_of_standard(origin->compilation, binaries.system()) >= year)
            parts.raised.push_back(file);
        // A device link that is already made would keep the old device code.
        else if (is_cxx && relocatable_code_of(*file).empty() &&
                 !obstacle_to_recompiling(*file, link.origins, binaries) &&
                 !loses_calls_to_library(origin->compilation, raising_to(year, origin->compilation), link))
            parts.to_raise.push_back(file);
        else
            parts.staying.push_back(file);
    }
    for (const NamedLibrary& library : link.resolution().libraries)
        if (library.file->image && link.is_users_own(*library.file))
            add_once(parts.staying, library.file);
    return parts;
}

// Nothing if its sources are not all known.
std::optional<std::set<std::string>> own_headers_of(const Binary& file, const LinkModel& link) {
    const Origins& origins = link.origins;
    std::vector<const Origin*> sources = origins.sources_of(file);
    if (sources.empty())
        return std::nullopt;
    std::set<std::string> headers;
    for (const Origin* origin : sources) {
        const TranslationUnit& unit = origins.unit(*origin);
        if (!unit.is_complete)
            return std::nullopt;
        for (const SourceFile& text : unit.own_files)
            headers.insert(link.search.binaries().system().real_path(text.path));
    }
    return headers;
}

// The parts that keep their standard, and may share a header with the raised ones.
Strings doubtful_parts(const LinkModel& link, const ProgramParts& parts) {
    std::set<std::string> raised_headers;
    bool are_all_known = !parts.raised.empty();
    for (const Binary* file : parts.raised) {
        std::optional<std::set<std::string>> headers = own_headers_of(*file, link);
        are_all_known = are_all_known && headers;
        if (headers)
            raised_headers.merge(*headers);
    }
    const auto is_raised = [&](const std::string& header) { return raised_headers.contains(header); };
    Strings names;
    for (const Binary* file : parts.staying) {
        const std::optional<std::set<std::string>> headers = own_headers_of(*file, link);
        if (!are_all_known || !headers || std::ranges::any_of(*headers, is_raised))
            names.push_back(name_of(link, *file));
    }
    if (link.command.shared)
        names.push_back("the programs that use " + link.call.output);
    return names;
}

Advice advice_to_raise_all(int year) {
    return {fmt::format("compile every C++ source of the program as C++{}", year % 100), true};
}

// Those that take the same options as the first. The next round finds the others.
Finding raise_some(const LinkEvidence& evidence, std::vector<const Binary*> objects, int year) {
    const auto options_for = [&](const Binary* file) {
        return raising_to(year, evidence.link.origins.of(*file)->compilation);
    };
    const Fixes options = options_for(objects[0]);
    std::erase_if(objects, [&](const Binary* file) { return options_for(file) != options; });
    Finding finding =
        recompile_in_link(evidence, Topic::language_standard, objects, options,
                          {"another source needed that standard, and a header of the project depends on it"},
                          Reach::these_objects);
    finding.lasting = advice_to_raise_all(year);
    return finding;
}

} // namespace

Findings raise_whole_program(const LinkEvidence& evidence) {
    const Needs marks =
        filtered(evidence.needs, [](const Need* need) { return need->name.text.starts_with(k_raised_mark); });
    if (marks.empty())
        return {};
    // Another repair may yet bring more of the user's code into the link.
    if (marks.size() < evidence.needs.size())
        return {{.verdict = Verdict::note,
                 .topic = Topic::language_standard,
                 .headline = "one source needed a later standard",
                 .symbols = symbols_of(marks)}};

    const int year = std::ranges::max(mapped(marks, year_in_mark));
    const ProgramParts parts = sort_parts(evidence.link, year);
    if (!parts.to_raise.empty()) {
        Finding finding = raise_some(evidence, parts.to_raise, year);
        finding.symbols = symbols_of(marks);
        return {finding};
    }
    Finding finding{.verdict = Verdict::repair,
                    .topic = Topic::language_standard,
                    .headline = fmt::format("linked the objects that were raised to C++{}", year % 100),
                    .reasons = {"a header of the project depends on the standard"},
                    .lasting = advice_to_raise_all(year),
                    .plan = {Phase::link},
                    .symbols = symbols_of(marks)};
    for (const Need* mark : marks)
        finding.plan.add(defining_mark(mark->name.text));
    if (const Strings doubtful = doubtful_parts(evidence.link, parts); !doubtful.empty())
        finding.assumption = fmt::format("the old standard does no harm in {}", some_of(doubtful));
    return {finding};
}

} // namespace cudacc
