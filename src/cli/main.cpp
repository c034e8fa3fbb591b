// One program under many names: the name that it is called by, and its first argument, say what it is.
#include "cli/compiler_command.h"
#include "cli/subcommands.h"
#include "driver/edited_copies.h"
#include "driver/link_loop.h"
#include "preload/contract.h"
#include "toolchain/linker.h"
#include "util/console.h"
#include "util/error.h"
#include "util/log.h"
#include "util/signals.h"
#include "wrap/cmake/configure.h"
#include "wrap/recording.h"
#include "wrap/steps/absent_compilers.h"

namespace cudacc {
namespace {

Strings without_first(size_t count, const Strings& words) {
    return {words.begin() + static_cast<long>(count), words.end()};
}

// The library that wrap preloads turns a build's command into `cudacc OPTION PROGRAM ARGV0 ARGUMENT...`.
// Nothing for any other command.
std::optional<Status> run_for_wrap(const Strings& arguments) {
    if (arguments.size() < 3)
        return std::nullopt;
    const std::string& option = arguments[0];
    const std::string& program = arguments[1];
    const std::string& own_name = arguments[2];
    const Strings rest = without_first(3, arguments);
    if (option == k_decoys_option)
        return place_decoys(arguments[1], without_first(2, arguments));
    if (option == k_wrapped_absent_option) {
        if (const std::optional<Status> failure = fail_as_absent_compiler(program, rest))
            return failure;
    }
    if (option == k_wrapped_option || option == k_wrapped_absent_option)
        return run_wrapped_compiler(program, own_name, rest);
    if (option == k_wrapped_cache_option && cache_needs_absent_compiler(program, rest))
        return run_wrapped_compiler(rest[0], rest[0], without_first(1, rest));
    if (option == k_wrapped_cache_option)
        return run_wrapped_cache(program, rest);
    if (option == k_wrapped_cmake_option)
        return run_wrapped_cmake(program, without_first(2, arguments));
    return std::nullopt;
}

Status dispatch(const std::string& name, const Strings& arguments) {
    if (is_linker_name(name)) {
        start_log(variable("CUDACC_LOG"));
        return stand_in_for_linker(name, arguments, note_lost_record);
    }
    if (!arguments.empty() && arguments[0] == EditedCommand::k_option)
        return run_edited_command(without_first(1, arguments));
    if (const std::optional<Status> status = run_for_wrap(arguments))
        return *status;
    if (name == "cudacc" && names_subcommand(arguments))
        return run_subcommand(arguments);
    return run_compiler_command(name, arguments);
}

} // namespace
} // namespace cudacc

int main(int argc, char** argv) {
    using namespace cudacc;
    reserve_standard_descriptors();
    catch_fatal_signals();
    try {
        Strings words(argv, argv + argc);
        if (words.empty())
            words = {"cudacc"};
        const Status status = dispatch(file_name(words[0]), without_first(1, words));
        throw_if_interrupted();
        if (status.signal)
            die_of(status.signal);
        return status.code;
    } catch (const Interrupted& interruption) {
        die_of(interruption.signal);
    } catch (const std::exception& error) {
        say(error.what());
        return k_bad_input;
    }
}
