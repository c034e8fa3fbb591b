// NPP once wrote the size of a scratch buffer through an int*, and now does so through a size_t*. C++ rejects
// the old call, and gets an overload that converts. For C, see narrow_results.cpp.
#include "repair/compile_evidence.h"
#include "repair/headers/forced_headers.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

bool is_npp_header(const std::string& path) {
    return matches("npp*.h", file_name(path));
}

bool takes_size_pointer(const SourceFile& header, const std::string& function) {
    bool is_in_declaration = false;
    for (size_t i = 0; i < header.tokens.size(); i++) {
        if (header.text_at(i) == function)
            is_in_declaration = true;
        else if (header.text_at(i) == ";")
            is_in_declaration = false;
        else if (is_in_declaration && header.text_at(i) == "size_t" && header.text_at(i + 1) == "*")
            return true;
    }
    return false;
}

bool npp_writes_size(const std::string& function, const TranslationUnit& unit,
                     const CompileContext& context) {
    return std::ranges::any_of(unit.paths, [&](const std::string& path) {
        return is_npp_header(path) && contains(context.system.read_or_empty(path).bytes, function) &&
               takes_size_pointer(context.file(path), function);
    });
}

// The functions with a size_t* that the project names. An old name may stand for the one with _Ctx.
Strings size_queries_of(const TranslationUnit& unit, const CompileContext& context) {
    Strings names;
    for (const SourceFile& file : unit.own_files)
        for (const Token& token : file.tokens)
            if (!is_npp_header(file.path) && token.text.starts_with("npp") && contains(token.text, "Size"))
                add_once(names, std::string(token.text));
    Strings queries;
    for (const std::string& name : names) {
        if (npp_writes_size(name, unit, context))
            add_once(queries, name);
        else if (npp_writes_size(name + "_Ctx", unit, context))
            add_once(queries, name + "_Ctx");
    }
    return queries;
}

// clang names the types of a call only in a note.
bool passes_other_pointer_for_size(const Diagnostic& error) {
    return matches("*size_t?( )[*]*", error.message + error.notes) ||
           matches("*int?( )[*]*unsigned long [*]*", error.message + error.notes);
}

} // namespace

Findings widen_npp_sizes(const CompileEvidence& evidence) {
    const Diagnostic* error = find_first(evidence.errors, passes_other_pointer_for_size);
    if (!error)
        return {};
    const TranslationUnit* unit = evidence.unit_of(*error);
    if (!unit || unit->compilation.kind() == InputKind::c)
        return {};
    const Strings queries = size_queries_of(*unit, evidence.context);
    const Header header = Header::shipped("npp_sizes.h");
    if (queries.empty() || objection_to_forcing(header.name, *unit, evidence.context.system))
        return {};

    std::string overloads;
    for (const std::string& name : queries)
        overloads += fmt::format("CUDACC_INT_SIZE({})", name);
    return {{.verdict = Verdict::repair,
             .topic = Topic::changed_signature,
             .headline = fmt::format("let {} write to an int", some_of(queries)),
             .reasons = {error->place() + " passes an int*, and NPP's buffer sizes are size_t now"},
             .plan = {.fixes = {ForceHeader{header}, DefineMacro{"CUDACC_NPP_SIZES", overloads}},
                      .only_source = unit->source()},
             .errors = evidence.errors_where(passes_other_pointer_for_size)}};
}

} // namespace cudacc
