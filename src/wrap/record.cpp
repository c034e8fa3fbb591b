#include "wrap/record.h"

#include "finding/serial.h"
#include "util/files.h"

namespace cudacc {

CUDACC_SERIALIZE(Caller, kind, folder, files, program, arguments, environment)
CUDACC_SERIALIZE(RecordedCall, folder, program, dialect, arguments, callers, is_test, succeeded, is_proposal,
                 findings, fixed_commands)

namespace {

// Each record follows a line with its size.
template <class Record>
void append_record(const std::string& path, const Record& record) {
    const std::string bytes = to_bytes(record);
    append_to_file(path, fmt::format("{}\n{}", bytes.size(), bytes));
}

template <class Record>
std::vector<Record> read_records(const std::string& path) {
    const std::string text = read_file(path, ~size_t{0}).value_or("");
    std::vector<Record> records;
    size_t start = 0;
    while (true) {
        const size_t newline = text.find('\n', start);
        if (newline == std::string::npos)
            return records;
        const auto size =
            static_cast<size_t>(std::max(leading_number(text.substr(start, newline - start)), 0));
        if (std::optional<Record> record = from_bytes<Record>(text.substr(newline + 1, size)))
            records.push_back(std::move(*record));
        start = newline + 1 + size;
    }
}

std::string notes_beside(const std::string& log) {
    return log + ".notes";
}

} // namespace

void append_call(const std::string& log, const RecordedCall& call) {
    append_record(log, call);
}

RecordedCalls read_calls(const std::string& log) {
    return read_records<RecordedCall>(log);
}

void append_note(const std::string& log, const Finding& note) {
    append_record(notes_beside(log), note);
}

Findings read_notes(const std::string& log) {
    return read_records<Finding>(notes_beside(log));
}

} // namespace cudacc
