#include "buildfile/old_policies.h"

#include "buildfile/cmake_file.h"
#include "util/files.h"
#include "util/pattern.h"

#include <set>

namespace cudacc {
namespace {

// What is known when a command runs.
struct CMakeState {
    const CMakeCache& cache;
    System& system;
    std::map<std::string, std::string> variables = {};

    bool defines(const std::string& name) const {
        return variables.contains(name) || (!name.empty() && cache.has(name));
    }
    std::string value_of(const std::string& name) const {
        if (!variables.contains(name))
            return "";
        return variables.at(name);
    }
};

bool has_argument(const TracedCommand& command, const Strings& wildcards) {
    return std::ranges::any_of(command.arguments,
                               [&](const std::string& argument) { return matches_any(wildcards, argument); });
}

bool is_condition(const TracedCommand& command) {
    return is_one_of(command.name, "if", "elseif", "while");
}

// Whether the argument of a condition is taken as true or false, and not compared or tested.
bool stands_alone(const Strings& arguments, size_t index) {
    const bool starts = index == 0 || is_one_of(arguments[index - 1], "NOT", "AND", "OR", "(");
    const bool ends = index + 1 == arguments.size() || is_one_of(arguments[index + 1], "AND", "OR", ")");
    return starts && ends;
}

bool is_compared(const Strings& arguments, size_t index) {
    const Strings comparisons{"*EQUAL", "*LESS", "*GREATER"};
    if (index > 0 && matches_any(comparisons, arguments[index - 1]))
        return true;
    return index + 1 < arguments.size() &&
           (matches_any(comparisons, arguments[index + 1]) || arguments[index + 1] == "MATCHES");
}

// The trace does not show quotes. If the source cannot be read, each argument may have had them.
std::vector<bool> quoted_arguments_of(const TracedCommand& traced, System& system) {
    const Contents source = system.read_or_empty(traced.file);
    for (const CMakeCommand& command : read_cmake_commands(traced.file, source.bytes))
        if (command.line == traced.line && command.quoted.size() == traced.arguments.size())
            return command.quoted;
    return std::vector<bool>(traced.arguments.size(), true);
}

bool escapes_definition(const TracedCommand& command, const CMakeState& /*state*/) {
    return command.name == "add_definitions" && has_argument(command, {"*=*\\\\\\\\*"});
}

bool counts_empty_elements(const TracedCommand& command, const CMakeState& state) {
    const std::string list = state.value_of(std::string(command.text_at(1)));
    return command.name == "list" &&
           is_one_of(command.text_at(0), "LENGTH", "GET", "FIND", "INSERT", "REMOVE_AT") &&
           matches_any({";*", "*;;*", "*;"}, list);
}

bool globs_through_link(const TracedCommand& command, const CMakeState& state) {
    if (command.name != "file" || command.text_at(0) != "GLOB_RECURSE" ||
        is_in("FOLLOW_SYMLINKS", command.arguments))
        return false;
    Strings folders;
    for (const std::string& argument : command.arguments)
        if (contains(argument, "*"))
            folders.push_back(folder_of(in_folder(folder_of(command.file), argument)));
    for (size_t i = 0; i < folders.size(); i++) {
        for (const std::string& name : state.system.list_folder(folders[i])) {
            const std::string path = in_folder(folders[i], name);
            if (!is_folder(path))
                continue;
            if (link_target(path) != path)
                return true;
            folders.push_back(path);
        }
    }
    return false;
}

bool tests_true_constant(const TracedCommand& command, const CMakeState& /*state*/) {
    static const Regex constant("^(on|yes|true|y|[2-9]|[1-9][0-9]+)$");
    if (!is_condition(command))
        return false;
    for (size_t i = 0; i < command.arguments.size(); i++)
        if (stands_alone(command.arguments, i) && constant.search(lower_case(command.arguments[i])))
            return true;
    return false;
}

// The old linker flag started at the build folder, so only a folder among the sources changes the link.
bool has_relative_link_folder(const TracedCommand& command, const CMakeState& state) {
    const auto is_found_now = [&](const std::string& folder) {
        return !folder.starts_with('/') && is_folder(in_folder(folder_of(command.file), folder));
    };
    return command.name == "link_directories" && state.cache.folder() != state.cache.source_folder() &&
           std::ranges::any_of(split(join(command.arguments, ";"), ";"), is_found_now);
}

bool sets_shared_library_flags(const TracedCommand& command, const CMakeState& /*state*/) {
    return command.name == "set" &&
           is_one_of(command.text_at(0), "CMAKE_SHARED_LIBRARY_C_FLAGS", "CMAKE_SHARED_LIBRARY_CXX_FLAGS");
}

bool leaves_variable_in_path(const TracedCommand& command, const CMakeState& /*state*/) {
    return is_one_of(command.name, "include_directories", "link_directories", "link_libraries") &&
           has_argument(command, {"*${*}*"});
}

bool defines_for_configuration(const TracedCommand& command, const CMakeState& /*state*/) {
    return matches("set_*propert*", command.name) && has_argument(command, {"COMPILE_DEFINITIONS_?*"});
}

bool misspells_compiler(const TracedCommand& command, const CMakeState& /*state*/) {
    static const Regex expression("_COMPILER_ID:([A-Za-z]+)>");
    for (const std::string& part : split(join(command.arguments), "$")) {
        const std::string name = expression.search(part).value_or(Strings(2))[1];
        if (is_one_of(lower_case(name), "gnu", "clang", "intel") && !is_one_of(name, "GNU", "Clang", "Intel"))
            return true;
    }
    return false;
}

bool clears_version(const TracedCommand& command, const CMakeState& state) {
    if (command.name != "project" || is_in("VERSION", command.arguments))
        return false;
    for (const std::string_view name : {std::string_view("PROJECT"), command.text_at(0)})
        for (const char* part : {"", "_MAJOR", "_MINOR", "_PATCH", "_TWEAK"})
            if (!state.value_of(fmt::format("{}_VERSION{}", name, part)).empty())
                return true;
    return false;
}

bool expands_at_signs(const TracedCommand& command, const CMakeState& state) {
    static const Regex reference("@([A-Za-z_][A-Za-z_0-9]*)@");
    if (command.name == "string" && command.text_at(0) == "CONFIGURE")
        return false;
    return std::ranges::any_of(command.arguments, [&](const std::string& argument) {
        if (!contains(argument, "@"))
            return false;
        const std::string name = reference.search(argument).value_or(Strings(2))[1];
        return state.defines(name) || matches_any({"CMAKE_*_DIR", "PROJECT_*"}, name);
    });
}

bool quotes_variable_name(const TracedCommand& command, const CMakeState& state) {
    if (!is_condition(command))
        return false;
    const Strings& arguments = command.arguments;
    for (size_t i = 0; i < arguments.size(); i++) {
        const bool is_looked_up = stands_alone(arguments, i) || is_compared(arguments, i);
        const bool is_own_value = state.value_of(arguments[i]) == arguments[i];
        if (is_looked_up && state.defines(arguments[i]) && !is_own_value &&
            quoted_arguments_of(command, state.system)[i])
            return true;
    }
    return false;
}

bool reads_definitions(const TracedCommand& command, const CMakeState& /*state*/) {
    return is_one_of(command.name, "get_directory_property", "get_property") &&
           command.arguments.size() > 1 && command.arguments.back() == "DEFINITIONS";
}

bool hides_symbols(const TracedCommand& command, const CMakeState& state) {
    const bool is_shared =
        is_one_of(command.text_at(1), "SHARED", "MODULE", "INTERFACE", "ALIAS", "IMPORTED");
    if (!is_one_of(command.name, "add_executable", "add_library") || is_shared)
        return false;
    return is_one_of("hidden", state.value_of("CMAKE_C_VISIBILITY_PRESET"),
                     state.value_of("CMAKE_CXX_VISIBILITY_PRESET"));
}

struct SilentPolicy {
    const char* name;
    const char* since;
    bool (*changes)(const TracedCommand&, const CMakeState&);
    const char* change;
};

constexpr SilentPolicy k_silent_policies[] = {
    {"CMP0005", "2.6", escapes_definition, "escapes this macro's value once more"},
    {"CMP0007", "2.6", counts_empty_elements, "counts the empty elements of this list"},
    {"CMP0009", "2.6.2", globs_through_link, "does not follow links to folders here"},
    {"CMP0012", "2.8", tests_true_constant, "takes a constant for true that used to be false"},
    {"CMP0015", "2.8.1", has_relative_link_folder, "starts this path at the source folder"},
    {"CMP0018", "2.8.9", sets_shared_library_flags, "ignores this variable"},
    {"CMP0019", "2.8.11", leaves_variable_in_path, "does not expand this path a second time"},
    {"CMP0043", "3.0", defines_for_configuration, "ignores COMPILE_DEFINITIONS_<CONFIG>"},
    {"CMP0044", "3.0", misspells_compiler, "compares this compiler's name case-sensitively"},
    {"CMP0048", "3.0", clears_version, "empties the version variables that were set before project()"},
    {"CMP0053", "3.1", expands_at_signs, "does not expand @VARIABLE@ here"},
    {"CMP0054", "3.1", quotes_variable_name, "does not look up the variable that a quoted argument names"},
    {"CMP0059", "3.3", reads_definitions, "gives nothing for the property DEFINITIONS"},
    {"CMP0063", "3.3", hides_symbols, "hides the symbols of this target, which used to be visible"},
};

// The policies of one file or function, which end when it does.
struct PolicyScope {
    int depth = 0;
    std::vector<int> version = {};
    std::set<std::string> set_to_new = {};

    bool is_old(const std::string& policy, std::string_view since) const {
        return version < policy_version_of(since) && !set_to_new.contains(policy);
    }
};

void follow_scopes(std::vector<PolicyScope>& scopes, const TracedCommand& command) {
    while (scopes.size() > 1 && scopes.back().depth > command.depth)
        scopes.pop_back();
    if (!is_one_of(command.name, "cmake_minimum_required", "cmake_policy"))
        return;
    const std::string_view action = command.text_at(0);
    if (scopes.back().depth < command.depth || action == "PUSH") {
        scopes.push_back(scopes.back());
        scopes.back().depth = command.depth;
    }
    if (action == "VERSION")
        scopes.back() = {command.depth, policy_version_of(command.text_at(1))};
    else if (action == "SET" && command.text_at(2) == "NEW")
        scopes.back().set_to_new.emplace(command.text_at(1));
    else if (action == "POP" && scopes.size() > 1)
        scopes.pop_back();
}

// The folders of the project and of those that it pulls in, without CMake's own trials.
Strings project_folders_in(const CMakeTrace& trace) {
    Strings folders;
    for (const TracedCommand& command : trace)
        if (command.file.ends_with("/CMakeLists.txt") && !contains(command.file, "/CMakeFiles/"))
            add_once(folders, folder_of(command.file) + "/");
    return folders;
}

void note_variable(CMakeState& state, const TracedCommand& command) {
    if (command.name == "list" && command.text_at(0) == "APPEND")
        state.variables.try_emplace(std::string(command.text_at(1)));
    if (!is_one_of(command.name, "set", "option") || command.arguments.size() < 2)
        return;
    const auto end = std::ranges::find(command.arguments.begin() + 1, command.arguments.end(), "CACHE");
    state.variables[command.arguments[0]] = join({command.arguments.begin() + 1, end}, ";");
}

} // namespace

std::vector<int> policy_version_of(std::string_view version) {
    if (const size_t dots = version.find("..."); dots != std::string_view::npos)
        version.remove_prefix(dots);
    return version_numbers(version);
}

OldPolicies old_policies_in(const CMakeTrace& trace, const CMakeCache& cache, System& system) {
    const Strings folders = project_folders_in(trace);
    const std::string cmakes_own = cache.value("CMAKE_ROOT") + "/Modules/";
    const auto is_projects = [&](const std::string& file) {
        return !file.starts_with(cmakes_own) && !contains(file, "/CMakeFiles/") &&
               std::ranges::any_of(folders,
                                   [&](const std::string& folder) { return file.starts_with(folder); });
    };
    OldPolicies found;
    CMakeState state{cache, system, {{"UNIX", "1"}}};
    std::vector<PolicyScope> scopes(1);
    for (const TracedCommand& command : trace) {
        if (is_projects(command.file)) {
            follow_scopes(scopes, command);
            const PolicyScope& scope = scopes.back();
            for (const SilentPolicy& policy : k_silent_policies)
                if (!is_in(policy.name, found.uses, &OldPolicyUse::policy) &&
                    scope.is_old(policy.name, policy.since) && policy.changes(command, state))
                    found.uses.push_back({policy.name, command.file, command.line, policy.change});
        }
        // FindCUDA's cuda_add_executable makes its program inside a module of CMake's.
        const bool makes_program = is_one_of(command.name, "add_executable", "cuda_add_executable") &&
                                   is_projects(command.file) && command.text_at(1) != "IMPORTED";
        if (makes_program && scopes.back().is_old("CMP0065", "3.4"))
            found.exports_symbols = true;
        note_variable(state, command);
    }
    return found;
}

} // namespace cudacc
