#include "wrap/patch/check/cmake_question.h"

#include "report/report.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/quoting.h"
#include "wrap/patch/check/ninja_question.h"

namespace cudacc {
namespace {

// A configured folder does not test nvcc again: CMake reads CMakeCUDACompiler.cmake instead. These lines go
// around that file. They print the flags that the test would get, and keep a host compiler that the project
// has set.
constexpr const char* k_before_stored_compiler = R"(
message(STATUS "cudacc-test;${CMAKE_CUDA_ARCHITECTURES};|;${CMAKE_CUDA_FLAGS}")
set(cudacc_host "${CMAKE_CUDA_HOST_COMPILER}")
)";
constexpr const char* k_after_stored_compiler = R"(
if(cudacc_host)
  set(CMAKE_CUDA_HOST_COMPILER "${cudacc_host}")
endif()
)";

// FindCUDA compiles each source by a script. This shows the commands of those that it is given.
constexpr const char* k_findcuda_viewer = R"(
function(execute_process)
  string(REGEX REPLACE ";RESULT_VARIABLE;.*" "" words "${ARGN}")
  message(STATUS "cudacc-${words}")
  set(CUDA_result 0 PARENT_SCOPE)
endfunction()
function(show script generated_file)
  get_filename_component(folder "${script}" DIRECTORY)
  message(STATUS "cudacc-FOLDER;${folder}")
  include("${script}")
endfunction()
)";

// A default of the project's is in the cache by now, and would hide an edit of it.
bool is_cached_default(const CMakeCommand& command, const CMakeCache& cache) {
    const auto keyword = std::ranges::find(command.words, "CACHE", &Word::text);
    if (command.name != "set" || keyword == command.words.end() || keyword == command.words.begin())
        return false;
    std::string wildcard = join(mapped(std::span(command.words.begin() + 1, keyword), &Word::text), ";");
    for (size_t at = wildcard.find("${"); at != std::string::npos; at = wildcard.find("${", at))
        wildcard.replace(at, closing_bracket(wildcard, at + 1) + 1 - at, "*");
    const std::string& name = command.words[0].text;
    return !name.ends_with("_COMPILER") && cache.has(name) &&
           matches(std::string(trim(wildcard)), cache.value(name));
}

// Most of a trace comes from CMake's modules, of which only the commands that add a target matter.
CMakeTrace read_trace_of_project(const std::string& text) {
    const auto is_wanted = [](const std::string& line) {
        return !contains(line, "/Modules/") || contains(lower_case(line), "\"cmd\":\"add_");
    };
    return read_cmake_trace(join(filtered(split(text, "\n"), is_wanted), "\n"));
}

// Those that the scripts above print, each as its list of words.
std::vector<Strings> messages_in(const std::string& output, const std::string& start) {
    std::vector<Strings> messages;
    for (const std::string& line : split(output, "\n"))
        if (line.starts_with("-- cudacc-" + start))
            messages.push_back(split(line.substr(line.find("cudacc-")), ";"));
    return messages;
}

} // namespace

CMakeQuestion::CMakeQuestion(const Build& build, const CMakeCache& cache,
                             const std::vector<CMakeCommand>& commands)
    : m_build(build), m_cache(cache),
      m_copy(build.project, {cache.source_folder(), cache.value("CMAKE_CACHEFILE_DIR")},
             ProjectCopy::Products::kept),
      m_options{"-DFETCHCONTENT_FULLY_DISCONNECTED=ON", "-Wno-dev"} {
    for (const CMakeCommand& command : commands)
        if (is_cached_default(command, cache) && !contains(build.given, "-D" + command.words[0].text))
            add_once(m_options, "-U" + command.words[0].text);
}

BuildGraph CMakeQuestion::ask(FileTexts texts) {
    const std::string& folder = m_cache.folder();
    const std::string stored =
        fmt::format("{}/CMakeFiles/{}/CMakeCUDACompiler.cmake", folder, m_cache.version());
    if (is_file(stored))
        texts[stored] = k_before_stored_compiler + read_file(stored).value_or("") + k_after_stored_compiler;
    m_copy.reset(texts);
    Strings command{m_cache.value("CMAKE_COMMAND"), folder};
    append(command, m_options);
    for (const std::string& name : m_build.withheld)
        command.push_back("-U" + name);
    const std::string trace_file = m_copy.scratch().file("trace");
    const bool traces = trace.empty() && version_numbers(m_cache.version()) >= std::vector{3, 17};
    if (traces)
        append(command, trace_options(trace_file));
    const Captured run = m_copy.run({.command = command, .folder = folder});
    if (!run.status.ok())
        throw Unanswered("CMake fails on a copy of the project: " +
                         cut_to(200, join(split_on_space(run.err))));
    if (traces)
        trace = read_trace_of_project(m_copy.in_project(read_file(trace_file).value_or("")));

    BuildGraph graph;
    const FileTexts written = m_copy.written_files();
    if (contains(m_cache.value("CMAKE_GENERATOR"), "Ninja"))
        add_commands_of_ninja(graph, m_copy, m_cache.value("CMAKE_MAKE_PROGRAM"), folder);
    else
        add_commands_of_make(graph);
    add_commands_of_findcuda(graph);
    add_test_of_compiler(graph, run.out);
    graph.others.insert(written.begin(), written.end());
    // CMake may leave out the standard that the compiler has anyway.
    const std::string standard = m_cache.detected("CMAKE_CUDA_STANDARD_COMPUTED_DEFAULT");
    for (BuildStep& step : graph.steps)
        if (step.command.has_cuda_source() && !step.command.has(Option::standard) && !standard.empty())
            step.command.insert(0, {"-std=c++" + standard});
    return graph;
}

void CMakeQuestion::add_commands_of_make(BuildGraph& graph) const {
    const std::string& folder = m_cache.folder();
    std::string script;
    for (const std::string& line :
         split(m_copy.text_of(folder + "/CMakeFiles/TargetDirectories.txt"), "\n")) {
        const std::string target = relative_path(line, folder);
        if (!m_copy.text_of(line + "/flags.make").empty())
            script += shell_command({m_cache.value("CMAKE_MAKE_PROGRAM"), "-nBik", "-f",
                                     target + "/build.make", target + "/build"}) +
                      "\n";
    }
    write_file(m_copy.scratch().file("targets"), script);
    const Captured run = m_copy.run({.command = {"sh", m_copy.scratch().file("targets")},
                                     .environment = {{"MAKEFLAGS", ""}},
                                     .folder = folder});
    for (const std::string& line : split(run.out, "\n"))
        graph.add_line(line, {folder}, m_copy);
}

void CMakeQuestion::add_commands_of_findcuda(BuildGraph& graph) const {
    static const Regex compile(" build_configuration:STRING=([^ ]*) -D generated_file:STRING=(.*) -D "
                               "generated_cubin_file.* -P (.*)$");
    std::string script;
    for (const auto& [name, text] : graph.others) {
        for (const std::string& line : split(text, "\n")) {
            if (!contains(line, "generated_file:"))
                continue;
            if (const std::optional<Strings> found = compile.search(line))
                script += fmt::format("set(build_configuration \"{}\")\nshow([[{}]] [[{}]])\n", (*found)[1],
                                      (*found)[3], (*found)[2]);
        }
    }
    if (script.empty())
        return;
    write_file(m_copy.scratch().file("viewer"), k_findcuda_viewer + m_copy.in_copy(script));
    const Captured run =
        m_copy.run({.command = {m_cache.value("CMAKE_COMMAND"), "-P", m_copy.scratch().file("viewer")},
                    .folder = m_cache.folder()});
    BuildStep context;
    for (const Strings& words : messages_in(run.out, "")) {
        if (words[0] == "cudacc-FOLDER")
            context.folder = words.at(1);
        else if (words.size() > 1)
            graph.add_command({words.begin() + 1, words.end()}, context, m_copy);
    }
}

void CMakeQuestion::add_test_of_compiler(BuildGraph& graph, const std::string& output) const {
    const std::vector<Strings> messages = messages_in(output, "test;");
    if (messages.empty())
        return;
    const auto flags = std::ranges::find(messages[0], "|");
    std::string line =
        fmt::format("nvcc -c test.cu -o {} {}", k_cmake_compiler_test, join({flags + 1, messages[0].end()}));
    for (const std::string& item : Strings(messages[0].begin() + 1, flags)) {
        const int number = leading_number(item);
        if (number > 0 && !item.ends_with("-virtual"))
            line += fmt::format(" -gencode=arch=compute_{0},code=sm_{0}", number);
        if (number > 0 && !item.ends_with("-real"))
            line += fmt::format(" -gencode=arch=compute_{0},code=compute_{0}", number);
    }
    graph.add_line(line, {m_cache.folder()}, m_copy);
}

} // namespace cudacc
