#include "binary/same_constants.h"

#include "binary/cubin.h"
#include "binary/elf_sections.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// Sorted, since their names and their order depend on options and on the source's path.
Strings contents_of_sections(std::string_view bytes, const std::string& wildcard) {
    Strings found;
    with_elf(bytes, [&](const auto& file) {
        for (const auto& section : checked(file.sections()))
            if (matches(wildcard, view_of(checked(file.getSectionName(section)))))
                found.emplace_back(data_of(file, section));
    });
    std::erase(found, "");
    std::ranges::sort(found);
    return found;
}

// __FILE__, __DATE__, __TIME__, and the names in which nvcc puts a hash of the path.
bool depends_on_compile(const std::string& text) {
    static const Regex varying(
        "\\.(c|cc|cpp|cxx|cu|h|hh|hpp|cuh|inl)([^a-z]|$)|[A-Z][a-z]{2} [ 0-9][0-9] [0-9]{4}|"
        "[0-9]{2}:[0-9]{2}:[0-9]{2}|_GLOBAL__N_|_INTERNAL_|__nv_");
    return varying.search(text).has_value();
}

// What stands between zeros, so that padding does not count.
Strings pieces_of(const Strings& sections) {
    Strings pieces;
    for (const std::string& section : sections)
        append(pieces, split(section, std::string_view("\0", 1)));
    std::ranges::sort(pieces);
    return pieces;
}

bool is_same_data(const Strings& built, const Strings& fresh) {
    if (built == fresh)
        return true;
    Strings built_pieces = pieces_of(built);
    Strings fresh_pieces = pieces_of(fresh);
    std::erase_if(built_pieces, depends_on_compile);
    // Only such a text or -fdata-sections excuses another layout.
    const bool may_have_moved =
        std::erase_if(fresh_pieces, depends_on_compile) > 0 || built.size() != fresh.size();
    return may_have_moved && built_pieces == fresh_pieces;
}

std::string_view device_section_of(const Binary& object) {
    const std::string_view relocatable = object.section(k_relocatable_device_section);
    return relocatable.empty() ? object.section(k_linked_device_section) : relocatable;
}

std::string first_cubin_of(const Binary& object) {
    const Strings codes = unpacked_codes_in(device_section_of(object));
    const std::string* cubin = find_first(codes, is_cubin);
    return cubin ? *cubin : "";
}

} // namespace

bool has_same_constants(const Binary& built, const Binary& fresh) {
    const std::string data = ".@(rodata|data)*";
    return is_same_data(contents_of_sections(built.object->bytes(), data),
                        contents_of_sections(fresh.object->bytes(), data));
}

std::optional<GpuCode> comparable_cubin_of(const Binary& built, const Binary& fresh) {
    if (built.makers() != fresh.makers())
        return std::nullopt;
    for (const Fatbin& fatbin : read_fatbins(device_section_of(built)))
        for (const GpuCode& code : fatbin.codes)
            if (code.form == GpuCode::machine)
                return code;
    return std::nullopt;
}

bool has_same_kernels(const Binary& built, const Binary& fresh) {
    const std::string first = first_cubin_of(built);
    const std::string second = first_cubin_of(fresh);
    const std::string data = ".nv.@(constant[1-9]|global.init)*";
    return !first.empty() && !second.empty() &&
           contents_of_sections(first, ".text*") == contents_of_sections(second, ".text*") &&
           is_same_data(contents_of_sections(first, data), contents_of_sections(second, data));
}

} // namespace cudacc
