#include "journal/origins.h"

#include "binary/hash.h"
#include "journal/rivals.h"
#include "journal/serial.h"

namespace cudacc {

CUDACC_SERIALIZE(Origin, compilation, compiled_at, own_object, repairs)

namespace {

Strings folders_of_inputs(const OwnCompilations& own) {
    Strings folders;
    for (const Compilation& compilation : own.all)
        add_once(folders, folder_of(compilation.source));
    return folders;
}

std::string note_on(const std::string& object_name, const std::string& scratch) {
    return fmt::format("{}/{}.origin", scratch, object_name);
}

// Of the object itself, also where it is an archive's member.
std::string own_file_name(const Binary& object) {
    if (object.member_name.empty())
        return file_name(object.path);
    return file_name(object.member_name);
}

} // namespace

Strings include_folders_of(const Compilation& compilation) {
    Strings folders = compilation.command().values(Option::include_folder);
    for (size_t i = 1; i < compilation.options.size(); i++)
        if (is_one_of(compilation.options[i - 1], "-isystem", "-iquote"))
            folders.push_back(compilation.options[i]);
    return mapped(folders, [&](const std::string& folder) { return compilation.path_of(folder); });
}

Origins::Origins(System& system, const OwnCompilations& own, Journal journal, const Toolkit& toolkit,
                 std::string scratch)
    : m_system(system), m_own(own), m_journal(std::move(journal)), m_toolkit(toolkit),
      m_scratch(std::move(scratch)), m_nearby(system, folders_of_inputs(own)), m_trials(system, m_scratch) {}

std::optional<Origin> Origins::from_this_command(const Binary& object) const {
    if (m_own.all.empty() || !object.member_name.empty() || is_in(object.path, m_own.prebuilt))
        return std::nullopt;
    const auto apart = m_own.sources_by_object.find(object.path);
    const std::vector<Compilation> fitting = filtered(m_own.all, [&](const Compilation& compilation) {
        if (apart != m_own.sources_by_object.end())
            return apart->second == compilation.source;
        return is_recorded_name_of(object.object->source_name(), compilation.source);
    });
    // An object records only the file name, which a/util.c and b/util.c share.
    if (fitting.size() != 1)
        return std::nullopt;
    Origin origin{fitting[0], {}, object.path};
    if (m_own.repairs_by_source.contains(origin.compilation.source))
        origin.repairs = m_own.repairs_by_source.at(origin.compilation.source);
    return origin;
}

// Each look at a link runs in a process of its own, so the note is a file.
void Origins::expect(const std::string& object, const Origin& origin) const {
    m_system.write_file(note_on(file_name(object), m_scratch), to_bytes(origin));
}

void Origins::expect_copy(const std::string& copy, const std::string& archive) const {
    m_system.write_file(copy + ".original", original_of(archive));
}

// The path itself, unless a repair has made that file as a copy.
std::string Origins::original_of(const std::string& archive) const {
    const std::string note = archive + ".original";
    if (!archive.starts_with(m_scratch + "/") || !m_system.is_file(note))
        return archive;
    return std::string(m_system.read_or_empty(note).bytes);
}

std::optional<Origin> Origins::from_repair(const Binary& object) const {
    if (!object.path.starts_with(m_scratch + "/"))
        return std::nullopt;
    const std::string note = note_on(own_file_name(object), m_scratch);
    if (!m_system.is_file(note))
        return std::nullopt;
    return from_bytes<Origin>(m_system.read_or_empty(note).bytes);
}

Origins::Record& Origins::record_of(const Binary& object) const {
    const auto [place, is_new] = m_records.try_emplace(&object);
    Record& record = place->second;
    if (!is_new || !object.object)
        return record;
    record.origin = from_repair(object);
    if (!record.origin)
        record.origin = from_this_command(object);
    if (record.origin)
        return record;
    const std::vector<JournalEntry> entries = m_journal.find(fingerprint_of(object.contents.bytes));
    const std::string path = original_of(object.path);
    const BuiltFile file{m_system.tidy_path(path), own_file_name(object), m_system.modification_time(path)};
    if (const JournalEntry* entry = entry_that_made(entries, file, m_system)) {
        record.origin = Origin{entry->compilation, entry->started_at, "", entry->repairs};
        record.had_other_variables =
            entry->variables != hash_of_variables(entry->compilation.dialect, m_system);
    }
    record.has_doubtful_records = !entries.empty() && !record.origin;
    return record;
}

std::string Origins::why_unknown(const Binary& object) const {
    if (record_of(object).has_doubtful_records)
        return "more than one command has made an object with these bytes, and this may be any of them";
    return "cudacc did not see it being compiled";
}

std::string Origins::why_touched(const Binary& object) const {
    if (record_of(object).had_other_variables)
        return "it was compiled with another value of CPATH, C_INCLUDE_PATH, CPLUS_INCLUDE_PATH or "
               "NVCC_*_FLAGS";
    return fmt::format("{} or a header has changed since it was compiled", of(object)->source());
}

const Origin* Origins::of(const Binary& object) const {
    const Record& record = record_of(object);
    return record.origin ? &*record.origin : nullptr;
}

bool Origins::are_untouched(const Strings& paths, const Origin& origin) const {
    return std::ranges::all_of(paths, [&](const std::string& path) {
        return m_system.is_unchanged_since(path, *origin.compiled_at);
    });
}

// As far as that can be told without the compiler.
bool Origins::may_be_untouched(const Record& record) const {
    return !record.had_other_variables && are_untouched({record.origin->source()}, *record.origin);
}

const Origin* Origins::untouched(const Binary& object) const {
    const Origin* origin = of(object);
    if (!origin || origin->is_this_command())
        return origin;
    Record& record = record_of(object);
    if (!record.is_untouched)
        record.is_untouched = may_be_untouched(record) && unit(*origin).is_complete &&
                              are_untouched(unit(*origin).paths, *origin);
    return *record.is_untouched ? origin : nullptr;
}

// Time stamps miss a header that was deleted, a folder that was swapped and a new compiler. Compiling again
// catches those.
const Origin* Origins::reproducible(const Binary& object) const {
    const Origin* origin = of(object);
    if (!origin || origin->is_this_command())
        return origin;
    Record& record = record_of(object);
    if (!record.is_reproducible && record.is_untouched.value_or(true) && may_be_untouched(record)) {
        const Trial& trial = m_trials.repeat(origin->compilation);
        if (!record.is_untouched && trial.files_read)
            record.is_untouched = are_untouched(*trial.files_read, *origin);
        record.is_reproducible =
            untouched(object) && trial.file.object && trial.file.object->has_same_code_as(*object.object);
    }
    return record.is_reproducible.value_or(false) ? origin : nullptr;
}

} // namespace cudacc
