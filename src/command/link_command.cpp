#include "command/link_command.h"

namespace cudacc {
namespace {

std::vector<LinkItem> read_items(const CommandLine& command, InputState& state) {
    std::vector<LinkItem> items;
    std::vector<InputState> pushed;
    for (const Argument& argument : command.arguments) {
        switch (argument.option) {
        case Option::input:
        case Option::library:
        case Option::start_group:
        case Option::end_group:
            items.push_back({argument.option, argument.value, state});
            break;
        case Option::static_libraries:
        case Option::dynamic_libraries:
            state.static_only = argument.option == Option::static_libraries;
            break;
        case Option::as_needed:
        case Option::no_as_needed:
            state.as_needed = argument.option == Option::as_needed;
            break;
        case Option::whole_archive:
        case Option::no_whole_archive:
            state.whole_archive = argument.option == Option::whole_archive;
            break;
        case Option::push_state:
            pushed.push_back(state);
            break;
        case Option::pop_state:
            if (!pushed.empty()) {
                state = pushed.back();
                pushed.pop_back();
            }
            break;
        default:
            break;
        }
    }
    return items;
}

} // namespace

LinkCommand::LinkCommand(const CommandLine& command)
    : output(command.output()), sysroot(command.value(Option::sysroot)),
      run_path(split(join(command.values(Option::rpath), ":"), ":")),
      link_path(split(join(command.values(Option::rpath_link), ":"), ":")),
      required_symbols(command.values(Option::undefined)), wrapped_symbols(command.values(Option::wrap)),
      shared(command.has(Option::shared)), drops_dead_code(command.has(Option::drops_dead_code)) {
    items = read_items(command, final_state);
    if (sysroot == "/")
        sysroot.clear();
    for (std::string folder : command.values(Option::library_folder)) {
        if (folder.starts_with('='))
            folder.replace(0, 1, sysroot);
        add_once(library_folders, folder);
    }
    for (const std::string& definition : command.values(Option::define_symbol))
        defined_symbols.push_back(definition.substr(0, definition.find('=')));

    const Strings keywords = command.values(Option::z_keyword);
    const std::string policy = command.value(Option::allow_undefined);
    const bool forbids =
        command.has(Option::no_undefined) || is_in("defs", keywords) || policy == "report-all";
    const bool only_in_libraries = policy == "ignore-in-shared-libs";
    ignores_undefined =
        is_in("undefs", keywords) || (command.has(Option::allow_undefined) && !forbids && !only_in_libraries);
    allows_undefined = ignores_undefined || (shared && !forbids);
    allows_undefined_in_libraries =
        shared || only_in_libraries || command.has(Option::allow_undefined_in_libraries);
}

} // namespace cudacc
