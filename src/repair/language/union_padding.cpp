// `union u x = {0};` used to clear the whole union. Since gcc 15 it clears only the first member, without a
// word. An old program gets the option that brings the old way back, where that changes its code.
#include "binary/object_file.h"
#include "command/translation.h"
#include "repair/proof/own_text.h"

namespace cudacc {
namespace {

constexpr int k_first_gcc_to_leave_unions = 15;

// An installed header's union is hardly given anything but {0}.
bool may_initialise_union(const SourceFile& file) {
    for (size_t i = 0; i < file.tokens.size(); i++)
        if (file.text_at(i) == "union" ||
            (file.text_at(i) == "{" && is_one_of(file.text_at(i + 1), "0", "NULL")))
            return true;
    return false;
}

bool leaves_unions_uncleared(const Compilation& compilation, const CompileContext& context) {
    const Preprocessed& text = own_text(compilation, passes_of(compilation, context)[0], context).text;
    const Macro& version = text.macro("__GNUC__");
    return !version.definitions.empty() &&
           leading_number(version.definitions[0]) >= k_first_gcc_to_leave_unions;
}

std::optional<ObjectFile> object_with(const Strings& options, const Compilation& compilation,
                                      const CompileContext& context) {
    const std::string object = context.scratch + "/unions.o";
    Strings host_options = options;
    host_options.emplace_back("-fno-lto");
    const Process compile =
        compilation.process_for_object(object, for_host_compiler(compilation.dialect, host_options));
    if (!context.system.capture(compile).status.ok())
        return std::nullopt;
    return ObjectFile(Contents::owning(std::string(context.system.read_or_empty(object).bytes)));
}

} // namespace

Findings clear_whole_unions(const CompileEvidence& evidence) {
    const CompileContext& context = evidence.context;
    const Compilation& compilation = evidence.compilations.all[0];
    if (!compilation.is_in_c_family() || contains(join(compilation.options), "-fzero-init-padding-bits") ||
        std::ranges::none_of(context.unit(compilation).own_files, may_initialise_union) ||
        !leaves_unions_uncleared(compilation, context))
        return {};
    const Strings options{"-fzero-init-padding-bits=unions"};
    const std::optional<ObjectFile> cleared = object_with(options, compilation, context);
    if (!cleared)
        return {};
    const std::optional<ObjectFile> plain = object_with({}, compilation, context);
    if (!plain || plain->has_same_code_as(*cleared))
        return {};
    return {
        {.verdict = Verdict::repair,
         .topic = Topic::language_standard,
         .reasons = {fmt::format("{} initialises a union, of which gcc 15 and later clear only one member",
                                 compilation.source)},
         .plan = {.fixes = {AddOptions{options, Tool::host_compiler}}},
         .is_in_baseline = true}};
}

} // namespace cudacc
