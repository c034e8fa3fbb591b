#include "wrap/patch/check/terms.h"

#include "command/architectures.h"
#include "preload/contract.h"
#include "util/files.h"
#include "util/pattern.h"

#include <filesystem>

namespace cudacc {
namespace {

// g++ and gcc may be links to one program, so only the folder is resolved.
std::string path_of_program(const std::string& name, const std::string& folder) {
    std::string path = in_folder(folder, name);
    if (!contains(name, "/"))
        path = find_program(name);
    if (!exists(path))
        return name;
    return in_folder(real_path(folder_of(path)), file_name(path));
}

Term term_of_flag(const std::string& text) {
    std::string name = replace_all(text.substr(0, text.find('=')), "no-", "");
    if (is_one_of(lower_case(name), "-fpic", "-fpie"))
        name = "-fpic";
    return {Term::flag, name, text};
}

void add_terms(Terms& terms, const Argument& argument, Dialect dialect, const std::string& folder) {
    const CommandLine alone{dialect, {argument}};
    const auto add_paths = [&](const char* name, const Strings& paths) {
        for (const std::string& path : paths)
            terms.push_back({Term::path, name, normal_path(folder, path)});
    };
    if (argument.option == Option::input && matches("*lib*.@(a|so|so.[0-9]*)", argument.value)) {
        terms.push_back({Term::library, "", normal_path(folder, argument.value)});
    } else if (argument.option == Option::input) {
        terms.push_back({Term::input, "", normal_path(folder, argument.value)});
    } else if (argument.option == Option::library) {
        for (const std::string& name : alone.values(Option::library))
            terms.push_back({Term::library, "", "-l" + name});
    } else if (argument.option == Option::include_folder) {
        add_paths("-I", alone.values(Option::include_folder));
    } else if (argument.option == Option::library_folder) {
        add_paths("-L", alone.values(Option::library_folder));
    } else if (argument.words[0].starts_with("-isystem")) {
        add_paths("-isystem", {argument.value});
    } else if (argument.words[0] == "-include") {
        add_paths("-include", {argument.value});
    } else if (argument.option == Option::host_compiler) {
        terms.push_back({Term::path, "-ccbin", path_of_program(argument.value, folder)});
    } else if (argument.option == Option::standard) {
        terms.push_back({Term::standard, "-std=", argument.value});
    } else if (argument.option == Option::define) {
        terms.push_back(
            {Term::macro, "-D" + argument.value.substr(0, argument.value.find('=')), "-D" + argument.value});
    } else if (argument.option == Option::host_options) {
        for (const std::string& word : alone.host_words())
            terms.push_back(term_of_flag(word));
    } else if (argument.option == Option::relocatable_device_code) {
        terms.push_back(term_of_flag("-rdc=" + argument.value));
    } else if (alone.has_flag({"-dc", "--device-c"})) {
        append(terms, {term_of_flag("-rdc=true"), term_of_flag("-c")});
    } else if (!is_one_of(argument.option, Option::gencode, Option::architecture, Option::code)) {
        terms.push_back(term_of_flag(join(argument.words)));
    }
}

Terms terms_of_arguments(const CommandLine& command, const std::string& folder) {
    Terms terms;
    for (const Argument& argument : command.arguments)
        add_terms(terms, argument, command.dialect, folder);
    for (const GpuTarget& target : gpu_targets(command))
        for (const GpuCode& code : target.codes)
            terms.push_back({Term::gpu_code, target.source.name(), code.name()});
    // nvcc takes the last -arch, but rejects a retired one wherever it stands.
    for (const std::string& name : command.values(Option::architecture))
        if (name != command.value(Option::architecture))
            terms.push_back({Term::gpu_code, "-arch=", name});
    return terms;
}

} // namespace

std::string Term::text() const {
    if (is_one_of(kind, path, standard))
        return name + value;
    return value;
}

Terms terms_of(const BuildStep& step) {
    Terms terms;
    for (std::string word : step.launcher) {
        if (contains(word, "/"))
            word = normal_path(step.folder, word);
        terms.push_back({Term::launcher, "", word});
    }
    terms.push_back({Term::compiler, "", path_of_program(step.program, step.folder)});
    append(terms, terms_of_arguments(step.command, step.folder));
    return terms;
}

Terms terms_of(const Strings& words, const BuildStep& step) {
    if (words.size() == 1 && !words[0].starts_with('-') && is_compiler_name(words[0].c_str()))
        return {{Term::compiler, "", path_of_program(words[0], step.folder)}};
    CommandLine command{step.command.dialect, {}};
    command.add(words);
    return terms_of_arguments(command, step.folder);
}

Terms of_kind(Term::Kind kind, const Terms& terms) {
    return filtered(terms, [&](const Term& term) { return term.kind == kind; });
}

bool is_implicit_library(const Term& term) {
    return matches("@(-l|*/lib)@(cudadevrt|cudart|cudart_static|rt|pthread|dl)?(.a|.so)", term.value);
}

bool is_compiler_cache(const Term& term) {
    return term.kind == Term::launcher && is_cache_or_distributor_name(term.value.c_str());
}

Terms without(Terms terms, const Terms& others) {
    std::map<Term, int> counts;
    for (const Term& term : others)
        counts[term]++;
    std::erase_if(terms, [&](const Term& term) { return counts[term]-- > 0; });
    return terms;
}

bool could_become(const Terms& step, const Terms& call) {
    const auto may_differ = [&](const Term& term) {
        const bool names_output = matches("-@(o|MF|MT|MQ) *", term.value);
        return is_one_of(term.kind, Term::compiler, Term::launcher, Term::input, Term::standard) ||
               names_output || term.value.find_first_of("$`*~") != std::string::npos ||
               (term.kind == Term::macro && is_in(term.name, call, &Term::name));
    };
    return std::ranges::all_of(without(step, call), may_differ);
}

std::string normal_path(const std::string& folder, const std::string& path) {
    std::string normal = std::filesystem::path(in_folder(folder, path)).lexically_normal();
    if (normal.size() > 1 && normal.back() == '/')
        normal.pop_back();
    return normal;
}

} // namespace cudacc
