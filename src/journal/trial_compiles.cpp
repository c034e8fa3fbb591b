#include "journal/trial_compiles.h"

#include "binary/hash.h"
#include "command/translation.h"
#include "journal/serial.h"
#include "source/nvcc_temporaries.h"
#include "source/translation_unit.h"
#include "util/files.h"

namespace cudacc {
namespace {

// -H marks one with a "!". -MD then leaves out the headers that it was made from, which -M lists.
bool took_precompiled_header(const Captured& run) {
    return contains(run.err, "! ");
}

bool can_list_files_read(const Compilation& compilation) {
    return compilation.dialect == Dialect::gcc && compilation.is_in_c_family() && compilation.edits.empty() &&
           !contains(join(compilation.options), "-pch");
}

} // namespace

std::string TrialCompiles::object_for(const Compilation& compilation, const Strings& host_options) const {
    const std::string command = replace_all(to_bytes(compilation), m_scratch, "") + join(host_options);
    return fmt::format("{}/trial-{:x}.o", m_scratch, hash_of(command));
}

Captured TrialCompiles::compile(const Compilation& compilation, Strings host_options,
                                const std::string& object) {
    // An earlier analysis may have left one, and a failed compile would not replace it.
    remove_file(object);
    host_options.emplace_back("-w");
    if (contains(join(compilation.options), "-gsplit-dwarf"))
        host_options.emplace_back("-gno-split-dwarf");
    const Strings options = for_host_compiler(compilation.dialect, host_options);
    return m_system.capture(compilation.process_for_object(object, options));
}

const Trial& TrialCompiles::run_once(const Compilation& compilation, const Strings& host_options) {
    const std::string object = object_for(compilation, host_options);
    if (!m_trials.contains(object)) {
        Captured run = compile(compilation, host_options, object);
        m_trials.emplace(object, Trial{Binary(object, m_system), std::move(run.out)});
    }
    return m_trials.at(object);
}

const Trial& TrialCompiles::repeat(const Compilation& compilation) {
    const std::string object = object_for(compilation, {});
    // -g does not change the code.
    for (const std::string& earlier : {object, object_for(compilation, {"-g"})})
        if (m_trials.contains(earlier))
            return m_trials.at(earlier);
    if (!can_list_files_read(compilation))
        return run_once(compilation, {});

    // The list saves a run of the preprocessor.
    const std::string list = object + ".d";
    const Captured run = compile(compilation, {"-MD", "-MF", list, "-H"}, object);
    Trial trial{Binary(object, m_system)};
    if (run.status.ok() && !took_precompiled_header(run)) {
        const Strings paths = parse_dependencies(m_system.read_or_empty(list).bytes);
        if (!paths.empty())
            trial.files_read =
                mapped(paths, [&](const std::string& path) { return compilation.path_of(path); });
    }
    return m_trials.emplace(object, std::move(trial)).first->second;
}

const Binary& TrialCompiles::with_debug_info(const Compilation& compilation, const Strings& host_options) {
    Strings options = host_options;
    options.emplace_back("-g");
    return run_once(compilation, options).file;
}

// Copies tmpxft_PID_N-6_a.cudafe1.cpp to host-6_a.cudafe1.cpp in scratch, and likewise the temporaries that
// it includes: the launch stubs, and through them the fat binary.
std::string TrialCompiles::copy_temporary(const std::string& path) {
    const std::string name = file_name(path);
    const std::string prefix = name.substr(0, name.find('-'));
    const std::string inclusion = "#include \"" + prefix;
    const Contents contents = m_system.read_or_empty(path);
    const std::string_view text = contents.bytes;
    for (size_t at = text.find(inclusion); at != std::string_view::npos; at = text.find(inclusion, at + 1)) {
        const size_t start = text.find('"', at) + 1;
        copy_temporary(in_folder(folder_of(path), text.substr(start, text.find('"', start) - start)));
    }
    std::string copy = copy_in_scratch(path, m_scratch);
    m_system.write_file(copy, replace_all(std::string(text), prefix, "host"));
    return copy;
}

const Binary* TrialCompiles::host_code_with_debug_info(const Compilation& compilation,
                                                       const std::string& object) {
    const std::optional<std::string> host_code = temporary_beside(object, ".cudafe1.cpp", m_system);
    if (!host_code)
        return nullptr;
    const Binary& fresh = with_debug_info(for_host_code(compilation, copy_temporary(*host_code)));
    const Binary original(object, m_system);
    if (!fresh.object || !original.object || !fresh.object->has_same_code_as(*original.object))
        return nullptr;
    return &fresh;
}

const Trial& TrialCompiles::with_trees(const Compilation& compilation) {
    return run_once(compilation, {"-O0", "-fno-lto", "-fdump-tree-original-raw=stdout"});
}

} // namespace cudacc
