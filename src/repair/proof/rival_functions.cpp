#include "repair/proof/rival_functions.h"

#include "command/translation.h"
#include "repair/proof/renaming.h"
#include "util/pattern.h"
#include "util/quoting.h"

#include <set>

namespace cudacc {
namespace {

// A warning of this call shows that the trial can see warnings at all.
constexpr std::string_view k_control_name = "cudacc_control";

std::string deprecation_of(std::string_view name) {
    return fmt::format(" [[gnu::deprecated(\"rival:{}:\")]] ", name);
}

// The forced text that the repair has added.
std::vector<std::string_view> added_text(const Preprocessed& before, const Preprocessed& after) {
    std::set<std::pair<std::string_view, std::string_view>> earlier;
    for (const InstalledText& piece : filtered(before.installed, &InstalledText::is_forced))
        earlier.emplace(piece.marker, piece.text);
    std::vector<std::string_view> added;
    for (const InstalledText& piece : after.installed)
        if (piece.is_forced && !earlier.contains({piece.marker, piece.text}))
            added.push_back(piece.text);
    return added;
}

// A shipped header may rename calls, the project's overloads among them, and reach the toolkit's overloads
// through a function of the new name. That takes only the calls that the toolkit's would have taken.
bool is_shipped_forwarder(std::string_view name) {
    return name.starts_with("cudacc_");
}

// Where that text declares a function whose name the project uses for one of its own.
std::vector<std::string_view> rival_declarations(const Comparison& comparison, const PreprocessorPass& pass) {
    const Preprocessed& after = comparison.run_after(pass).text;
    // That saves reading a megabyte of declarations.
    if (std::ranges::none_of(after.own_callables, [&](const auto& callable) {
            return callable.first != "main" && contains(after.forced_text, callable.first);
        }))
        return {};
    const std::vector<Token> tokens = tokenize(after.forced_text);
    std::vector<std::string_view> names;
    for (const size_t index : find_scopes(tokens).free_functions)
        if (after.own_callables.contains(tokens[index].text) && !is_shipped_forwarder(tokens[index].text))
            names.push_back(tokens[index].text);
    // Mostly there are none, which saves the run without the repair.
    if (names.empty())
        return {};

    const std::vector<std::string_view> added = added_text(comparison.run_before(pass).text, after);
    return filtered(names, [&](std::string_view name) {
        return std::ranges::any_of(added, [&](std::string_view text) {
            return text.begin() <= name.begin() && name.end() <= text.end();
        });
    });
}

// 1215 and 1444 are the numbers of nvcc's front end for the two forms of that warning.
bool silences_deprecations(std::string_view pragma) {
    return contains(pragma, "diag") &&
           (contains(pragma, "deprecated") || contains(pragma, "1215") || contains(pragma, "1444"));
}

// A library may switch the warning off and never on again, as CUB does. Lines keep their numbers.
std::string with_deprecations_shown(std::string source) {
    for (size_t start = source.find("\n#pragma "); start != std::string::npos;
         start = source.find("\n#pragma ", start + 1)) {
        const size_t length = source.find('\n', start + 1) - start - 1;
        if (silences_deprecations(std::string_view(source).substr(start + 1, length)))
            source.replace(start + 1, length, length, ' ');
    }
    return source;
}

std::string marked_source(const Preprocessed& text, const std::vector<std::string_view>& rivals, Side side) {
    Insertions marks;
    for (const std::string_view name : rivals)
        marks[name.end()] = deprecation_of(name);
    std::string_view type = "void";
    if (side == Side::device)
        type = "__attribute__((device)) void";
    return with_deprecations_shown(as_source(text, text.lines, marks)) +
           fmt::format("# 1 \"control\"\n{0} {1}{2}() {{}}\n{0} call_{1}() {{ {1}(); }}\n", type,
                       k_control_name, deprecation_of(k_control_name));
}

// nvcc's front end warns only of calls in device code, and leaves the rest to the host compiler.
Strings options_for_warnings(const Comparison& comparison, Side side) {
    const std::string output = comparison.evidence.context.scratch + "/rivals";
    if (side == Side::device)
        return {"-ptx", "-o", output};
    Strings options = for_host_compiler(comparison.after.dialect, {"-fsyntax-only"});
    append(options, {"-c", "-o", output});
    return options;
}

struct MarkedCall {
    std::string name;
    Place place;
};

// gcc and clang write file:line, and nvcc's front end file(line).
std::vector<MarkedCall> marked_calls(std::string_view messages) {
    static const Regex warning("^([^:]*)[:(]([0-9]+)[:)].*warning.*rival:([A-Za-z_0-9]+):");
    std::vector<MarkedCall> calls;
    for (const std::string& line : message_lines(messages))
        if (const std::optional<Strings> groups = warning.search(line))
            calls.push_back({(*groups)[3], {(*groups)[1], leading_number((*groups)[2])}});
    return calls;
}

// Whether the call is in the project's code, and is not written with a namespace, as std::max is.
bool may_be_meant_for_project(const MarkedCall& call, const Preprocessed& text) {
    const OwnLine* line = nullptr;
    for (const OwnLine& other : text.lines)
        if (other.key.file == call.place.file && other.key.line == call.place.line)
            line = &other;
    if (!line)
        return false;
    bool has_namespace = false;
    for (size_t i = 0; i < line->tokens.size(); i++) {
        if (line->tokens[i].text != call.name)
            continue;
        has_namespace = i > 1 && line->tokens[i - 1].text == "::" &&
                        is_one_of(line->tokens[i - 2].text, "std", "ranges", "thrust", "cub");
        if (!has_namespace)
            break;
    }
    return !has_namespace;
}

std::optional<RivalFunction> rival_in_pass(const Comparison& comparison, const PreprocessorPass& pass) {
    const Preprocessed& text = comparison.run_after(pass).text;
    const std::vector<std::string_view> rivals = rival_declarations(comparison, pass);
    if (rivals.empty())
        return std::nullopt;

    const Captured trial = comparison.compile_text(marked_source(text, rivals, pass.side), pass,
                                                   options_for_warnings(comparison, pass.side));
    if (!trial.status.ok() && comparison.fails_anyway())
        return std::nullopt;
    const std::vector<MarkedCall> calls = marked_calls(trial.err);
    for (const MarkedCall& call : calls)
        if (text.own_callables.contains(call.name) && may_be_meant_for_project(call, text))
            return RivalFunction{call.name, text.own_callables.at(call.name),
                                 fmt::format("the call at {} would go to the header's", call.place.text())};
    if (trial.status.ok() && is_in(k_control_name, calls, &MarkedCall::name))
        return std::nullopt;
    return RivalFunction{std::string(rivals[0]), text.own_callables.at(rivals[0]),
                         "the compiler could not show where its calls go"};
}

} // namespace

bool may_have_rivals(const Findings& repairs, const Preprocessed& text) {
    const std::vector<DefineMacro> renamings = renamings_among(repairs);
    size_t fixes = 0;
    for (const Finding& repair : repairs)
        fixes += repair.plan.fixes.size();
    // A header may declare any name but main, and a renaming only the new one.
    const auto may_be_declared_anew = [&](const auto& callable) {
        const auto gives_name = [&](const DefineMacro& renaming) {
            return contains(renaming.value.value_or(""), callable.first);
        };
        return callable.first != "main" &&
               (fixes > renamings.size() || std::ranges::any_of(renamings, gives_name));
    };
    return std::ranges::any_of(text.own_callables, may_be_declared_anew);
}

std::optional<RivalFunction> find_rival_function(const Comparison& comparison) {
    // C has no overloads: a second declaration is the same function, or an error.
    if (comparison.after.kind() == InputKind::c)
        return std::nullopt;
    const Preprocessed* tried = nullptr;
    for (const PreprocessorPass& pass : comparison.passes) {
        const Preprocessed& text = comparison.own_text_after(pass).text;
        if (!may_have_rivals(comparison.repairs, text) || (tried && changes_between(*tried, text).empty()))
            continue;
        // The host's trial says nothing about device code.
        if (pass.side == Side::device)
            tried = &text;
        if (std::optional<RivalFunction> rival = rival_in_pass(comparison, pass))
            return rival;
    }
    return std::nullopt;
}

} // namespace cudacc
