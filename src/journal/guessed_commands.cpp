#include "journal/guessed_commands.h"

#include "command/translation.h"
#include "toolchain/host_compiler.h"
#include "toolchain/programs.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

using Alternatives = std::vector<Strings>;

struct Telltale {
    const char* symbol; // a wildcard
    const char* option;
};

// A reference that only this option makes the compiler write.
constexpr Telltale k_telltales[] = {
    {"GOMP_*", "-fopenmp"},
    {"__kmpc_*", "-fopenmp"},
    {"__stack_chk_fail", "-fstack-protector-strong"},
    {"__*printf_chk", "-D_FORTIFY_SOURCE=2"},
};

bool refers_to(const Binary& built, const std::string& wildcard) {
    if (built.image)
        return std::ranges::any_of(built.imports(),
                                   [&](const Import& import) { return matches(wildcard, import.name); });
    return std::ranges::any_of(built.object->symbols(), [&](const Symbol& symbol) {
        return !symbol.defined && matches(wildcard, symbol.name);
    });
}

bool defines_mangled_name(const Binary& built) {
    const auto is_mangled = [](const Symbol& symbol) { return symbol.name.starts_with("_Z"); };
    return built.object && std::ranges::any_of(built.object->symbols(), is_mangled);
}

bool is_from_nvcc(const Binary& built, const std::string& source) {
    return kind_of_input(source) == InputKind::cuda ||
           (built.object && stem_given_to_nvcc(built.object->source_name()));
}

// The version that .comment names, if it is installed under its own name; else the usual one.
std::string compiler_for(const Binary& built, InputKind kind) {
    static const Regex clang("clang version ([0-9]+)");
    static const Regex gcc("GCC: \\([^)]*\\) ([0-9]+)");
    const std::string comment =
        replace_all(std::string(built.section(".comment")), std::string(1, '\0'), " ");
    std::string name = kind == InputKind::fortran ? "gfortran" : "gcc";
    std::optional<Strings> version = gcc.search(comment);
    if (kind != InputKind::fortran && clang.search(comment)) {
        name = "clang";
        version = clang.search(comment);
    } else if (!built.machine.fits(Machine::host())) {
        name = fmt::format("{}-{}", built.machine.multiarch(), name);
    }
    if (version) {
        std::string exact = find_real_program(fmt::format("{}-{}", name, (*version)[1]));
        if (!exact.empty())
            return exact;
    }
    return find_real_program(name);
}

// The one that the environment chooses, if .comment has its version, or else a clang. "" for nvcc's default.
std::string host_compiler_of(const Binary& built, System& system) {
    if (std::string chosen = find_real_program(usual_host_compiler("")); !chosen.empty()) {
        const Captured answer =
            system.capture({{chosen, "-dumpfullversion", "-dumpversion"}, environment_for(chosen)});
        if (answer.status.ok() && contains(built.section(".comment"), trim(answer.out)))
            return chosen;
    }
    std::string named = compiler_for(built, InputKind::cxx);
    return is_clang(named) ? named : "";
}

// Anybody may have written the object, so no option is taken that could name a file or a plug-in.
Strings recorded_options(const Binary& built) {
    static const Regex harmless("^(-O[0-9sgz]?|-Ofast|-std=[a-z0-9+]+|-m[a-z0-9.=-]+|-f[A-Za-z0-9-]+)$");
    return filtered(split_on_space(built.debug_info().producer()), [](const std::string& word) {
        return harmless.search(word) && !word.starts_with("-fdump") && word != "-fpreprocessed";
    });
}

std::string_view code_in(const Binary& built, std::string_view function) {
    if (built.object)
        return built.object->code_of(function);
    return built.image->code_of(function);
}

bool has_frame_pointers(const Binary& built) {
    constexpr std::string_view push_and_move = "\x55\x48\x89\xe5";
    bool found = false;
    const auto look = [&](const Symbol& symbol) {
        if (found || !symbol.defined || symbol.kind != SymbolKind::function ||
            symbol.binding != Binding::global)
            return;
        found = contains(code_in(built, symbol.name).substr(0, 2 * push_and_move.size()), push_and_move);
    };
    if (built.object)
        std::ranges::for_each(built.object->symbols(), look);
    else
        built.image->for_each_export(look);
    return found;
}

Alternatives levels_for(const Binary& built) {
    if (!built.machine.is_x86_64())
        return {{"-O0"}, {"-O2"}, {"-O3"}, {"-O1"}, {"-Os"}};
    if (has_frame_pointers(built))
        return {{"-O0"}, {"-O2"}, {"-O3"}, {"-O2", "-fno-omit-frame-pointer"}};
    return {{"-O2"}, {"-O3"}, {"-O1"}, {"-Os"}, {"-O3", "-march=native"}};
}

Alternatives code_models_for(const Binary& built) {
    if (built.image)
        return {{"-fPIC"}, {}};
    if (std::ranges::any_of(built.object->references(), &Reference::needs_fixed_address))
        return {{"-fno-pie"}};
    if (std::ranges::any_of(built.object->references(), &Reference::needs_fixed_distance))
        return {{}};
    return {{}, {"-fPIC"}};
}

// The earlier lists change more slowly.
Alternatives combinations(const std::vector<Alternatives>& lists) {
    Alternatives all{{}};
    for (const Alternatives& list : lists) {
        Alternatives longer;
        for (const Strings& start : all) {
            for (const Strings& more : list) {
                longer.push_back(start);
                append(longer.back(), more);
            }
        }
        all = std::move(longer);
    }
    return all;
}

Alternatives host_options_for(const Binary& built, const std::string& source) {
    Strings evident;
    for (const auto& [symbol, option] : k_telltales)
        if (refers_to(built, symbol))
            add_once(evident, option);
    Alternatives builtins{{}};
    if (kind_of_input(source) != InputKind::fortran && !is_from_nvcc(built, source))
        builtins.push_back({"-fno-builtin"});
    Alternatives all = combinations({{evident}, levels_for(built), builtins, code_models_for(built)});
    if (const Strings recorded = recorded_options(built); !recorded.empty())
        all.insert(all.begin(), recorded);
    return all;
}

Strings preprocessor_options(const Binary& built, const SourceWithHeaders& source, const Toolkit& toolkit) {
    Strings options = mapped(source.include_folders, [](const std::string& folder) { return "-I" + folder; });
    if (kind_of_input(source.files[0]->path) == InputKind::fortran)
        return {"-I" + folder_of(built.path)};
    if (!toolkit.include_folder.empty())
        append(options, {"-isystem", toolkit.include_folder});
    const auto asserts = [](const SourceFile* file) { return is_in("assert", file->tokens, &Token::text); };
    if (std::ranges::any_of(source.files, asserts) && !refers_to(built, "__assert_fail"))
        options.emplace_back("-DNDEBUG");
    return options;
}

} // namespace

std::vector<Compilation> guess_commands(const Binary& built, const SourceWithHeaders& source,
                                        const Toolkit& toolkit, System& system) {
    const std::string& path = source.files[0]->path;
    Compilation common{.options = preprocessor_options(built, source, toolkit),
                       .source = system.relative_path(path, "."),
                       .folder = system.working_folder()};
    if (is_from_nvcc(built, path)) {
        common.compiler = toolkit.nvcc;
        common.dialect = Dialect::nvcc;
        common.language = "cu";
        if (const std::string host = host_compiler_of(built, system); !host.empty())
            append(common.options, {"-ccbin", host});
        if (!built.section(k_relocatable_device_section).empty())
            common.options.emplace_back("-rdc=true");
    } else {
        common.compiler = compiler_for(built, kind_of_input(path));
        // g++ compiles a .c file as C++.
        if (kind_of_input(path) == InputKind::c && defines_mangled_name(built))
            common.language = "c++";
    }
    if (common.compiler.empty())
        return {};
    return mapped(host_options_for(built, path), [&](const Strings& options) {
        Compilation compilation = common;
        append(compilation.options, for_host_compiler(common.dialect, options));
        return compilation;
    });
}

} // namespace cudacc
