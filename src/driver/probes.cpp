#include "driver/probes.h"

#include "util/files.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// Wildcards for the working folder, and for the name of any input or of the output.
struct Mark {
    const char* folder;
    const char* file;
    Probe probe;
};

// The first that fits decides.
constexpr Mark k_marks[] = {
    {"*", "__cmake_determine_cuda", Probe::query},
    {"*/CMakeFiles/*/CompilerIdCUDA", "*", Probe::cmake_identification},
    {"*", "CMakeCUDACompilerABI.*", Probe::compiler_test},
    {"*/CMakeFiles/CMakeScratch/*", "main.cu*", Probe::compiler_test},
    {"*/CMakeFiles/CMakeTmp*", "main.cu*", Probe::compiler_test},
    {"*/meson-private*", "sanity*.cu", Probe::compiler_test},
    {"*/CMakeFiles/*/CompilerId*", "*", Probe::check},
    {"*/CMakeFiles/CMakeScratch/*", "*", Probe::check},
    {"*/CMakeFiles/CMakeTmp*", "*", Probe::check},
    {"*/CMakeFiles/_CMakeLTOTest-*", "*", Probe::check},
    {"*/CMakeFiles/FortranCInterface*", "*", Probe::check},
    {"*/CMakeFiles/Check*", "*", Probe::check},
    {"*", "cmTC_[0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f]*", Probe::check},
    {"*/meson-private", "*", Probe::check},
    {"*/meson-private/*", "*", Probe::check},
    {"*", "conftest", Probe::check},
    {"*", "conftest.*", Probe::check},
    {"*", "flag_check.*", Probe::check},
    {"*", "*detect_compiler_family.c", Probe::check},
};

// The shell spells <(command) as /dev/fd/63, which may stand in any option.
bool uses_stream(const CommandLine& command) {
    const auto names_stream = [](const std::string& word) {
        return contains(word, "/dev/fd/") || contains(word, "/proc/self/fd/") || contains(word, "/dev/stdin");
    };
    const auto has_stream = [&](const Argument& argument) {
        return std::ranges::any_of(argument.words, names_stream);
    };
    return std::ranges::any_of(command.arguments, has_stream) ||
           std::ranges::any_of(command.sources(), is_pipe) || is_one_of(command.output(), "-", "/dev/stdout");
}

} // namespace

Probe classify_probe(const CommandLine& command, const std::string& working_folder) {
    Words files = command.values(Option::input);
    const Words linker_words = command.linker_words();
    const bool has_inputs = !files.empty() || command.has(Option::library) ||
                            (command.has(Option::output) && !linker_words.empty());
    if (command.has(Option::query) || !has_inputs || command.is_cut_short() ||
        is_in("--version", linker_words))
        return Probe::query;
    const bool is_by_hand = is_in("-", files) || is_in("/dev/stdin", files) || is_in("/dev/null", files) ||
                            command.output() == "/dev/null";
    files.push_back(command.output());
    for (const Mark& mark : k_marks)
        if (matches(mark.folder, working_folder) && std::ranges::any_of(files, [&](const std::string& file) {
                return matches(mark.file, file_name(file));
            }))
            return mark.probe;
    if (is_by_hand)
        return Probe::by_hand;
    return uses_stream(command) ? Probe::streaming : Probe::none;
}

} // namespace cudacc
