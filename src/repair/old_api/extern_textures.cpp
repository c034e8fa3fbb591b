// Without -rdc, nvcc takes an extern texture or surface for a private one, and only warns. One file would
// then bind a reference that the other's kernel does not read.
#include "repair/compile_evidence.h"
#include "repair/device_code/relocating.h"
#include "repair/proof/preprocessing.h"
#include "source/name_uses.h"
#include "util/pattern.h"

#include <set>

namespace cudacc {
namespace {

// The names outside template arguments. In a typedef or a class's head, the new type is among them.
void add_outer_names(std::span<const Token> statement, std::set<std::string_view>& names) {
    int depth = 0;
    for (const Token& token : statement) {
        if (token.text == "<")
            depth++;
        else if (token.text == ">")
            depth--;
        else if (depth <= 0 && token.is_identifier())
            names.insert(token.text);
    }
}

// Whether an extern declaration has the type of a reference, or a name that may stand for it. It errs towards
// yes.
bool may_have_extern_reference(std::span<const Token> tokens) {
    std::set<std::string_view> types{"texture", "surface",  "decltype",  "__decltype",
                                     "typeof",  "__typeof", "__typeof__"};
    const auto is_such_type = [&](const Token& token) { return types.contains(token.text); };
    const auto defines_type = [](const Token& token) {
        return is_one_of(token.text, "typedef", "using", "struct", "class");
    };
    size_t start = 0;
    for (size_t end = 0; end < tokens.size(); end++) {
        if (!is_one_of(tokens[end].text, ";", "{", "}"))
            continue;
        const std::span<const Token> statement = tokens.subspan(start, end - start);
        start = end + 1;
        if (std::ranges::none_of(statement, is_such_type))
            continue;
        if (tokens[end].text == ";" && is_in("extern", statement, &Token::text))
            return true;
        if (std::ranges::any_of(statement, defines_type))
            add_outer_names(statement, types);
    }
    return false;
}

// Asking nvcc costs most of a compile, and the proofs need the preprocessed text anyway.
bool is_worth_asking_nvcc(const Compilation& compilation, const CompileContext& context) {
    if (compilation.kind() != InputKind::cuda || !may_mention(compilation, "extern", context))
        return false;
    const PreprocessorRun& run = preprocess(compilation, passes_of(compilation, context)[0], context);
    return !run.is_whole || may_have_extern_reference(run.text.own_code().tokens);
}

std::string without_line_markers(std::string_view code) {
    const auto is_code = [](const std::string& line) { return !line.starts_with('#'); };
    return join(filtered(split(code, "\n"), is_code));
}

// The host code that nvcc generates registers each reference by name. The last argument says `extern`.
Strings extern_references(const TranslationUnit& unit, const CompileContext& context) {
    const std::string generated = context.scratch + "/references.ii";
    if (!context.system.capture(unit.compilation.process({"-cuda", "-w", "-o", generated})).status.ok())
        return {};
    const Regex registration(
        R"re(^__cudaRegister(Texture|Surface) *\(.*[":]([A-Za-z_0-9]+)"[^"]*, *1 *\) *$)re");
    const Contents code = context.system.read_or_empty(generated);
    Strings names;
    for (size_t at = code.bytes.find("__cudaRegister"); at != std::string_view::npos;
         at = code.bytes.find("__cudaRegister", at + 1)) {
        const std::string statement =
            without_line_markers(code.bytes.substr(at, code.bytes.find(';', at) - at));
        if (const auto groups = registration.search(statement))
            names.push_back((*groups)[2]);
    }
    return names;
}

// A shared header often declares references that a source leaves alone. Old code may also bind one by its
// name.
bool is_only_declared(const TranslationUnit& unit, const std::string& name) {
    const auto quotes_it = [&](const SourceFile& file) {
        return is_in('"' + name + '"', file.tokens, &Token::text);
    };
    return uses_of(unit, {name}).size() == 1 && !may_be_pasted_or_quoted(unit, name) &&
           std::ranges::none_of(unit.own_files, quotes_it);
}

} // namespace

Findings relocate_extern_textures(const CompileEvidence& evidence) {
    if (!evidence.is_nvcc() || !is_in(Topic::texture_references, evidence.repairs, &Finding::topic) ||
        evidence.command.value(Option::relocatable_device_code) == "true" ||
        evidence.command.has_flag({"-dc", "--device-c"}))
        return {};
    const TranslationUnit& unit = *evidence.units()[0];
    if (!is_worth_asking_nvcc(unit.compilation, evidence.context))
        return {};
    for (const std::string& name : extern_references(unit, evidence.context)) {
        if (is_only_declared(unit, name))
            continue;
        return {add_marked_rdc({unit.source()},
                               fmt::format("{} uses the extern reference {}, and without -rdc it would get a "
                                           "private copy",
                                           unit.source(), name))};
    }
    return {};
}

} // namespace cudacc
