#include "driver/call.h"

#include "command/translation.h"
#include "toolchain/host_compiler.h"
#include "toolchain/programs.h"
#include "util/error.h"
#include "util/files.h"

namespace cudacc {
namespace {

bool has_option_of(Owner owner, const CommandLine& command) {
    return is_in(owner, command.arguments, &Argument::owner);
}

bool is_for_host(const CommandLine& command, Probe probe, const Words& typed) {
    if (command.has_cuda_source() || has_option_of(Owner::nvcc, command))
        return false;
    const auto only_host_takes = [](const std::string& input) {
        return is_one_of(kind_of_input(input), InputKind::fortran, InputKind::assembly) ||
               is_versioned_library(input);
    };
    // A bare --version is nvcc's: CMake and Meson know the CUDA compiler by it.
    return is_one_of(probe, Probe::by_hand, Probe::check) || has_option_of(Owner::gcc, command) ||
           std::ranges::any_of(command.values(Option::input), only_host_takes) ||
           std::ranges::any_of(typed, [](const std::string& word) { return word.starts_with('@'); });
}

// Bare cudacc stands for g++, unless it is plainly being used as CC.
Language language_of(Role role, const CommandLine& command, Probe probe) {
    const Words sources = command.sources();
    const bool only_c = !sources.empty() && std::ranges::all_of(sources, [](const std::string& source) {
        return kind_of_input(source) == InputKind::c;
    });
    const bool has_c_standard =
        command.has(Option::standard) && !contains(command.value(Option::standard), "++");
    const bool is_used_as_cc = role == Role::nvcc && only_c && (probe == Probe::check || has_c_standard);
    return role == Role::c || is_used_as_cc ? Language::c : Language::cxx;
}

void send_to_nvcc(Call& call, const CommandLine& command) {
    call.compiler = find_nvcc(call.settings.nvcc);
    if (call.compiler.empty())
        throw Error("cannot find nvcc: put it on PATH, or set CUDA_HOME or CUDACC_NVCC");
    call.command = translated_for_nvcc(command);
    const std::string host = preferred_host_compiler(call.settings.host_compiler);
    const bool is_bare_query = call.probe == Probe::query && !command.has(Option::input);
    if (!host.empty() && host_compiler_in(command).empty() && !is_bare_query)
        call.command.insert(0, {"-ccbin", host});
}

void send_to_host(Call& call, const Words& arguments, Language language) {
    call.compiler = host_compiler_for(language, preferred_host_compiler(call.settings.host_compiler));
    call.command = CommandLine::parse(Dialect::gcc, arguments);
}

std::string find_launched(const Request& request, const Settings& settings) {
    const std::string& name = request.compiler;
    // wrap has found the program already.
    if (!request.own_name.empty() && !is_cudacc(name))
        return name;
    std::string compiler = find_real_program(is_cudacc(name) ? file_name(name) : name);
    if (compiler.empty() && name == "nvcc")
        compiler = find_nvcc(settings.nvcc);
    if (compiler.empty())
        throw Error(cat("cannot find the compiler ", name));
    return compiler;
}

void launch(Call& call, const Request& request) {
    call.compiler = find_launched(request, call.settings);
    if (call.compiler == request.compiler)
        call.own_name = request.own_name;
    call.command =
        CommandLine::parse(is_nvcc(request.compiler) ? Dialect::nvcc : Dialect::gcc, request.arguments);
    call.probe = classify_probe(call.command, working_folder());
    if (is_nvcc(request.compiler) && !call.settings.host_compiler.empty() &&
        host_compiler_in(call.command).empty() && call.command.has(Option::input))
        call.command.insert(0, {"-ccbin", call.settings.host_compiler});
}

} // namespace

Call Call::from(const Request& request, Settings settings) {
    Call call{std::move(settings), request.wrappers};
    if (request.role == Role::launcher) {
        launch(call, request);
        return call;
    }
    const CommandLine command = CommandLine::parse(Dialect::nvcc, request.arguments);
    call.probe = classify_probe(command, working_folder());
    if (request.role != Role::nvcc && command.has_cuda_source())
        send_to_nvcc(call, with_commas_escaped(command));
    else if (request.role != Role::nvcc || is_for_host(command, call.probe, request.arguments))
        send_to_host(call, request.arguments, language_of(request.role, command, call.probe));
    else
        send_to_nvcc(call, command);
    return call;
}

Process Call::process(const Words& arguments) const {
    Process process{wrappers, environment_for(compiler)};
    process.command.push_back(compiler);
    append(process.command, arguments);
    // gcc reports the name that it was started by, and finds its parts through it.
    if (wrappers.empty())
        process.own_name = own_name.empty() ? shortest_name(compiler) : own_name;
    return process;
}

Words Call::typed(const CommandLine& version) const {
    Words words = wrappers;
    words.push_back(shortest_name(compiler));
    append(words, version.words());
    return words;
}

std::string Call::nvcc() const {
    return command.dialect == Dialect::nvcc ? compiler : find_nvcc(settings.nvcc);
}

} // namespace cudacc
