#include "binary/fatbin.h"

#include "binary/cubin.h"
#include "binary/file.h"
#include "toolchain/releases.h"

#include <lz4.h>
#include <set>
#include <zstd.h>

namespace cudacc {
namespace {

constexpr std::string_view k_magic = "\x50\xed\x55\xba";
constexpr uint64_t k_header_size = 16;
constexpr uint64_t k_smallest_entry = 48;
constexpr uint64_t k_largest_cubin = 64 << 20;

// The offsets of the fields in an entry's header.
namespace entry_field {
constexpr uint64_t kind = 0;
constexpr uint64_t header_size = 4;
constexpr uint64_t payload_size = 8;
constexpr uint64_t packed_size = 16;
constexpr uint64_t ptx_minor = 24;
constexpr uint64_t ptx_major = 26;
constexpr uint64_t architecture = 28;
constexpr uint64_t flags = 40;
constexpr uint64_t unpacked_size = 56;
} // namespace entry_field

enum EntryKind : uint16_t { ptx = 1, cubin = 2, lto = 8 };
enum EntryFlag : uint64_t {
    packed_with_lz4 = 0x2000,
    packed_with_zstd = 0x8000,
    architecture_specific = 0x100000,
    family_specific = 0x200000
};

// Returns whether the packed bytes filled the buffer exactly.
bool unpack_into(std::string& buffer, std::string_view packed, uint64_t flags) {
    if (flags & packed_with_zstd)
        return ZSTD_decompress(buffer.data(), buffer.size(), packed.data(), packed.size()) == buffer.size();
    const auto size = static_cast<int>(buffer.size());
    return LZ4_decompress_safe(packed.data(), buffer.data(), static_cast<int>(packed.size()), size) == size;
}

// Empty if it is damaged or too large.
std::string unpacked(std::string_view entry, std::string_view payload, uint64_t flags) {
    const auto size = read_at<uint64_t>(entry, entry_field::unpacked_size);
    const std::string_view packed = payload.substr(0, read_at<uint32_t>(entry, entry_field::packed_size));
    if (size > k_largest_cubin || packed.size() > k_largest_cubin)
        return "";
    std::string bytes(size, '\0');
    if (!unpack_into(bytes, packed, flags))
        return "";
    return bytes;
}

// Empty if it cannot be unpacked. What is stored as it is points into the entry.
Contents code_of_entry(std::string_view entry) {
    const std::string_view payload = entry.substr(read_at<uint32_t>(entry, entry_field::header_size));
    const auto flags = read_at<uint64_t>(entry, entry_field::flags);
    if (flags & (packed_with_lz4 | packed_with_zstd))
        return Contents::owning(unpacked(entry, payload, flags));
    return {.bytes = payload};
}

// The a of sm_90a, or the f of sm_100f.
const char* suffix_of_entry(uint64_t flags) {
    if (flags & architecture_specific)
        return "a";
    if (flags & family_specific)
        return "f";
    return "";
}

GpuCode::Form form_of_entry(uint16_t kind) {
    if (kind == cubin)
        return GpuCode::machine;
    if (kind == lto)
        return GpuCode::lto;
    return GpuCode::ptx;
}

Fatbin read_entries(std::string_view entries) {
    Fatbin fatbin;
    while (!entries.empty()) {
        const auto kind = read_at<uint16_t>(entries, entry_field::kind);
        const uint64_t header_size = read_at<uint32_t>(entries, entry_field::header_size);
        const auto payload_size = read_at<uint64_t>(entries, entry_field::payload_size);
        const auto architecture = read_at<uint16_t>(entries, entry_field::architecture);
        const auto flags = read_at<uint64_t>(entries, entry_field::flags);
        if (header_size < k_smallest_entry || header_size > entries.size() ||
            payload_size > entries.size() - header_size)
            throw Error("its device code is damaged");
        if (is_one_of(kind, cubin, ptx, lto))
            add_once(fatbin.codes, {architecture, suffix_of_entry(flags), form_of_entry(kind)});
        if (kind == ptx)
            fatbin.ptx_release = release_of_ptx(read_at<uint16_t>(entries, entry_field::ptx_major),
                                                read_at<uint16_t>(entries, entry_field::ptx_minor));
        fatbin.entries.push_back(entries.substr(0, header_size + payload_size));
        if (kind == cubin && fatbin.first_cubin.empty())
            fatbin.first_cubin = fatbin.entries.back();
        entries.remove_prefix(header_size + payload_size);
    }
    fatbin.needs_lto = is_in(GpuCode::lto, fatbin.codes, &GpuCode::form) && fatbin.first_cubin.empty();
    return fatbin;
}

} // namespace

// The cubin comes first: an old clang writes older PTX than its toolkit knows.
CudaVersion Fatbin::made_by() const {
    if (first_cubin.empty())
        return ptx_release;
    try {
        if (const CudaVersion maker = maker_of_cubin(code_of_entry(first_cubin).bytes))
            return maker;
    } catch (const Error&) {
        // A damaged cubin tells nothing.
    }
    return ptx_release;
}

std::vector<CudaVersion> makers_of(const std::vector<Fatbin>& fatbins) {
    std::map<int, CudaVersion> newest;
    for (const Fatbin& fatbin : fatbins)
        if (const CudaVersion maker = fatbin.made_by())
            newest[maker.generation] = std::max(newest[maker.generation], maker);
    return mapped(newest, [](const auto& entry) { return entry.second; });
}

bool Fatbin::runs_on(int gpu) const {
    return std::ranges::any_of(codes, [gpu](const GpuCode& code) { return code.runs_on(gpu); });
}

std::vector<Fatbin> read_fatbins(std::string_view section, size_t most) {
    std::vector<Fatbin> fatbins;
    for (size_t at = section.find(k_magic); at != std::string_view::npos && fatbins.size() < most;
         at = section.find(k_magic, at)) {
        const auto length = read_at<uint64_t>(section, at + 8);
        at += k_header_size;
        if (length > section.size() - at)
            throw Error("its device code is truncated");
        fatbins.push_back(read_entries(section.substr(at, length)));
        at += length;
    }
    return fatbins;
}

Strings unpacked_codes_in(std::string_view section) {
    Strings codes;
    for (const Fatbin& fatbin : read_fatbins(section)) {
        for (const std::string_view entry : fatbin.entries) {
            codes.emplace_back(code_of_entry(entry).bytes);
            if (codes.back().empty())
                codes.back() = entry;
        }
    }
    return codes;
}

bool Fatbin::links_for(const GpuCode& target) const {
    return std::ranges::any_of(codes, [&](const GpuCode& code) { return code.links_for(target); });
}

std::vector<GpuCode> common_architectures(const std::vector<Fatbin>& fatbins) {
    std::set<GpuCode> candidates;
    for (const Fatbin& fatbin : fatbins) {
        const bool has_machine_code = is_in(GpuCode::machine, fatbin.codes, &GpuCode::form);
        for (const GpuCode& code : fatbin.codes)
            if (code.form == GpuCode::machine || !has_machine_code)
                candidates.insert({code.number, code.suffix});
    }
    std::erase_if(candidates, [&](const GpuCode& target) {
        return !std::ranges::all_of(fatbins, [&](const Fatbin& fatbin) { return fatbin.links_for(target); });
    });
    // nvcc rejects sm_100 beside sm_100f, and the family's code serves the same GPUs.
    return filtered(std::vector(candidates.begin(), candidates.end()), [&](const GpuCode& target) {
        return !target.suffix.empty() || !candidates.contains({target.number, "f"});
    });
}

std::string describe(const std::vector<GpuCode>& codes) {
    Strings names;
    for (const GpuCode& code : codes)
        add_once(names, code.name());
    return some_of(names, names.size());
}

} // namespace cudacc
