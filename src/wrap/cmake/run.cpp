#include "wrap/cmake/run.h"

#include "util/console.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/quoting.h"

#include <unistd.h>

namespace cudacc {

std::string CMakeRun::flat_errors() const {
    return join(split(without_escape_codes(err), " \r\n"));
}

void CMakeRun::show_or_hold(int descriptor, std::string_view text, Show show) {
    const bool is_error = contains(text, "CMake Error") || contains(text, "-- Configuring incomplete");
    if (show == Show::until_error && held.empty() && !is_error)
        write_all(descriptor, text);
    else
        held.emplace_back(descriptor, text);
}

void CMakeRun::show_held() const {
    for (const auto& [descriptor, text] : held)
        write_all(descriptor, text);
}

CMakeRun run_cmake(Process process, Show show) {
    CMakeRun result;
    process.on_stdout = [&](std::string_view text) {
        result.out += text;
        result.show_or_hold(STDOUT_FILENO, text, show);
    };
    process.on_stderr = [&](std::string_view text) {
        result.err += text;
        result.show_or_hold(STDERR_FILENO, text, show);
    };
    result.status = run(process);
    return result;
}

Process with_options(Process process, const Strings& options) {
    process.command.insert(process.command.begin() + 1, options.begin(), options.end());
    return process;
}

std::string build_folder_of(const Strings& arguments, const std::string& output) {
    static const Regex written("-- Build files have been written to: ([^\n]*)");
    if (const std::optional<Strings> found = written.search(output))
        return (*found)[1];
    for (size_t i = 0; i < arguments.size(); i++) {
        if (arguments[i] == "-B" && i + 1 < arguments.size())
            return tidy_path(arguments[i + 1]);
        if (arguments[i].starts_with("-B"))
            return tidy_path(arguments[i].substr(2));
    }
    return working_folder();
}

} // namespace cudacc
