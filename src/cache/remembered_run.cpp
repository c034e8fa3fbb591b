// A number takes 8 bytes, and a text follows its length.
#include "cache/remembered_run.h"

#include "util/error.h"

#include <cstring>

namespace cudacc {
namespace {

struct FieldWriter {
    std::string bytes;

    void number(uint64_t value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof value); }
    void text(std::string_view value) {
        number(value.size());
        bytes.append(value);
    }
};

// Throws Error past the end.
struct FieldReader {
    std::string_view rest;

    std::string_view take(uint64_t size) {
        if (size > rest.size())
            throw Error("a remembered run is cut short");
        const std::string_view taken = rest.substr(0, size);
        rest.remove_prefix(size);
        return taken;
    }
    uint64_t number() {
        uint64_t value = 0;
        std::memcpy(&value, take(sizeof value).data(), sizeof value);
        return value;
    }
    std::string text() { return std::string(take(number())); }
};

RememberedRun read_run(FieldReader& reader, const std::string& scratch_name) {
    const std::string old_name = reader.text();
    // An object holds offsets, so a name in it must keep its length.
    if (old_name.empty() || old_name.size() != scratch_name.size())
        throw Error("a remembered run has another kind of scratch folder");
    const auto renamed_text = [&] { return replace_all(reader.text(), old_name, scratch_name); };

    RememberedRun run{scratch_name, {}};
    run.result.status.code = static_cast<int>(reader.number());
    run.result.out = renamed_text();
    run.result.err = renamed_text();
    for (uint64_t count = reader.number(); count > 0; count--) {
        std::string path = renamed_text();
        const auto use = static_cast<Input::Use>(reader.number());
        run.inputs.push_back({{std::move(path), use}, reader.number()});
    }
    for (uint64_t count = reader.number(); count > 0; count--) {
        run.outputs.push_back({renamed_text(), std::nullopt});
        if (reader.number())
            run.outputs.back().bytes = renamed_text();
    }
    return run;
}

} // namespace

std::string RememberedRun::encoded() const {
    FieldWriter writer;
    writer.text(scratch_name);
    writer.number(static_cast<uint64_t>(result.status.code));
    writer.text(result.out);
    writer.text(result.err);
    writer.number(inputs.size());
    for (const auto& [input, state] : inputs) {
        writer.text(input.path);
        writer.number(static_cast<uint64_t>(input.use));
        writer.number(state);
    }
    writer.number(outputs.size());
    for (const auto& [path, bytes] : outputs) {
        writer.text(path);
        writer.number(bytes.has_value());
        if (bytes)
            writer.text(*bytes);
    }
    return std::move(writer.bytes);
}

std::optional<RememberedRun> RememberedRun::decode(std::string_view bytes, const std::string& scratch_name) {
    try {
        FieldReader reader{bytes};
        return read_run(reader, scratch_name);
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace cudacc
