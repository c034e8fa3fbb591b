#include "driver/edited_copies.h"

#include "edits/folder.h"
#include "finding/edited_files.h"
#include "settings/installation.h"
#include "toolchain/compilation.h"
#include "toolchain/programs.h"
#include "trace/record.h"
#include "util/ancestors.h"
#include "util/error.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/preloading.h"

#include <filesystem>

namespace cudacc {
namespace {

Strings sources_in_c_family(const Invocation& invocation) {
    return mapped(filtered(Compilation::all_of(invocation), &Compilation::is_in_c_family),
                  &Compilation::source);
}

// For __TIMESTAMP__. Nothing else depends on it, so a failure is ignored.
void copy_modification_time(const std::string& from, const std::string& to) {
    std::error_code error;
    const auto time = std::filesystem::last_write_time(from, error);
    if (!error)
        std::filesystem::last_write_time(to, time, error);
}

// A cache that runs cudacc would store the repaired object under the original text.
std::optional<std::string> cache_in_front() {
    constexpr size_t most_ancestors = 32;
    for (const Ancestor& process : ancestors(most_ancestors))
        if (is_one_of(process.program, "ccache", "sccache"))
            return process.program;
    return std::nullopt;
}

// The compiler does without a precompiled header that it only looks for, but not without one that is named.
std::optional<std::string> option_for_precompiled_text(const CommandLine& command) {
    static const Strings options{"-include-pch",    "-fmodules",        "-fmodules-ts",
                                 "-fmodule-file=*", "-fmodule-header*", "--precompile"};
    Strings words = command.expanded_words();
    append(words, command.host_words());
    for (const std::string& word : words)
        if (matches_any(options, word))
            return word;
    return std::nullopt;
}

bool precompiles_header(const CommandLine& command) {
    const auto is_for_headers = [](const std::string& language) { return language.ends_with("-header"); };
    return command.sources().empty() || std::ranges::any_of(command.values(Option::language), is_for_headers);
}

void remove_named_output(const Strings& command) {
    for (size_t i = 1; i < command.size(); i++)
        if (command[i - 1] == "-o")
            remove_file(command[i]);
}

} // namespace

EditedCopies::EditedCopies(const Invocation& invocation, System& system)
    : EditedCopies(invocation.edits, sources_in_c_family(invocation), system) {}

EditedCopies::EditedCopies(const TextEdits& edits, const Strings& sources, System& system)
    : m_system(system) {
    for (const EditedFile& file : edited_files(edits, system)) {
        const std::string copy = entry_for(file.real_path, k_copy_ending);
        system.write_file(copy, text_for_compiler(file));
        copy_modification_time(file.real_path, copy);
    }

    for (const std::string& source : sources)
        add_once(m_must_be_read, system.real_path(source));
    for (const TextEdit& edit : edits)
        if (edit.must_be_read)
            add_once(m_must_be_read, system.real_path(edit.file));
    for (const std::string& path : m_must_be_read)
        system.write_file(entry_for(path, k_unread_ending), "");
    system.write_file(m_folder.file(k_no_precompiled_header), "");

    // sccache has no switch to turn it off, but it stops at settings that it cannot parse.
    const std::string bad_settings = m_folder.file("no-sccache");
    system.write_file(bad_settings, "cudacc keeps sccache out of a compile with edited sources\n");
    m_environment = {{k_copies_variable, m_folder.path()},
                     {"LD_PRELOAD", preload_list({installed_file("libcudacc-edits.so")}, m_folder.path())},
                     {"ASAN_OPTIONS", asan_options_for_preloading()},
                     {"CCACHE_DISABLE", "1"},
                     {"CCACHE_NODISABLE", std::nullopt},
                     {"DISTCC_HOSTS", "localhost"},
                     {"SCCACHE_CONF", bad_settings}};
}

std::string EditedCopies::entry_for(const std::string& real_path, const char* ending) const {
    char entry[PATH_MAX];
    name_entry(entry, m_folder.path().c_str(), real_path.c_str(), ending);
    return entry;
}

std::optional<std::string> EditedCopies::doubt(Result result) const {
    // A compiler that finds no copies reads the originals.
    if (!m_system.is_file(m_folder.file("no-sccache")))
        return fmt::format("{} was emptied during the compile", m_folder.path());
    if (!m_system.is_file(m_folder.file(k_no_precompiled_header)))
        return "the source uses a precompiled header, which may hold the original text";

    Strings unread;
    for (const std::string& path : m_must_be_read)
        if (m_system.is_file(entry_for(path, k_unread_ending)))
            unread.push_back(m_system.relative_path(path, "."));
    const bool has_read_some = unread.size() < m_must_be_read.size();
    // An error may stop the compiler before it comes to a file.
    if (unread.empty() || (has_read_some && result == Result::failed))
        return std::nullopt;
    if (has_read_some)
        return fmt::format("the compiler did not read {}", some_of(unread));
    return fmt::format(
        "the compiler did not read {} through libcudacc-edits.so; that cannot reach a compiler "
        "that is linked statically, or runs behind sccache or another server",
        some_of(unread));
}

std::optional<std::string> obstacle_to_edits(const Invocation& invocation, System& system) {
    if (const std::optional<std::string> cache = cache_in_front())
        return fmt::format("{0} runs cudacc, and would store the object under the original text; put cudacc "
                           "before {0} in the command, or build under cudacc wrap",
                           *cache);
    if (precompiles_header(invocation.command))
        return "the command precompiles a header, which would carry the edit into other compiles";
    if (const std::optional<std::string> option = option_for_precompiled_text(invocation.command))
        return fmt::format("with {}, the compiler may take the original text from a precompiled file",
                           *option);
    try {
        for (const EditedFile& file : edited_files(invocation.edits, system))
            text_for_compiler(file);
    } catch (const Error& error) {
        return error.what();
    }
    return std::nullopt;
}

Status run_edited_command(const Strings& arguments) {
    const EditedCommand edited = EditedCommand::parse(arguments);
    const EditedCopies copies(edited.edits, {edited.source}, System::real());
    // The cache may be tracing this run, and its library does not reach a static program.
    trace_access(Access::started, own_program().c_str());
    trace_access(Access::read, own_program().c_str());
    trace_access(Access::written, copies.environment().at(k_copies_variable)->c_str());
    for (const TextEdit& edit : edited.edits)
        trace_access(Access::read, edit.file.c_str());
    for (const std::string& place : places_for_program(edited.command.at(0)))
        trace_access(exists(place) ? Access::seen : Access::missing, place.c_str());
    trace_access(Access::launched, find_program(edited.command[0]).c_str());

    Process process{edited.command, copies.environment()};
    process.environment.merge(environment_for(edited.command[0]));
    const Status status = run(process);
    if (const std::optional<std::string> doubt = copies.doubt(status.result())) {
        remove_named_output(edited.command);
        throw Error(*doubt);
    }
    return status;
}

} // namespace cudacc
