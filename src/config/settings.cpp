#include "config/settings.h"

#include "config/knowledge.h"
#include "util/environment.h"
#include "util/error.h"
#include "util/files.h"

#include <cctype>
#include <sys/stat.h>
#include <toml++/toml.h>
#include <unistd.h>

namespace cudacc {
namespace {

constexpr size_t k_largest_file = 1 << 20;

Mode parse_mode(const std::string& name) {
    const std::map<std::string, Mode> modes{
        {"repair", Mode::repair}, {"strict", Mode::strict}, {"explain", Mode::explain}, {"off", Mode::off}};
    if (!modes.contains(name))
        throw Error(cat("'", name, "' is no mode: use repair, strict, explain or off"));
    return modes.at(name);
}

bool parse_flag(const std::string& text) {
    if (is_one_of(lower_case(text), "1", "true", "yes", "on"))
        return true;
    if (is_one_of(lower_case(text), "0", "false", "no", "off"))
        return false;
    throw Error(cat("'", text, "' is neither 1 nor 0"));
}

void switch_repairs(Settings& settings, const std::string& names, bool on) {
    for (const std::string& name : split(names, ", ")) {
        if (!default_repairs().contains(name))
            throw Error(cat("no repair is named '", name, "'; 'cudacc help' lists them"));
        settings.repairs[name] = on;
    }
}

void trust(Settings& settings, const Words& libraries) {
    for (const std::string& library : libraries)
        add_once(settings.trusted_libraries, library);
}

using Setter = void (*)(Settings&, const std::string&);

const std::map<std::string, Setter>& setters() {
    using Text = const std::string&;
    static const std::map<std::string, Setter> table{
        {"disable", [](Settings& s, Text value) { switch_repairs(s, value, false); }},
        {"dry-run", [](Settings& s, Text value) { s.dry_run = parse_flag(value); }},
        {"enable", [](Settings& s, Text value) { switch_repairs(s, value, true); }},
        {"host-compiler", [](Settings& s, Text value) { s.host_compiler = value; }},
        {"mode", [](Settings& s, Text value) { s.mode = parse_mode(value); }},
        {"nvcc", [](Settings& s, Text value) { s.nvcc = value; }},
        {"report", [](Settings& s, Text value) { s.report = value; }},
        {"trusted-libraries", [](Settings& s, Text value) { trust(s, split(value, ", ")); }},
    };
    return table;
}

template <class Value>
Value value_of(const toml::node& node, std::string_view expectation) {
    const std::optional<Value> value = node.value_exact<Value>();
    if (!value)
        throw Error(cat("expected ", expectation));
    return *value;
}

void read_entry(Settings& settings, const std::string& key, const toml::node& node,
                const std::string& folder) {
    if (key == "repairs" && node.is_table()) {
        for (const auto& [name, on] : *node.as_table())
            switch_repairs(settings, std::string(name), value_of<bool>(on, "true or false for each repair"));
    } else if (key == "trusted_libraries" && node.is_array()) {
        for (const toml::node& library : *node.as_array())
            trust(settings, {value_of<std::string>(library, "a list of names in quotes")});
    } else if (is_one_of(key, "mode", "nvcc", "host_compiler", "report")) {
        const auto text = value_of<std::string>(node, cat("a string in quotes for ", key));
        const bool is_path = key == "report" ? !text.empty() : key != "mode" && contains(text, "/");
        setters().at(replace_all(key, "_", "-"))(settings, is_path ? in_folder(folder, text) : text);
    } else {
        throw Error(cat("cannot use '", key, "': the settings are mode, nvcc, host_compiler, report, ",
                        "the list trusted_libraries and the table [repairs]"));
    }
}

// Anyone can leave a .cudacc.toml in /tmp, above other people's builds.
bool is_ours(const std::string& path) {
    const auto owned = [](const struct stat& status) {
        return status.st_uid == geteuid() || status.st_uid == 0;
    };
    struct stat link {};
    struct stat file {};
    return lstat(path.c_str(), &link) == 0 && stat(path.c_str(), &file) == 0 && owned(link) && owned(file) &&
           !(file.st_mode & S_IWOTH);
}

std::string user_file() {
    const std::string home = variable("HOME");
    const std::string folder = variable("XDG_CONFIG_HOME");
    if (folder.empty() && home.empty())
        return "";
    return cat(folder.empty() ? home + "/.config" : folder, "/cudacc/config.toml");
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

void read_variables(Settings& settings) {
    for (const auto& [name, set] : setters()) {
        const std::string upper = variable_for_override(name);
        try {
            if (const std::string value = variable(upper.c_str()); !value.empty())
                set(settings, value);
        } catch (const Error& error) {
            throw Error(cat(upper, ": ", error.what()));
        }
    }
}

} // namespace

const Words& override_names() {
    static const Words names = [] {
        Words keys;
        for (const auto& [name, set] : setters())
            keys.push_back(name);
        return keys;
    }();
    return names;
}

std::string variable_for_override(const std::string& name) {
    std::string upper = "CUDACC_" + replace_all(name, "-", "_");
    std::ranges::transform(upper, upper.begin(), [](unsigned char c) { return std::toupper(c); });
    return upper;
}

bool Settings::allows(const std::string& repair) const {
    return (repairs.contains(repair) ? repairs : default_repairs()).at(repair);
}

void read_settings(Settings& settings, const std::string& path) {
    const std::optional<std::string> text = read_file(path, k_largest_file);
    if (!text) {
        settings.warnings.push_back(system_failure("read", path));
        return;
    }
    toml::table table;
    try {
        table = toml::parse(*text);
    } catch (const toml::parse_error& error) {
        throw Error(cat(path, ":", error.source().begin.line, ": ", error.description()));
    }
    for (const auto& [key, node] : table) {
        try {
            if (key == "mode" || key == "repairs" || is_ours(path))
                read_entry(settings, std::string(key), node, folder_of(path));
            else
                settings.warnings.push_back(cat("ignoring ", key.str(), " in ", path,
                                                ": another user owns that file or can write it"));
        } catch (const Error& error) {
            throw Error(cat(path, ":", node.source().begin.line, ": ", error.what()));
        }
    }
}

void apply_overrides(Settings& settings, const Overrides& overrides) {
    for (const auto& [name, value] : overrides)
        setters().at(name)(settings, value);
}

Settings load_settings(const Overrides& options) {
    Settings settings;
    for (const std::string& path : {user_file(), nearest_project_file()}) {
        try {
            if (is_file(path))
                read_settings(settings, path);
        } catch (const Error& error) {
            // The user cannot mend a stranger's file, so it must not stop the build.
            if (is_ours(path))
                throw;
            settings.warnings.push_back(cat("ignoring a broken file of another user's: ", error.what()));
        }
    }
    read_variables(settings);
    apply_overrides(settings, options);
    return settings;
}

} // namespace cudacc
