#include "loader/python_environment.h"

#include "tables/packages.h"
#include "toolchain/site_packages.h"
#include "util/error.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/process.h"

namespace cudacc {
namespace {

// Under -S, Python does not notice its virtual environment, so this does what the site module would.
constexpr const char* k_python_query = R"(
import _imp, os, site, sys
prefix = os.path.dirname(os.path.dirname(sys.executable))
sites = [site.getusersitepackages()] + site.getsitepackages([sys.base_prefix])
if os.path.isfile(prefix + "/pyvenv.cfg"):
    with open(prefix + "/pyvenv.cfg", "rb") as settings:
        inherits = b"include-system-site-packages=true" in settings.read().lower().replace(b" ", b"")
    sys.prefix = prefix
    sites = site.getsitepackages([prefix]) + (sites if inherits else [])
lists = [sys.executable], _imp.extension_suffixes(), sys.path, sites, sys.builtin_module_names
sys.stdout.buffer.write(os.fsencode("\1".join("\0".join(words) for words in lists)))
)";

// setuptools writes an editable install as a finder with MAPPING = {'package': '/its/folder'}.
void read_finder(const std::string& path, PythonEnvironment& environment) {
    const auto mapping = Regex("\nMAPPING[^=\n]*= *\\{([^\n]*)\\}").search(read_file(path).value_or(""));
    if (!mapping)
        return;
    // Between the quotes stand a package, a colon, its folder and a comma, in turn.
    const Strings parts = split(mapping->back(), "'");
    for (size_t i = 0; i + 2 < parts.size(); i += 4)
        environment.editable.emplace_back(parts[i], parts[i + 2]);
}

// A line of a .pth file names a folder, or is code, which is not run.
void add_site(const std::string& site, PythonEnvironment& environment) {
    if (!is_folder(site) || is_among(site, environment.path))
        return;
    environment.path.push_back(site);
    for (const std::string& name : list_folder(site)) {
        if (matches("__editable___*_finder.py", name))
            read_finder(in_folder(site, name), environment);
        if (!name.ends_with(".pth"))
            continue;
        for (const std::string& line : split(read_file(in_folder(site, name)).value_or(""), "\r\n"))
            if (const std::string folder = in_folder(site, line); is_folder(folder))
                add_once(environment.path, tidy_path(folder));
    }
}

std::string python_on_path() {
    for (const char* name : {"python3", "python"})
        if (std::string program = find_program(name); !program.empty())
            return program;
    throw Error("there is no python on PATH: activate the environment");
}

bool is_plain_folder(const std::string& path) {
    return is_folder(path) && !is_file(path + "/__init__.py");
}

} // namespace

PythonEnvironment PythonEnvironment::of(const std::string& python) {
    std::string program = python;
    if (program.empty())
        program = python_on_path();
    const Captured answer = capture({program, "-I", "-S", "-c", k_python_query});
    const std::vector<Strings> lists = mapped(split(answer.out, "\1"), [](const std::string& list) {
        return split(list, std::string_view("\0", 1));
    });
    if (!answer.status.ok() || lists.size() != 5 || lists[0].empty())
        throw Error(fmt::format("{} does not say where its packages are: {}", program, trim(answer.err)));

    const Strings& standard_path = lists[2];
    const Strings& sites = lists[3];
    PythonEnvironment environment{
        .interpreter = lists[0][0], .path = {working_folder()}, .suffixes = lists[1], .built_in = lists[4]};
    append(environment.path, mapped(folder_list(variable("PYTHONPATH")), tidy_path));
    append(environment.path, standard_path);
    for (const std::string& site : sites)
        add_site(site, environment);
    return environment;
}

PythonEnvironment PythonEnvironment::around(const std::string& site) {
    const std::string prefix = folder_of(folder_of(folder_of(site)));
    const std::string program = fmt::format("{}/bin/{}", prefix, file_name(folder_of(site)));
    PythonEnvironment environment;
    if (is_program(program))
        environment.interpreter = program;
    add_site(site, environment);
    if (const Strings active = active_site_folders(); is_among(site, active))
        for (const std::string& other : active)
            add_site(other, environment);
    return environment;
}

// A folder without __init__.py counts only if no later entry of the path has a real package or module.
std::string PythonEnvironment::find_module(const std::string& name) const {
    const Strings parts = split(name, ".");
    if (parts.empty() || contains(name, "/"))
        return "";
    Strings places;
    for (const std::string& folder : path)
        places.push_back(find_module_in(folder, parts[0], suffixes));
    for (const auto& [package, place] : editable)
        if (package == parts[0])
            places.push_back(find_module_in(folder_of(place), file_name(place), suffixes));
    std::erase(places, "");
    std::stable_partition(places.begin(), places.end(), std::not_fn(is_plain_folder));
    for (std::string place : places) {
        const bool is_namespace = is_plain_folder(place);
        for (size_t i = 1; i < parts.size() && !place.empty(); i++)
            place = find_module_in(place, parts[i], suffixes);
        if (!place.empty() || !is_namespace)
            return place;
    }
    return "";
}

Strings PythonEnvironment::expand(const std::string& wildcard) const {
    Strings found;
    for (const std::string& folder : path)
        append(found, expand_below(folder, wildcard));
    return found;
}

// pip install --target makes one under any name.
Strings PythonEnvironment::site_folders() const {
    return filtered(path, [](const std::string& folder) {
        return folder.ends_with("-packages") || !expand_below(folder, "*.dist-info").empty();
    });
}

Strings PythonEnvironment::library_folders() const {
    Strings folders;
    for (const std::string& site : site_folders())
        for (const std::string& wildcard : package_tables().library_folders)
            append(folders, expand_below(site, wildcard));
    if (const std::string prefix = folder_of(folder_of(interpreter)); is_folder(prefix + "/conda-meta"))
        folders.push_back(prefix + "/lib");
    return folders;
}

std::string PythonEnvironment::package_of(const std::string& file) const {
    const std::string whole = tidy_path(file);
    for (const std::string& site : site_folders())
        if (whole.starts_with(site + "/"))
            return split(whole.substr(site.size()), "/.")[0];
    return "";
}

std::string find_module_in(const std::string& folder, const std::string& name, const Strings& suffixes) {
    std::string base = in_folder(folder, name);
    if (is_file(base + "/__init__.py"))
        return base;
    for (const std::string& suffix : suffixes)
        if (is_file(base + suffix))
            return base + suffix;
    if (suffixes.empty())
        if (const Strings compiled = expand_below(folder, name + ".*so"); !compiled.empty())
            return compiled[0];
    if (is_file(base + ".py"))
        return base + ".py";
    if (is_folder(base))
        return base;
    return "";
}

bool is_pythons_symbol(std::string_view symbol) {
    return symbol.starts_with("Py") || symbol.starts_with("_Py");
}

bool is_python(const std::string& program) {
    // python, python3.12, or the free-threaded python3.13t.
    static const Regex name("^python[0-9.]*t?$");
    return name.search(file_name(program)).has_value();
}

} // namespace cudacc
