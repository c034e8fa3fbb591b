#include "wrap/patch/sources/edit_trials.h"

#include "binary/binaries.h"
#include "command/translation.h"
#include "finding/executor.h"
#include "source/translation_unit.h"
#include "util/scratch.h"

#include <map>

namespace cudacc {
namespace {

bool is_of_system_or_toolkit(const std::string& header, System& system) {
    for (std::string folder = folder_of(system.real_path(header)); folder != "/"; folder = folder_of(folder))
        if (system.is_file(folder + "/crt/host_defines.h"))
            return true;
    return is_system_header(header, {}, system);
}

// One token to a line.
struct PreprocessedTokens {
    std::string all;
    // Without those of installed headers.
    std::string own;
};

void read_tokens(std::string_view output, const Compilation& compilation, System& system,
                 PreprocessedTokens& found) {
    std::map<std::string_view, bool> is_installed;
    const std::vector<Token> tokens = tokenize(output);
    bool is_own = true;
    for (size_t i = 0; i < tokens.size(); i++) {
        // # 12 "file.h" 2
        if (tokens[i].starts_directive && i + 2 < tokens.size() && tokens[i + 1].kind == TokenKind::number) {
            const std::string_view file = tokens[i + 2].text.substr(1, tokens[i + 2].text.size() - 2);
            if (!is_installed.contains(file))
                is_installed[file] = is_of_system_or_toolkit(compilation.path_of(std::string(file)), system);
            is_own = !is_installed[file];
            while (i + 1 < tokens.size() && tokens[i + 1].in_directive && !tokens[i + 1].starts_directive)
                i++;
            continue;
        }
        found.all.append(tokens[i].text).push_back('\n');
        if (is_own)
            found.own.append(tokens[i].text).push_back('\n');
    }
}

// For the device and the host, one after the other. Nothing if the preprocessor fails.
std::optional<PreprocessedTokens> preprocessed_tokens(const Compilation& compilation, System& system) {
    // nvcc -E shows the device's code.
    std::vector<Strings> passes{{}};
    if (compilation.kind() == InputKind::cuda)
        passes.push_back({"-U__CUDA_ARCH__"});
    PreprocessedTokens found;
    for (Strings options : passes) {
        append(options, {"-U__TIME__", "-U__DATE__"});
        options = for_host_compiler(compilation.dialect, options);
        append(options, {"-E", "-w"});
        const Captured run = system.capture(compilation.process(options));
        if (!run.status.ok())
            return std::nullopt;
        read_tokens(run.out, compilation, system, found);
    }
    return found;
}

// It holds no object if the compile fails.
Binary compiled_for_trial(const Compilation& compilation, const std::string& object, System& system) {
    // An object for link-time optimisation has no code to compare.
    Strings options = for_host_compiler(compilation.dialect, {"-fno-lto"});
    options.emplace_back("-w");
    system.capture(compilation.process_for_object(object, options));
    return Binary(object, system);
}

// It runs the constructors of a header's objects too, such as that of <iostream>.
bool is_startup_code(std::string_view name) {
    return contains(name, "_GLOBAL__sub_I") || contains(name, "__static_initialization");
}

// The functions, each with its code and what that refers to.
std::map<std::string_view, Strings> functions_of(const ObjectFile& object) {
    std::map<std::string_view, Strings> functions;
    for (const Symbol& symbol : object.symbols())
        if (symbol.defined && symbol.kind == SymbolKind::function)
            functions[symbol.name] = {std::string(object.code_of(symbol.name))};
    for (const Reference& reference : object.references())
        if (functions.contains(reference.function))
            functions[reference.function].emplace_back(reference.target);
    return functions;
}

// Where the project's own text is the same, another set of headers can only change what its calls mean.
// A header that goes may take its variables with it.
bool have_same_functions(const ObjectFile& first, const ObjectFile& second) {
    for (const std::string_view section : {k_linked_device_section, k_relocatable_device_section})
        if (unpacked_codes_in(section_of(first.bytes(), section)) !=
            unpacked_codes_in(section_of(second.bytes(), section)))
            return false;
    std::map<std::string_view, Strings> old_functions = functions_of(first);
    const std::map<std::string_view, Strings> new_functions = functions_of(second);
    std::erase_if(old_functions, [&](const auto& function) {
        return is_startup_code(function.first) && !new_functions.contains(function.first);
    });
    return old_functions == new_functions;
}

} // namespace

TextEdit as_text_edit(const ReplaceSpan& span, const RecordedCall& call, System& system) {
    return {.file = system.real_path(in_folder(call.folder, span.place.file)),
            .offset = span.place.span.offset,
            .old_text = span.old_text,
            .new_text = span.new_text,
            .must_be_read = false};
}

Compilation repaired_compilation(const RecordedCall& call, const std::string& source, System& system) {
    Invocation invocation{call.program, call.command()};
    TextEdits edits;
    for (const Finding& finding : call.findings) {
        if (!finding.needs_compiler() || !finding.plan.reaches(source))
            continue;
        apply(finding.plan, invocation);
        for (const ReplaceSpan& span : finding.plan.all<ReplaceSpan>())
            edits.push_back(as_text_edit(span, call, system));
    }
    invocation.program = in_folder(call.folder, invocation.program);
    const std::vector<Compilation> all = Compilation::all_of(invocation);
    Compilation compilation =
        filtered(all, [&](const Compilation& one) { return one.source == source; }).at(0);
    compilation.folder = call.folder;
    compilation.edits = edits;
    return compilation;
}

EditEffect effect_of_edit(const Compilation& before, const Compilation& after, System& system) {
    const std::optional<PreprocessedTokens> old_tokens = preprocessed_tokens(before, system);
    if (!old_tokens)
        return EditEffect::unknown;
    const std::optional<PreprocessedTokens> new_tokens = preprocessed_tokens(after, system);
    if (new_tokens && new_tokens->all == old_tokens->all)
        return EditEffect::none;

    const Scratch scratch;
    const Binary first = compiled_for_trial(before, scratch.file("before.o"), system);
    if (!first.object)
        return EditEffect::unknown;
    const Binary second = compiled_for_trial(after, scratch.file("after.o"), system);
    if (!second.object || !new_tokens)
        return EditEffect::changes;
    if (first.object->has_same_code_as(*second.object) ||
        (new_tokens->own == old_tokens->own && have_same_functions(*first.object, *second.object)))
        return EditEffect::none;
    return EditEffect::changes;
}

} // namespace cudacc
