#include "binary/fatbin.h"

#include "binary/file.h"

#include <set>

namespace cudacc {
namespace {

constexpr std::string_view k_magic = "\x50\xed\x55\xba";
constexpr uint64_t k_header_size = 16;
constexpr uint64_t k_smallest_entry = 48;

enum EntryKind : uint16_t { ptx = 1, cubin = 2, lto = 8 };
enum EntryFlag : uint64_t { architecture_specific = 0x100000, family_specific = 0x200000 };

Fatbin read_entries(std::string_view entries) {
    Fatbin fatbin;
    std::set<uint16_t> kinds;
    while (!entries.empty()) {
        const auto kind = read_at<uint16_t>(entries, 0);
        const uint64_t header_size = read_at<uint32_t>(entries, 4);
        const auto payload_size = read_at<uint64_t>(entries, 8);
        const auto architecture = read_at<uint16_t>(entries, 28);
        const auto flags = read_at<uint64_t>(entries, 40);
        if (header_size < k_smallest_entry || header_size > entries.size() ||
            payload_size > entries.size() - header_size)
            throw Error("its device code is damaged");
        const char* suffix = flags & architecture_specific ? "a" : flags & family_specific ? "f" : "";
        if (kind == ptx || kind == cubin || kind == lto)
            add_once(fatbin.codes, {architecture, suffix, kind != cubin});
        kinds.insert(kind);
        entries.remove_prefix(header_size + payload_size);
    }
    fatbin.needs_lto = kinds.contains(lto) && !kinds.contains(cubin);
    return fatbin;
}

} // namespace

bool Fatbin::runs_on(int gpu) const {
    return std::ranges::any_of(codes, [gpu](const GpuCode& code) { return code.runs_on(gpu); });
}

std::vector<Fatbin> read_fatbins(std::string_view section) {
    std::vector<Fatbin> fatbins;
    for (size_t at = section.find(k_magic); at != std::string_view::npos; at = section.find(k_magic, at)) {
        const auto length = read_at<uint64_t>(section, at + 8);
        at += k_header_size;
        if (length > section.size() - at)
            throw Error("its device code is truncated");
        fatbins.push_back(read_entries(section.substr(at, length)));
        at += length;
    }
    return fatbins;
}

std::vector<GpuCode> common_architectures(const std::vector<Fatbin>& fatbins) {
    std::set<GpuCode> candidates;
    for (const Fatbin& fatbin : fatbins) {
        const bool has_machine_code = !std::ranges::all_of(fatbin.codes, &GpuCode::is_virtual);
        for (const GpuCode& code : fatbin.codes)
            if (!code.is_virtual || !has_machine_code)
                candidates.insert({code.number, code.suffix, false});
    }
    // nvlink takes machine code of the same generation, and PTX only where there is nothing else.
    const auto links_for = [](const Fatbin& fatbin, int gpu) {
        const bool only_virtual = std::ranges::all_of(fatbin.codes, &GpuCode::is_virtual);
        return std::ranges::any_of(fatbin.codes, [&](const GpuCode& code) {
            return code.is_virtual == only_virtual && code.runs_on(gpu);
        });
    };
    std::vector<GpuCode> common;
    for (const GpuCode& candidate : candidates)
        if (std::ranges::all_of(fatbins,
                                [&](const Fatbin& fatbin) { return links_for(fatbin, candidate.number); }))
            common.push_back(candidate);
    return common;
}

std::string describe(const std::vector<GpuCode>& codes) {
    Words names;
    for (const GpuCode& code : codes)
        add_once(names, code.name());
    return some_of(names, names.size());
}

} // namespace cudacc
