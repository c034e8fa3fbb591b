#include "finding/side_outputs.h"

#include "command/response_file.h"
#include "command/splitting.h"
#include "toolchain/programs.h"
#include "util/error.h"
#include "util/files.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

bool has_word(const CommandLine& command, const Strings& wildcards) {
    return std::ranges::any_of(command.arguments, [&](const Argument& argument) {
        return matches_any(wildcards, argument.words[0]);
    });
}

// Files that are named after the output, other than the dependency file.
bool has_auxiliary_files(const CommandLine& command) {
    return has_word(command,
                    {"--coverage", "-coverage", "-ftest-coverage", "-fprofile-arcs", "-fprofile-generate*",
                     "-fprofile-use*", "-fbranch-probabilities", "-gsplit-dwarf*", "-fstack-usage",
                     "-fcallgraph-info*", "-fsave-optimization-record*", "-fdump-*", "-ftime-trace*",
                     "-fdiagnostics-format=*-file"});
}

bool keeps_intermediate_files(const CommandLine& command) {
    return has_word(command, {"-save-temps*", "--save-temps*", "-keep", "--keep"});
}

bool asks_for_dependencies(const CommandLine& command) {
    return has_word(command, {"-MD", "-MMD", "--generate-*dependencies-with-compile"});
}

bool names_dependency_file(const CommandLine& command) {
    return has_word(command, {"-MF*", "--dependency-output*"});
}

std::string with_extension(const std::string& path, std::string_view extension) {
    return fmt::format("{}{}", path.substr(0, path.size() - extension_of(path).size()), extension);
}

// The words of the programs that gcc or clang would run.
class PlannedSteps {
public:
    PlannedSteps(const Invocation& invocation, System& system) {
        Strings words = invocation.command.words();
        words.insert(words.begin(), "-###");
        Process process =
            Invocation{.program = invocation.program, .own_name = invocation.own_name}.process(words);
        process.environment.merge(environment_for_extra_steps());
        for (const std::string& line : split(system.capture(process).err, "\n"))
            if (line.starts_with(' '))
                append(m_words, split_response_file(line, Dialect::gcc));
    }

    const Strings& words() const { return m_words; }

    // The first value of an option, or "".
    std::string value(const std::string& option) const {
        for (size_t i = 0; i < m_words.size(); i++) {
            if (m_words[i] == option && i + 1 < m_words.size())
                return m_words[i + 1];
            if (m_words[i].starts_with(option + "="))
                return m_words[i].substr(option.size() + 1);
        }
        return "";
    }

private:
    Strings m_words;
};

// The user's command with this source alone. A second input keeps the names those of a command with several.
Invocation as_combined(const Job& job, const std::string& source, const CommandLine& combined) {
    Invocation invocation = job.invocation;
    CommandLine& command = invocation.command;
    command.remove(Option::compile_only);
    command.remove(Option::output);
    command = with_only(source, command);
    command.insert(0, {"/dev/null"});
    if (combined.has(Option::output))
        command.add({"-o", combined.output()});
    return invocation;
}

void set_object(Job& job, const std::string& object) {
    job.object = object;
    job.invocation.command.remove(Option::output);
    job.invocation.command.add({"-o", object});
}

void name_for_nvcc(Job& job, const std::string& source, const CommandLine& combined) {
    const CommandLine& command = job.invocation.command;
    const auto in_output_folder = [&](const std::string& name) {
        if (!combined.has(Option::output_folder))
            return name;
        return in_folder(combined.value(Option::output_folder), name);
    };
    std::string target = in_output_folder(stem_of(source) + ".o");
    std::string dependency_file = with_extension(target, ".d");
    if (combined.has(Option::output)) {
        target = in_output_folder(combined.output());
        dependency_file = with_extension(combined.output(), ".d");
    }
    if (asks_for_dependencies(command) && !names_dependency_file(command))
        append(job.naming_options, {"-MF", dependency_file});
    if (asks_for_dependencies(command) && !command.has(Option::dependency_target))
        append(job.naming_options, {"-MT", target});
    if (!keeps_intermediate_files(command))
        return;
    std::string object = stem_of(source) + ".o";
    for (const std::string& folder : command.values(Option::keep_files))
        if (!folder.empty())
            object = in_folder(folder, file_name(object));
    set_object(job, object);
}

void name_for_gcc(Job& job, const std::string& source, const PlannedSteps& plain) {
    const CommandLine& command = job.invocation.command;
    if (asks_for_dependencies(command)) {
        // -Wp,-MD,FILE comes later on the preprocessor's command, and wins as it did.
        const char* request = command.has_flag({"-MD"}) ? "-MD" : "-MMD";
        if (!names_dependency_file(command))
            append(job.naming_options, {"-MF", plain.value(request)});
        std::string target = plain.value("-MQ");
        if (target.empty())
            target = stem_of(source) + ".o";
        if (!command.has(Option::dependency_target))
            append(job.naming_options, {"-MQ", target});
    }
    if (!has_auxiliary_files(command) && !keeps_intermediate_files(command))
        return;
    // Before gcc 11 the names came from the object, which lies in the right place only with -save-temps.
    if (!plain.value("-auxbase").empty()) {
        if (!keeps_intermediate_files(command))
            throw Error("a gcc before 11 would name its coverage and debug files after cudacc's object");
        return;
    }
    for (const char* option : {"-dumpdir", "-dumpbase", "-dumpbase-ext"})
        if (const std::string value = plain.value(option); !value.empty())
            append(job.naming_options, {option, value});
}

// The options of clang's front end that name a file, and the ending of that file if the driver names none.
constexpr std::pair<const char*, const char*> k_clang_file_options[] = {{"-coverage-notes-file", ".gcno"},
                                                                        {"-coverage-data-file", ".gcda"},
                                                                        {"-split-dwarf-file", ""},
                                                                        {"-split-dwarf-output", ""},
                                                                        {"-stack-usage-file", ""},
                                                                        {"-opt-record-file", ""},
                                                                        {"-ftime-trace", ""}};

void name_for_clang(Job& job, const std::string& source, const PlannedSteps& plain, System& system) {
    const CommandLine& command = job.invocation.command;
    if (const std::string file = plain.value("-dependency-file"); !file.empty()) {
        append(job.naming_options, {"-MF", file});
        if (!command.has(Option::dependency_target))
            append(job.naming_options, {"-MT", plain.value("-MT")});
    }
    if (!has_auxiliary_files(command))
        return;
    const PlannedSteps apart(job.invocation, system);
    for (const auto& [option, ending] : k_clang_file_options) {
        const std::string now = apart.value(option);
        std::string wanted = plain.value(option);
        if (wanted.empty() && *ending)
            wanted = in_folder(working_folder(), stem_of(source) + ending);
        if (now.empty() || now.starts_with('-') || wanted.empty() || now == wanted)
            continue;
        if (is_in(option, apart.words()))
            append(job.naming_options, {"-Xclang", option, "-Xclang", wanted});
        else
            append(job.naming_options, {"-Xclang", fmt::format("{}={}", option, wanted)});
    }
}

void name_for_host_compiler(Job& job, const std::string& source, const CommandLine& combined,
                            System& system) {
    const PlannedSteps plain(as_combined(job, source, combined), system);
    if (plain.words().empty())
        throw Error(fmt::format("{} does not say how it names the files that it writes beside the output",
                                file_name(job.invocation.program)));
    // The first step's output is the preprocessed source, and the object is kept beside it.
    if (keeps_intermediate_files(job.invocation.command))
        set_object(job, with_extension(plain.value("-o"), ".o"));
    if (is_in("-cc1", plain.words()))
        name_for_clang(job, source, plain, system);
    else if (extension_of(source) != ".s")
        name_for_gcc(job, source, plain);
}

} // namespace

bool has_side_outputs(const CommandLine& command) {
    return has_auxiliary_files(command) || keeps_intermediate_files(command) ||
           asks_for_dependencies(command) || has_word(command, {"-Wp,*-M*D,*", "-Xpreprocessor"});
}

std::optional<Strings> options_that_keep_names(const CommandLine& command, const std::string& object) {
    CommandLine rest = command;
    std::erase_if(rest.arguments, [](const Argument& argument) {
        return matches_any({"-M@(D|MD|P|F*)", "--generate-*dependenc*", "--dependency-output*"},
                           argument.words[0]);
    });
    for (const CommandLine& part : {rest, CommandLine::parse(Dialect::gcc, command.host_words())})
        if (has_side_outputs(part) || part.has(Option::side_output) || part.has(Option::records_switches))
            return std::nullopt;
    // clang hashes its whole command into the names of a CUDA source's symbols.
    if (command.dialect == Dialect::gcc && command.has_cuda_source())
        return std::nullopt;

    Strings options;
    if (asks_for_dependencies(command) && !names_dependency_file(command))
        append(options, {"-MF", with_extension(object, ".d")});
    if (asks_for_dependencies(command) && !command.has(Option::dependency_target))
        append(options, {command.dialect == Dialect::nvcc ? "-MT" : "-MQ", object});
    return options;
}

std::vector<Job> with_side_outputs(std::vector<Job> jobs, System& system) {
    Invocation& combined = jobs.back().invocation;
    for (Job& job : jobs) {
        if (!job.object || !has_side_outputs(job.invocation.command))
            continue;
        const std::string source = job.invocation.command.sources().at(0);
        const std::string object = *job.object;
        if (combined.command.dialect == Dialect::nvcc)
            name_for_nvcc(job, source, combined.command);
        else
            name_for_host_compiler(job, source, combined.command, system);
        for (size_t i = 0; i < combined.command.arguments.size(); i++)
            if (combined.command.arguments[i].words == Strings{object})
                combined.command.replace(i, {job.object.value_or(object)});
    }
    return jobs;
}

} // namespace cudacc
