#include "settings/settings.h"

#include "settings/installation.h"
#include "settings/toml.h"
#include "util/environment.h"
#include "util/error.h"
#include "util/files.h"
#include "util/pattern.h"

#include <cctype>
#include <sys/stat.h>
#include <unistd.h>

namespace cudacc {
namespace {

constexpr size_t k_largest_file = 1 << 20;
// Each dot of a key is one more level of recursion in toml++.
constexpr int k_most_dots = 1000;

Mode parse_mode(const std::string& name) {
    const std::map<std::string, Mode> modes{
        {"repair", Mode::repair}, {"strict", Mode::strict}, {"explain", Mode::explain}, {"off", Mode::off}};
    if (!modes.contains(name))
        throw Error(fmt::format("'{}' is no mode: use repair, strict, explain or off", name));
    return modes.at(name);
}

bool parse_flag(const std::string& text) {
    if (is_one_of(lower_case(text), "1", "true", "yes", "on"))
        return true;
    if (is_one_of(lower_case(text), "0", "false", "no", "off"))
        return false;
    throw Error(fmt::format("'{}' is neither 1 nor 0", text));
}

void switch_repairs(Settings& settings, const std::string& names, bool on) {
    for (const std::string& name : split(names, ", ")) {
        const std::optional<Topic> topic = topic_named(name);
        if (!topic || !row_of(*topic).is_repair())
            throw Error(fmt::format("no repair is named '{}'; 'cudacc help' lists them", name));
        settings.repairs[*topic] = on;
    }
}

std::vector<int> parse_gpus(const std::string& list) {
    if (list == "none")
        return {};
    std::vector<int> gpus;
    for (const std::string& name : split(list, ", ;")) {
        if (!matches_any({"sm_[1-9][0-9]", "sm_[1-9][0-9][0-9]"}, name))
            throw Error(fmt::format("'{}' is no GPU: write a list such as sm_80,sm_90, or none", name));
        add_once(gpus, leading_number(name.substr(3)));
    }
    return gpus;
}

void trust(Settings& settings, const Strings& libraries) {
    for (const std::string& library : libraries)
        add_once(settings.trusted_libraries, library);
}

void set_by_name(Settings& settings, const std::string& name, const std::string& value) {
    std::ranges::find(setting_rows(), name, &SettingRow::name)->set(settings, value);
}

template <class Value>
Value value_of(const toml::node& node, std::string_view expectation) {
    const std::optional<Value> value = node.value_exact<Value>();
    if (!value)
        throw Error(fmt::format("expected {}", expectation));
    return *value;
}

// A program's name without a slash is looked up on PATH.
bool is_path_value(const std::string& key, const std::string& value) {
    if (is_one_of(key, "report", "log"))
        return !value.empty();
    return key != "mode" && contains(value, "/");
}

// A relative path starts at `folder`, which is that of the settings file.
void read_entry(Settings& settings, const std::string& key, const toml::node& node,
                const std::string& folder) {
    if (key == "repairs" && node.is_table()) {
        for (const auto& [name, on] : *node.as_table())
            switch_repairs(settings, std::string(name), value_of<bool>(on, "true or false for each repair"));
    } else if (key == "trusted_libraries" && node.is_array()) {
        for (const toml::node& library : *node.as_array())
            trust(settings, {value_of<std::string>(library, "a list of names in quotes")});
    } else if (key == "gpus" && node.is_array()) {
        Strings names;
        for (const toml::node& gpu : *node.as_array())
            names.push_back(value_of<std::string>(gpu, "a list of names in quotes"));
        settings.gpus = parse_gpus(join(names));
    } else if (key == "journal") {
        settings.journal = value_of<bool>(node, "true or false for journal");
    } else if (key == "quiet") {
        settings.quiet = value_of<bool>(node, "true or false for quiet");
    } else if (is_one_of(key, "mode", "gpus", "nvcc", "host_compiler", "report", "log")) {
        auto text = value_of<std::string>(node, fmt::format("a string in quotes for {}", key));
        if (is_path_value(key, text))
            text = in_folder(folder, text);
        set_by_name(settings, replace_all(key, "_", "-"), text);
    } else {
        throw Error(fmt::format("cannot use '{}': the settings are mode, nvcc, host_compiler, report, log, "
                                "gpus, journal, quiet, the list trusted_libraries and the table [repairs]",
                                key));
    }
}

size_t after_toml_string(std::string_view text, size_t at) {
    const char quote = text[at];
    std::string delimiter(3, quote);
    if (!text.substr(at).starts_with(delimiter))
        delimiter.resize(1);
    at += delimiter.size();
    while (at < text.size() && !text.substr(at).starts_with(delimiter)) {
        if (text[at] == '\\' && quote == '"')
            at++;
        at++;
    }
    // A string of several lines may end in quotes of its own.
    return text.find_first_not_of(quote, at);
}

void check_nesting(std::string_view text, const std::string& path) {
    int dots = 0;
    size_t at = text.find_first_of(".#\"'");
    while (at != std::string_view::npos) {
        if (text[at] == '#') {
            at = text.find('\n', at);
        } else if (text[at] != '.') {
            at = after_toml_string(text, at);
        } else {
            dots++;
            if (dots > k_most_dots)
                throw Error(fmt::format("{}:{}: keys are nested too deeply: the limit is {} dots in all keys",
                                        path, 1 + std::ranges::count(text.substr(0, at), '\n'), k_most_dots));
            at++;
        }
        at = text.find_first_of(".#\"'", at);
    }
}

// These keys count even in another user's file. Such a file cannot name a program, or set mode = "repair".
bool anyone_may_set(const toml::key& key, const toml::node& node) {
    return key == "repairs" || (key == "mode" && node.value_or(std::string()) != "repair");
}

// Anyone can leave a .cudacc.toml in /tmp, above other people's builds.
bool is_trusted_file(const std::string& path) {
    const auto owned = [](const struct stat& status) {
        return status.st_uid == geteuid() || status.st_uid == 0;
    };
    struct stat link {};
    struct stat file {};
    return lstat(path.c_str(), &link) == 0 && stat(path.c_str(), &file) == 0 && owned(link) && owned(file) &&
           !(file.st_mode & S_IWOTH);
}

std::string user_file() {
    const std::string folder = named_user_folder("XDG_CONFIG_HOME", ".config");
    if (folder.empty())
        return "";
    return folder + "/config.toml";
}

std::string nearest_project_file() {
    for (std::string folder = working_folder(); folder.starts_with('/'); folder = folder_of(folder)) {
        if (std::string path = in_folder(folder, ".cudacc.toml"); is_file(path))
            return path;
        if (folder == "/")
            break;
    }
    return "";
}

// A later file overrides an earlier one.
Strings settings_files() {
    const std::string site_file = "/etc/cudacc/config.toml";
    Strings files{site_file};
    add_once(files, in_folder(own_prefix(), site_file.substr(1)));
    append(files, {user_file(), nearest_project_file()});
    return files;
}

void read_variables(Settings& settings) {
    for (const SettingRow& row : setting_rows()) {
        const std::string upper = variable_for_override(row.name);
        try {
            if (const std::string value = variable(upper.c_str()); !value.empty())
                row.set(settings, value);
        } catch (const Error& error) {
            throw Error(fmt::format("{}: {}", upper, error.what()));
        }
    }
}

} // namespace

const std::vector<SettingRow>& setting_rows() {
    using Text = const std::string&;
    static const std::vector<SettingRow> rows{
        {"dry-run", "", "print the fixed command, and change no file",
         [](Settings& s, Text value) { s.dry_run = parse_flag(value); }},
        {"mode", "MODE", "strict (the default), repair (takes assumptions), explain or off",
         [](Settings& s, Text value) { s.mode = parse_mode(value); }, "repair strict explain off"},
        {"quiet", "", "say nothing of proven repairs",
         [](Settings& s, Text value) { s.quiet = parse_flag(value); }},
        {"nvcc", "PROGRAM", "the nvcc to run", [](Settings& s, Text value) { s.nvcc = value; }},
        {"host-compiler", "PROGRAM", "the compiler that compiles host code and links",
         [](Settings& s, Text value) { s.host_compiler = value; }},
        {"disable", "NAMES", "repairs to switch off",
         [](Settings& s, Text value) { switch_repairs(s, value, false); }},
        {"enable", "NAMES", "repairs to switch on",
         [](Settings& s, Text value) { switch_repairs(s, value, true); }},
        {"trusted-libraries", "NAMES", "more libraries that may be added unasked",
         [](Settings& s, Text value) { trust(s, split(value, ", ")); }},
        {"gpus", "LIST", "the GPUs to compile retargeted code for: sm_80,sm_90, or none",
         [](Settings& s, Text value) { s.gpus = parse_gpus(value); }, "none"},
        {"journal", "0", "keep no journal of which command made which object",
         [](Settings& s, Text value) { s.journal = parse_flag(value); }, "0 1"},
        {"report", "FILE", "append a line of JSON for each repair and refusal",
         [](Settings& s, Text value) { s.report = value; }},
        {"log", "FILE", "append each command that is run and each decision",
         [](Settings& s, Text value) { s.log = value; }},
    };
    return rows;
}

std::string variable_for_override(const std::string& name) {
    std::string upper = "CUDACC_" + replace_all(name, "-", "_");
    std::ranges::transform(upper, upper.begin(), [](unsigned char c) { return std::toupper(c); });
    return upper;
}

bool Settings::allows(Topic repair) const {
    if (repairs.contains(repair))
        return repairs.at(repair);
    return row_of(repair).kind == TopicKind::on;
}

void read_settings(Settings& settings, const std::string& path) {
    const std::optional<std::string> text = read_file(path, k_largest_file);
    if (!text) {
        settings.warnings.push_back(system_failure("read", path));
        return;
    }
    check_nesting(*text, path);
    toml::table table;
    try {
        table = toml::parse(*text);
    } catch (const toml::parse_error& error) {
        throw Error(
            fmt::format("{}:{}: {}", path, error.source().begin.line, std::string(error.description())));
    }
    for (const auto& [key, node] : table) {
        try {
            if (anyone_may_set(key, node) || is_trusted_file(path))
                read_entry(settings, std::string(key), node, folder_of(path));
            else
                settings.warnings.push_back(fmt::format(
                    "ignoring {} in {}: another user owns that file or can write it", key.str(), path));
        } catch (const Error& error) {
            throw Error(fmt::format("{}:{}: {}", path, node.source().begin.line, error.what()));
        }
    }
}

void apply_overrides(Settings& settings, const Overrides& overrides) {
    for (const auto& [name, value] : overrides)
        set_by_name(settings, name, value);
}

Settings load_settings(const Overrides& options) {
    Settings settings;
    for (const std::string& path : settings_files()) {
        try {
            if (is_file(path))
                read_settings(settings, path);
        } catch (const Error& error) {
            // The user cannot correct another user's file, so it must not stop the build.
            if (is_trusted_file(path))
                throw;
            settings.warnings.push_back(
                fmt::format("ignoring a broken file of another user's: {}", error.what()));
        }
    }
    read_variables(settings);
    apply_overrides(settings, options);
    return settings;
}

} // namespace cudacc
