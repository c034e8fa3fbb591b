// A flag goes to the Extension whose source or module the step names.
#include "command/architectures.h"
#include "preload/python_failures.h"
#include "util/files.h"
#include "util/pattern.h"
#include "wrap/callers.h"
#include "wrap/failures/torch_gpus.h"
#include "wrap/patch/build.h"
#include "wrap/patch/check/replay.h"
#include "wrap/patch/check/terms.h"
#include "wrap/patch/propose/keywords.h"
#include "wrap/patch/propose/python_edits.h"

#include <set>

namespace cudacc {
namespace {

// The keyword for a link option, and what is left of the option.
const std::map<std::string, std::string> k_link_keywords{{"-l", "libraries"}, {"-L", "library_dirs"}};

// What torch takes for an architecture: any flag with "arch" in it, even -march=native.
Strings gpu_words_of(const CommandLine& command) {
    Strings words;
    for (const Argument& argument : command.arguments)
        if (contains(join(argument.words), "arch") && !contains(join(argument.words), "/") &&
            !argument.value.starts_with("TORCH_EXTENSION_NAME="))
            append(words, argument.words);
    return words;
}

// "7.5+PTX", if the wish puts one architecture in place of all that a command of torch's had.
std::optional<std::string> torch_list_in_place_of(const Wish& wish) {
    const BuildStep step = BuildStep::of(*wish.call);
    std::set<int> numbers;
    for (const Term& term : terms_of(wish.new_words(), step))
        numbers.insert(GpuCode::parse(term.value).number);
    if (numbers.size() != 1 || contains(join(wish.new_words()), "lto") ||
        !contains(join(wish.call->arguments), "-DTORCH_EXTENSION_NAME=") ||
        gpu_words_of(step.command) != wish.old_words())
        return std::nullopt;
    return torch_list_for({*numbers.begin()});
}

class SetuptoolsBuild : public Build {
public:
    SetuptoolsBuild(Project& owner, const Caller& caller) : Build(owner, "a replay"), m_caller(caller) {
        for (const std::string& file : caller.files)
            read_with_includes(in_folder(caller.folder, file), Syntax::python, {caller.folder});
        for (const BuildFile& file : files) {
            const PythonFile& script = m_scripts.emplace_back(file.path, Contents{file.text});
            for (const size_t opening : script.calls_of("*Extension"))
                if (!script.items_in(opening).empty())
                    m_extensions.emplace_back(&script, opening);
        }
    }

    bool needs_replay() const override { return true; }

    BuildGraph ask(const FileTexts& texts) override {
        if (!m_copy)
            m_copy.emplace(project, Strings{m_caller.folder}, ProjectCopy::Products::left_out);
        m_copy->reset(texts);
        Strings command = m_caller.arguments;
        if (m_caller.files.back() == "setup.py")
            command = {python(), "setup.py", "build_ext", "--force"};
        EnvironmentChanges environment = environment_of(m_caller);
        // The user's list would hide the default that an edit gives it.
        for (const auto& [path, text] : texts)
            if (mentions(text, k_torch_list_variable) &&
                !mentions(project.text_of(path), k_torch_list_variable))
                environment[k_torch_list_variable] = std::nullopt;
        return replay(*m_copy, {.command = command, .environment = environment, .folder = m_caller.folder});
    }

    bool accepts_syntax(const FileTexts& texts) const override {
        const Scratch scratch;
        return std::ranges::all_of(texts, [&](const auto& file) {
            write_file(scratch.file("script"), file.second);
            const char* parse = "import ast, sys; ast.parse(open(sys.argv[1], 'rb').read())";
            return !contains(capture({m_caller.program, "-ISc", parse, scratch.file("script")}).err,
                             "SyntaxError");
        });
    }

    Proposals adding(const Addition& addition, const BuildStep& step) const override {
        if (is_one_of(addition.kind, Addition::launcher, Addition::step))
            throw Unplaced("setuptools has no setting for it");
        // torch drops all of its own architectures once a flag names one.
        if (is_in(Term::gpu_code, terms_of(addition.words, step), &Term::kind))
            throw Unplaced("the architectures belong in TORCH_CUDA_ARCH_LIST, and not in a flag");
        std::vector<Extension> found = m_extensions;
        if (found.size() > 1)
            std::erase_if(found,
                          [&](const Extension& extension) { return !is_named_in(extension, step.command); });
        // setuptools compiles into build/temp.*, so any other call is the script's own.
        if (found.size() != 1 || !contains(join(step.command.words()), "temp"))
            throw Unplaced("cannot tell which Extension in setup.py builds this file");
        return {{adding_to(*found[0].first, found[0].second, addition, step)}};
    }

    Proposals replacing(const Wish& wish) const override {
        Edits edits;
        for (const PythonFile& file : m_scripts) {
            if (wish.is_for_gpus())
                append(edits, moving_gpus_to_list(file, wish));
            else
                append(edits, anchoring_folder(file, wish));
        }
        if (edits.empty())
            return {};
        return {{edits}};
    }

private:
    using Extension = std::pair<const PythonFile*, size_t>;

    // torch ignores TORCH_CUDA_ARCH_LIST once a flag names an architecture. So where nothing is left of the
    // flags, they go, and their successor becomes the default of that list.
    Edits moving_gpus_to_list(const PythonFile& file, const Wish& wish) const {
        const std::optional<std::string> list = torch_list_in_place_of(wish);
        const auto has_other_gpus = [&](const RecordedCall* call) {
            return call->dialect == Dialect::nvcc && !call->command().sources().empty() &&
                   gpu_words_of(call->command()) != gpu_words_of(wish.call->command());
        };
        const auto knows_list = [](const BuildFile& one) {
            return mentions(one.code, k_torch_list_variable);
        };
        if (!list || std::ranges::any_of(calls, has_other_gpus) || std::ranges::any_of(files, knows_list))
            return {};
        Edits edits;
        Strings unfound = wish.old_words();
        for (size_t opening = 0; opening < file.tokens.size(); opening++)
            if (file.text_at(opening) == "[")
                append(edits, removing_strings(file, opening, unfound));
        if (!unfound.empty())
            return {};
        append(edits, importing_os(file));
        edits.push_back(below_imports(
            file, fmt::format("os.environ.setdefault('{}', '{}')", k_torch_list_variable, *list)));
        return edits;
    }

    // ninja runs in another folder, so a relative path must become absolute.
    Edits anchoring_folder(const PythonFile& file, const Wish& wish) const {
        const std::optional<PathArgument> wanted = PathArgument::in(join(wish.new_words(), ""));
        if (!wanted || wanted->option != "-I" || !project.holds(wanted->path))
            return {};
        // A module in another folder has another __file__.
        if (real_path(m_caller.folder) != folder_of(file.path))
            return {};
        return anchoring_header_folder(file, join(wish.old_words(), "").substr(2));
    }

    // The path by which it was started decides which packages it has.
    std::string python() const {
        if (matches("/*", m_caller.arguments[0]) || !contains(m_caller.arguments[0], "/"))
            return m_caller.arguments[0];
        return in_folder(m_caller.folder, m_caller.arguments[0]);
    }

    Edits adding_to(const PythonFile& file, size_t opening, const Addition& addition,
                    const BuildStep& step) const {
        const Strings& words = addition.words;
        const auto extend = [&](size_t bracket, const std::string& key, const Strings& items) {
            return extending_list(file, bracket, key, Syntax::python, mapped(items, string_literal));
        };
        const auto is_plain = [](const std::string& word) {
            return k_link_keywords.contains(word.substr(0, 2));
        };
        if (addition.kind == Addition::link_input && !std::ranges::all_of(words, is_plain))
            return {extend(opening, "extra_link_args", words)};
        if (addition.kind == Addition::link_input)
            return mapped(words, [&](const std::string& word) {
                return extend(opening, k_link_keywords.at(word.substr(0, 2)), {word.substr(2)});
            });
        const std::optional<std::string>& folder = addition.header_folder;
        if (folder && project.holds(*folder) && !addition.goes_first) {
            Edits edits = importing_os(file);
            const std::string path =
                path_from_script(string_literal(relative_path(*folder, folder_of(file.path))));
            edits.push_back(extending_list(file, opening, "include_dirs", Syntax::python, {path}));
            return edits;
        }
        // A dictionary has a list for each compiler.
        const bool is_nvcc = step.command.dialect == Dialect::nvcc;
        const auto value = file.value_of(opening, "extra_compile_args");
        const bool is_dictionary = value && file.text_at(value->first) == "{";
        if (addition.goes_first || (!is_dictionary && value && file.text_at(value->first) != "["))
            throw Unplaced("setup.py has no plain list of that compiler's flags");
        if (!is_dictionary)
            return {extend(opening, "extra_compile_args", words)};
        if (is_nvcc)
            return {extend(value->first, "nvcc", words)};
        if (file.value_of(value->first, "gcc"))
            return {extend(value->first, "gcc", words)};
        return {extend(value->first, "cxx", words)};
    }

    // Whether a string in the Extension ends in the module that the command links, or the source that it
    // compiles.
    static bool is_named_in(const Extension& extension, const CommandLine& command) {
        std::string wanted;
        const char* separators = "/";
        if (command.links()) {
            wanted = split(file_name(command.output()), ".").at(0);
            separators = "./";
        } else {
            wanted = file_name(join(command.sources()));
        }
        const auto& [file, opening] = extension;
        for (size_t i = opening; i < file->tokens[opening].partner; i++) {
            const std::string_view text = file->unquoted(i);
            if (file->tokens[i].kind == PythonFile::Token::string &&
                text.substr(text.find_last_of(separators) + 1) == wanted)
                return true;
        }
        return false;
    }

    Caller m_caller;
    std::list<PythonFile> m_scripts;
    std::vector<Extension> m_extensions;
    std::optional<ProjectCopy> m_copy;
};

} // namespace

std::unique_ptr<Build> setuptools_build(Project& project, const Caller& caller) {
    return std::make_unique<SetuptoolsBuild>(project, caller);
}

} // namespace cudacc
