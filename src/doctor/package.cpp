#include "doctor/package.h"

#include "binary/hash.h"
#include "util/error.h"
#include "util/files.h"
#include "util/pattern.h"

#include <set>

namespace cudacc {
namespace {

constexpr uint64_t k_largest_record = 128 << 20;

bool is_library_entry(const ZipEntry& entry) {
    return matches_any({"*.so", "*.so.[0-9]*"}, entry.name) && !entry.name.ends_with('/');
}

// The signature of a jar, or of a wheel.
bool is_signature_entry(const ZipEntry& entry) {
    const std::string name = lower_case(entry.name);
    if (matches("meta-inf/?*.sf", name) && std::ranges::count(name, '/') == 1)
        return true;
    return name.ends_with(".dist-info/record.jws") || name.ends_with(".dist-info/record.p7s");
}

// The wheel's own RECORD, and not that of a package which is bundled deeper inside it.
bool is_record_entry(const ZipEntry& entry) {
    return matches("?*.dist-info/RECORD", entry.name) && std::ranges::count(entry.name, '/') == 1;
}

// Unpacking it would write outside the scratch folder.
bool leads_out_of_package(const ZipEntry& entry) {
    return entry.name.starts_with('/') || is_in("..", split(entry.name, "/")) ||
           entry.name.find('\0') != std::string::npos;
}

void check_limits(const ZipFile& zip) {
    const std::vector<ZipEntry> libraries = filtered(zip.entries(), is_library_entry);
    if (libraries.size() > Package::k_most_libraries)
        throw Error(fmt::format("it holds {} libraries, and the limit is {}", libraries.size(),
                                Package::k_most_libraries));
    const uint64_t limit = std::clamp(zip.bytes().size() * Package::k_highest_ratio,
                                      Package::k_bytes_at_any_ratio, Package::k_most_bytes);
    uint64_t total = 0;
    for (const ZipEntry& entry : libraries) {
        total += std::min(entry.size, Package::k_most_bytes + 1);
        if (leads_out_of_package(entry))
            throw Error(fmt::format("its entry {} has a path outside it", entry.name));
    }
    if (total > limit)
        throw Error(fmt::format("its libraries would unpack to {} MiB, and the limit for its size is {} MiB",
                                total >> 20, limit >> 20));
}

void verify_copy(const ZipFile& original, const std::string& path,
                 const std::map<std::string, std::string_view>& replaced) {
    const ZipFile copy(map_file(path));
    const auto is_right = [&](const ZipEntry& before, const ZipEntry& after) {
        if (before.name != after.name)
            return false;
        const auto replacement = replaced.find(before.name);
        if (replacement != replaced.end())
            return replacement->second.size() == after.size;
        return before.size == after.size && before.checksum == after.checksum;
    };
    if (!std::ranges::equal(original.entries(), copy.entries(), is_right))
        throw Error("its copy came out wrong");
}

} // namespace

bool is_package(const std::string& path) {
    return is_one_of(extension_of(path), ".jar", ".whl") && is_file(path);
}

Package::Package(std::string path)
    : m_path(std::move(path)), m_zip(map_file(m_path)), m_root(real_path(m_scratch.path()) + "/contents") {
    check_limits(m_zip);
    for (size_t i = 0; i < m_zip.entries().size(); i++)
        if (is_library_entry(m_zip.entries()[i]))
            unpack(i);
    std::ranges::sort(m_libraries);
}

void Package::unpack(size_t index) {
    const std::string file = in_folder(m_root, m_zip.entries()[index].name);
    const auto store = [&](void (*write)(const std::string&, std::string_view), std::string_view bytes) {
        try {
            make_private_folder(folder_of(file));
            write(file, bytes);
        } catch (const Error& error) {
            const std::string reason = error.what();
            throw Error(fmt::format("{} cannot take its libraries{}; name another folder in TMPDIR",
                                    folder_of(m_scratch.path()), reason.substr(reason.rfind(": "))));
        }
    };
    store(write_file, "");
    m_zip.read(index, [&](std::string_view piece) { store(append_to_file, piece); });
    add_once(m_libraries, file);
}

Strings Package::library_folders() const {
    Strings folders;
    for (const std::string& file : m_libraries)
        add_once(folders, folder_of(file));
    return folders;
}

std::string Package::with_real_names(const std::string& text) const {
    return replace_all(text, m_root, m_path + "!");
}

std::string Package::why_unchangeable() const {
    std::set<std::string_view> names;
    for (const ZipEntry& entry : m_zip.entries()) {
        if (is_signature_entry(entry))
            return fmt::format("it is signed ({}), and a change would break the signature", entry.name);
        if (!names.insert(entry.name).second)
            return "it has two entries named " + entry.name;
    }
    if (!m_zip.bytes().starts_with("PK"))
        return "it starts with a script, which would be lost";
    return "";
}

void Package::write_copy(const std::string& output,
                         std::map<std::string, std::string_view> replacements) const {
    std::string record;
    const ZipEntry* entry = find_first(m_zip.entries(), is_record_entry);
    if (entry && is_wheel()) {
        if (entry->size > k_largest_record)
            throw Error(fmt::format("its RECORD is larger than {} MiB", k_largest_record >> 20));
        m_zip.read(static_cast<size_t>(entry - m_zip.entries().data()),
                   [&](std::string_view piece) { record += piece; });
        record = updated_record(record, replacements);
        replacements[entry->name] = record;
    }
    m_zip.write_copy(output, replacements);
    verify_copy(m_zip, output, replacements);
}

// A line is CSV: the path, in quotes if it needs them, the digest and the size.
std::string updated_record(std::string_view record, const std::map<std::string, std::string_view>& files) {
    std::string text = fmt::format("\n{}", record);
    for (const auto& [name, contents] : files) {
        for (const std::string& field : {name, '"' + replace_all(name, "\"", "\"\"") + '"'}) {
            const size_t line = text.find(fmt::format("\n{},", field));
            if (line == std::string::npos)
                continue;
            const size_t start = line + field.size() + 2;
            text.replace(start, text.find_first_of("\r\n", start) - start,
                         fmt::format("{},{}", record_digest_of(contents), contents.size()));
        }
    }
    return text.substr(1);
}

} // namespace cudacc
