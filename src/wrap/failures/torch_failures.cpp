#include "wrap/failures/torch_failures.h"

#include "loader/temporary_folders.h"
#include "preload/python_failures.h"
#include "toolchain/site_packages.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/process.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

// The files of the traceback, outermost first. pip's copy of a traceback is indented further.
Strings files_of_traceback(const PythonFailure& failure) {
    static const Regex frame("^  File \"(.*)\", line ");
    Strings files;
    for (const std::string& line : split(failure.messages, "\n"))
        if (const std::optional<Strings> found = frame.search(line))
            files.push_back((*found)[1]);
    return files;
}

// The groups of the expression, if it fits the exception that torch raised while it chose architectures.
std::optional<Strings> raised_over_architectures(const PythonFailure& failure, const std::string& exception) {
    return Regex(", in _get_cuda_arch_flags\n(    [^\n]*\n)*" + exception).search(failure.messages);
}

// "2.4.1 in /env/lib/python3.11/site-packages", for the environment that is being installed into.
std::optional<std::string> torch_outside_isolation(const PythonFailure& failure, const Strings& command) {
    // pip's own script is in the traceback. uv has none, and takes the active environment.
    Strings sites = mapped(files_of_traceback(failure), site_folder_around);
    std::erase(sites, "");
    std::erase_if(sites, is_isolated_build_environment);
    if (sites.empty())
        sites = active_site_folders();
    const std::string prefix = folder_of(folder_of(find_program(command[0])));
    append(sites, expand_below(prefix, "lib/python3*/site-packages"));
    for (const std::string& site : sites)
        if (const std::optional<InstalledTorch> torch = torch_in(site))
            return fmt::format("{} in {}", torch->version, site);
    return std::nullopt;
}

std::optional<Finding> explain_build_isolation(const PythonFailure& failure, const Strings& command) {
    if (!contains(failure.messages, "\nModuleNotFoundError: No module named 'torch'") ||
        std::ranges::none_of(files_of_traceback(failure), is_isolated_build_environment))
        return std::nullopt;
    Finding cause{Verdict::refusal, Topic::torch_setup,
                  "setup.py imports torch, and build isolation runs it in an environment that has none"};
    if (const std::optional<std::string> torch = torch_outside_isolation(failure, command))
        cause.reasons.push_back("the extension must be built against the torch that will load it, " + *torch);
    else
        cause.reasons.emplace_back("the extension must be built against the torch that will load it: install "
                                   "that first, if you have not");

    // Since setuptools 80. An older pip runs that command for -e.
    if (is_in("develop", command) || is_in("--no-build-isolation", command))
        cause.reasons.emplace_back("setup.py develop starts a pip of its own, which isolates the build: run "
                                   "pip install --no-build-isolation --use-pep517 -e .");
    else
        cause.reasons.emplace_back("add --no-build-isolation to the command of pip or uv");
    return cause;
}

std::optional<Finding> explain_lack_of_gpu(const PythonFailure& failure, const Strings& /*command*/) {
    if (!failure.lacks_gpu())
        return std::nullopt;
    return Finding{Verdict::refusal,
                   Topic::torch_setup,
                   "torch builds for this machine's GPUs, and it sees none: that is its IndexError",
                   {"name the GPUs that will run the extension, as in TORCH_CUDA_ARCH_LIST='8.0;9.0+PTX'",
                    "on such a machine, nvidia-smi --query-gpu=compute_cap --format=csv prints the number"}};
}

// As the file that raised the error lists them.
Strings architectures_known_to_torch(const PythonFailure& failure) {
    static const Regex table("\n +supported_arches = \\[([^]]*)\\]");
    const Strings files = files_of_traceback(failure);
    if (files.empty())
        return {};
    const std::optional<Strings> found = table.search(read_file(files.back()).value_or(""));
    if (!found)
        return {};
    return split((*found)[1], "'\", \n");
}

std::optional<Finding> explain_unknown_architecture(const PythonFailure& failure,
                                                    const Strings& /*command*/) {
    const std::optional<Strings> raised =
        raised_over_architectures(failure, "ValueError: Unknown CUDA arch \\(([^\n]*)\\) or GPU");
    if (!raised)
        return std::nullopt;
    Finding cause{Verdict::refusal, Topic::torch_setup};
    if (is_one_of(failure.architectures, "", "native"))
        cause.headline = fmt::format("this torch does not know the architecture of this machine's GPU, {}",
                                     raised->back());
    else
        cause.headline =
            fmt::format("this torch does not know the architecture '{}' in {}={}", raised->back(),
                        k_torch_list_variable, shell_word(failure.architectures));
    if (failure.architectures != variable(k_torch_list_variable))
        cause.reasons.emplace_back(
            "that value does not come from your environment: it was set for the build");
    cause.reasons.emplace_back("write numbers such as 8.6, with one ; or one space between them");
    const Strings known = architectures_known_to_torch(failure);
    if (known.empty())
        return cause;
    cause.reasons.push_back("it knows " + join(known));
    // Code for 9.0a runs on 9.0 alone.
    const Strings portable = filtered(known, [](const std::string& name) { return matches("*[0-9]", name); });
    if (!portable.empty())
        cause.reasons.push_back(fmt::format("for a later GPU, write {}+PTX, or install a newer torch",
                                            std::ranges::max(portable, {}, version_numbers)));
    return cause;
}

Strings lines_that_call_setup(const std::string& script) {
    static const Regex call("^[ \t]*(setuptools\\.)?setup *\\(");
    Strings numbers;
    int number = 0;
    // The space keeps an empty line from being dropped.
    for (const std::string& line : split(replace_all(read_file(script).value_or(""), "\n", " \n"), "\n")) {
        number++;
        if (call.search(line))
            numbers.push_back(std::to_string(number));
    }
    return numbers;
}

std::optional<Finding> explain_several_setups(const PythonFailure& failure, const Strings& command) {
    static const Regex complaint("(More than one|Multiple|Exactly one) \\.egg-info ");
    if (!complaint.search(failure.messages))
        return std::nullopt;
    // An older pip complains itself, and does not run in the project's folder.
    Strings folders =
        mapped(command, [&](const std::string& word) { return in_folder(failure.folder, word); });
    folders.push_back(failure.folder);
    for (const std::string& folder : folders) {
        const std::string script = in_folder(folder, "setup.py");
        const Strings lines = lines_that_call_setup(script);
        if (lines.size() < 2)
            continue;
        return Finding{
            Verdict::refusal,
            Topic::torch_setup,
            fmt::format("{} calls setup() at lines {}, and pip and uv take one package from a folder",
                        tidy_path(script), some_of(lines)),
            {"in that folder, python setup.py install installs them all",
             "to make pip work, give each call a setup.py in a folder of its own"}};
    }
    return std::nullopt;
}

} // namespace

bool PythonFailure::lacks_gpu() const {
    return raised_over_architectures(*this, "IndexError: ").has_value();
}

std::vector<PythonFailure> read_python_failures(const std::string& log) {
    static const Regex fields("^([^\n]*)\n([^\n]*)(\n.*)");
    const std::string records = read_file(log + k_python_failures_suffix, ~size_t{0}).value_or("");
    std::vector<PythonFailure> failures;
    for (const std::string& record : split(records, std::string(1, '\0')))
        if (const std::optional<Strings> found = fields.search(record))
            failures.push_back({(*found)[1], (*found)[2], without_escape_codes((*found)[3])});
    return failures;
}

void forget_python_failures(const std::string& log) {
    remove_file(log + k_python_failures_suffix);
}

Findings explain_python_failures(const std::vector<PythonFailure>& failures, const Strings& command) {
    Findings causes;
    for (const PythonFailure& failure : failures)
        for (const auto explain : {explain_build_isolation, explain_lack_of_gpu, explain_unknown_architecture,
                                   explain_several_setups})
            if (const std::optional<Finding> cause = explain(failure, command))
                causes.push_back(*cause);
    return causes;
}

} // namespace cudacc
