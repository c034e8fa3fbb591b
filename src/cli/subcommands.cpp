// Parses cudacc's own subcommands and options, with CLI11. Its options may stand anywhere among a compiler's,
// and a subcommand may be followed by another program's command, so the words are sorted before CLI11 sees
// any.
#include "cli/subcommands.h"

#include "cli/commands.h"
#include "cli/help.h"
#include "command/command_line.h"
#include "util/console.h"
#include "util/error.h"
#include "util/files.h"
#include "util/log.h"
#include "util/pattern.h"

#include <CLI/CLI.hpp>
#include <unistd.h>

namespace cudacc {
namespace {

constexpr std::string_view k_option_prefix = "--cudacc-";

CommandList describe_commands();

Handler declare_help(CLI::App& app) {
    app.description("Show how to use cudacc, or explain one repair, refusal or problem");
    const auto names = std::make_shared<Strings>();
    app.add_option("NAME", *names, "A name from a report, or from cudacc help");
    // For the build, the manual and the shells; an empty group hides them.
    const CLI::Option* as_man_page = app.add_flag("--man")->group("");
    const CLI::Option* as_markdown = app.add_flag("--markdown")->group("");
    const CLI::Option* completes = app.add_flag("--complete")->group("");
    return [=](const Strings& typed, const Overrides&) {
        if (*completes)
            for (const std::string& word : completions(describe_commands(), typed))
                print(word + "\n");
        else if (*as_man_page)
            print(man_page(describe_commands()));
        else if (*as_markdown)
            print(repairs_page());
        else if (names->empty())
            print(help_text(describe_commands()));
        else
            print(join(mapped(*names, help_on), "\n"));
        return Status{};
    };
}

Handler declare_version(CLI::App& app) {
    app.description("Show cudacc's version");
    return [](const Strings&, const Overrides&) {
        print("cudacc " CUDACC_VERSION "\n");
        return Status{};
    };
}

struct Subcommand {
    const char* name;
    Handler (*declare)(CLI::App&);
    bool takes_command = false;
};

constexpr Subcommand k_subcommands[] = {
    {"wrap", declare_wrap, true}, {"doctor", declare_doctor}, {"fix", declare_fix},
    {"run", declare_run, true},   {"help", declare_help},     {"version", declare_version},
};

OptionHelp describe_option(const CLI::Option& option) {
    OptionHelp described{option.get_name(), "", option.get_description()};
    const bool is_operand = option.get_positional();
    if (is_operand && !option.get_required())
        described.name = fmt::format("[{}...]", described.name);
    if (!is_operand && option.get_items_expected_min() > 0)
        described.value = option.get_type_name();
    return described;
}

CommandHelp describe_command(const Subcommand& subcommand) {
    CLI::App app;
    app.set_help_flag();
    subcommand.declare(app);
    CommandHelp command{subcommand.name, app.get_description(), {}, subcommand.takes_command};
    for (const CLI::Option* option : app.get_options()) {
        const bool is_hidden = option->get_group().empty();
        if (!is_hidden)
            command.options.push_back(describe_option(*option));
    }
    return command;
}

CommandList describe_commands() {
    return mapped(k_subcommands, describe_command);
}

// Returns false if it has printed help, and there is no more to do.
bool parse(CLI::App& app, const Strings& words) {
    try {
        Strings reversed(words.rbegin(), words.rend());
        app.parse(reversed);
        return true;
    } catch (const CLI::CallForHelp&) {
        print(app.help());
        return false;
    } catch (const CLI::ParseError& error) {
        throw Error(fmt::format("{}; see 'cudacc help'", error.what()));
    }
}

// How many words an option of ours takes, with its value; 0 for any other word.
size_t own_option_length(const std::string& word) {
    if (is_one_of(word, "--dry-run", "--cudacc-dry-run", "--cudacc-quiet"))
        return 1;
    if (!word.starts_with(k_option_prefix))
        return 0;
    if (contains(word, "="))
        return 1;
    return 2;
}

// Where a subcommand's name would stand: after the options of ours.
size_t place_of_subcommand(const Strings& arguments) {
    size_t place = 0;
    while (place < arguments.size() && own_option_length(arguments[place]))
        place += own_option_length(arguments[place]);
    return place;
}

std::string subcommand_in(const Strings& arguments) {
    const size_t place = place_of_subcommand(arguments);
    if (place >= arguments.size())
        return "";
    return arguments[place];
}

// How many words an option takes, with its value, if it stands after this subcommand.
size_t subcommand_option_length(const std::string& word, const CLI::App& subcommand) {
    const CLI::Option* option = subcommand.get_option_no_throw(word);
    if (own_option_length(word) == 2 || (option && option->get_items_expected_min() > 0))
        return 2;
    return 1;
}

// The wrapped command starts after --, or at the first word that is no option of the subcommand's.
Strings take_command(Strings& arguments, const CLI::App& subcommand) {
    size_t end = place_of_subcommand(arguments) + 1;
    while (end < arguments.size() && arguments[end].starts_with('-') && arguments[end] != "--")
        end += subcommand_option_length(arguments[end], subcommand);
    if (end >= arguments.size())
        return {};
    Strings command(arguments.begin() + static_cast<long>(end), arguments.end());
    if (command.front() == "--")
        command.erase(command.begin());
    arguments.resize(end);
    return command;
}

// CLI11 would also blame the word after it, which is the compiler's.
void check_own_option(const std::string& word) {
    const std::string option = word.substr(0, word.find('='));
    const Strings known = mapped(setting_rows(), &SettingRow::option);
    if (option == "--cudacc-dry-run" || is_in(option, known))
        return;
    for (const std::string& other : known)
        if (edit_distance(option, other) <= 2)
            throw Error(fmt::format("unknown option {}; did you mean {}?", option, other));
    throw Error(fmt::format("unknown option {}; see 'cudacc help'", option));
}

// The value of a compiler's option stays with it, whatever it looks like: --run-args --dry-run.
Strings take_own_words(Strings& arguments) {
    Strings own;
    if (std::ranges::none_of(arguments, own_option_length))
        return own;
    Strings rest;
    for (size_t next = 0; next < arguments.size();) {
        const size_t end = std::min(next + own_option_length(arguments[next]), arguments.size());
        if (end == next)
            append(rest, read_argument(Dialect::nvcc, arguments, next).words);
        else
            check_own_option(arguments[next]);
        while (next < end)
            own.push_back(arguments[next++]);
    }
    arguments = rest;
    return own;
}

// Declares the setting's option, so that parsing it stores its value among the overrides.
void declare_setting(CLI::App& app, const SettingRow& row, Overrides& overrides) {
    std::string spellings = row.option();
    if (row.name == "dry-run")
        spellings = "--dry-run,--cudacc-dry-run";
    if (row.value.empty()) {
        app.add_flag_function(spellings, [&](int64_t count) { overrides[row.name] = count > 0 ? "1" : "0"; });
        return;
    }
    app.add_option_function<Strings>(spellings, [&](const Strings& values) {
        // Lists of names add up. Of any other option, the last one counts.
        if (row.value == "NAMES")
            overrides[row.name] = join(values, ",");
        else
            overrides[row.name] = values.back();
    });
}

bool asks_for_help(const Strings& arguments) {
    return arguments.empty() || (arguments.size() == 1 && is_one_of(arguments[0], "--help", "-h"));
}

// A word in lower case that names no file cannot be a compiler's input.
bool looks_like_subcommand(const std::string& word) {
    return matches("+([a-z])", word) && !exists(word);
}

bool talks_to_terminal() {
    return isatty(STDOUT_FILENO) && isatty(STDERR_FILENO);
}

std::string hint_for_unknown_subcommand(const std::string& word) {
    for (const Subcommand& subcommand : k_subcommands)
        if (edit_distance(word, subcommand.name) <= 2)
            return fmt::format("'{}' is no command of cudacc's (did you mean {}?); see 'cudacc help'", word,
                               subcommand.name);
    return fmt::format("'{}' is no command of cudacc's; see 'cudacc help'", word);
}

} // namespace

Overrides take_own_options(Strings& arguments) {
    const Strings words = take_own_words(arguments);
    if (words.empty())
        return {};

    Overrides overrides;
    CLI::App app;
    for (const SettingRow& row : setting_rows())
        declare_setting(app, row, overrides);
    parse(app, words);
    return overrides;
}

std::string hint_for(const Strings& arguments) {
    if (asks_for_help(arguments)) {
        if (talks_to_terminal())
            return "that was nvcc's answer; for cudacc's own commands and options, see 'cudacc help'";
    } else if (looks_like_subcommand(arguments[0]) && talks_to_terminal()) {
        return hint_for_unknown_subcommand(arguments[0]);
    }
    return "";
}

bool names_subcommand(const Strings& arguments) {
    return is_in(subcommand_in(arguments), k_subcommands, &Subcommand::name);
}

Status run_subcommand(const Strings& arguments) {
    const Subcommand& subcommand =
        *std::ranges::find(k_subcommands, subcommand_in(arguments), &Subcommand::name);
    CLI::App app("A CUDA compiler driver that repairs failed builds", "cudacc");
    CLI::App& options = *app.add_subcommand(subcommand.name);
    const Handler handler = subcommand.declare(options);

    Strings words = arguments;
    Strings command;
    if (subcommand.takes_command || is_in("--complete", words))
        command = take_command(words, options);
    Overrides overrides = take_own_options(words);
    if (!parse(app, words))
        return {};
    if (subcommand.takes_command && command.empty())
        throw Error(fmt::format("name the command to run: cudacc {} -- COMMAND", subcommand.name));
    if (!is_one_of(subcommand.declare, declare_help, declare_version))
        start_log(load_settings(overrides).log);
    // start_log has put the log's absolute path into the environment, for the commands of a build.
    overrides.erase("log");
    return handler(command, overrides);
}

} // namespace cudacc
