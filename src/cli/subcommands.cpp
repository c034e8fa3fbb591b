// The one home of CLI11. A compiler's command that has no option of ours never gets here.
#include "cli/subcommands.h"

#include "util/console.h"
#include "util/error.h"

#include <CLI/CLI.hpp>

namespace cudacc {
namespace {

constexpr std::string_view k_option_prefix = "--cudacc-";

// Returns false if it has printed help, and there is no more to do.
bool parse(CLI::App& app, const Words& words) {
    try {
        Words reversed(words.rbegin(), words.rend());
        app.parse(reversed);
        return true;
    } catch (const CLI::CallForHelp&) {
        print(app.help());
        return false;
    } catch (const CLI::ParseError& error) {
        throw Error(cat(error.what(), "; see 'cudacc help'"));
    }
}

// How many words an option of ours takes, with its value; 0 for any other word.
long own_option_length(const std::string& word) {
    if (word == "--dry-run" || word == "--cudacc-dry-run")
        return 1;
    return !word.starts_with(k_option_prefix) ? 0 : contains(word, "=") ? 1 : 2;
}

std::string first_plain_word(const Words& arguments) {
    size_t first = 0;
    while (first < arguments.size() && own_option_length(arguments[first]))
        first += static_cast<size_t>(own_option_length(arguments[first]));
    return first < arguments.size() ? arguments[first] : "";
}

// Where the wrapped command starts: after --, or at the first word that is not ours.
Words take_command(Words& arguments) {
    auto start = arguments.begin();
    // The subcommand is the first such word, and the command the second.
    for (int plain_words = 0;
         start != arguments.end() && *start != "--" && (plain_words += !start->starts_with('-')) < 2;)
        start +=
            std::min(*start == "--for" || own_option_length(*start) == 2 ? 2L : 1L, arguments.end() - start);
    Words command(start != arguments.end() && *start == "--" ? start + 1 : start, arguments.end());
    arguments.erase(start, arguments.end());
    return command;
}

} // namespace

Overrides take_own_options(Words& arguments) {
    Words words;
    for (auto word = arguments.begin(); word != arguments.end();) {
        const auto end = word + std::min(own_option_length(*word), arguments.end() - word);
        words.insert(words.end(), word, end);
        word = end == word ? word + 1 : arguments.erase(word, end);
    }
    if (words.empty())
        return {};

    Overrides options;
    CLI::App app;
    for (const std::string& name : override_names()) {
        const bool is_list = is_in(name, Words{"disable", "enable", "trusted-libraries"});
        const auto store = [&options, name, is_list](const Words& values) {
            options[name] = is_list ? join(values, ",") : values.back();
        };
        if (name == "dry-run")
            app.add_flag_callback("--dry-run,--cudacc-dry-run", [store] { store({"1"}); });
        else
            app.add_option_function<Words>(cat(k_option_prefix, name), store);
    }
    parse(app, words);
    return options;
}

bool names_subcommand(const Words& arguments) {
    return is_in(first_plain_word(arguments), Words{"wrap", "doctor", "fix", "run", "help", "version"});
}

Status run_subcommand(const Words& arguments) {
    Words words = arguments;
    const bool takes_command = is_in(first_plain_word(words), Words{"wrap", "run"});
    const Words command = takes_command ? take_command(words) : Words{};
    const Overrides options = take_own_options(words);

    Words files;
    std::string file;
    std::string output;
    bool as_json = false;
    bool all_commands = false;
    CLI::App app("A CUDA compiler driver that mends failed builds", "cudacc");
    app.add_subcommand("wrap", "Run the build after -- with every compiler in it wrapped")
        ->add_flag("--all-commands", all_commands, "List every fixed command in the summary");
    CLI::App* doctor_app =
        app.add_subcommand("doctor", "Say why files would not load; with no file, check the toolchain");
    doctor_app->add_option("FILE", files, "Programs, libraries, folders, .jar or .whl files");
    doctor_app->add_flag("--json", as_json, "Print JSON");
    CLI::App* fix_app = app.add_subcommand("fix", "Add the missing dependencies to a prebuilt file");
    fix_app->add_option("FILE", file, "A program or shared library")->required();
    fix_app->add_option("-o,--output", output, "Write the result here, and leave FILE as it is");
    app.add_subcommand("run", "Run the command after -- with what files lack preloaded")
        ->add_option("--for", files, "A file that the command will load; by default, its own program");
    app.add_subcommand("help", "Show how to use cudacc");
    app.add_subcommand("version", "Show cudacc's version");
    if (!parse(app, words))
        return {};

    if (takes_command && command.empty())
        throw Error(cat("name the command to run: cudacc ", words[0], " -- COMMAND"));
    if (app.got_subcommand("version")) {
        print("cudacc " CUDACC_VERSION "\n");
        return {};
    }
    if (app.got_subcommand("help"))
        return help();
    const Settings settings = load_settings(options);
    if (app.got_subcommand("wrap"))
        return wrap(command, all_commands, options);
    if (app.got_subcommand("run"))
        return run_preloaded(files, command, settings);
    if (app.got_subcommand("fix"))
        return fix(file, output, settings);
    const Format format = as_json ? Format::json : Format::text;
    return files.empty() ? doctor_toolchain(format, settings) : doctor(files, format, settings);
}

} // namespace cudacc
