#include "repair/old_api/device_field_fillers.h"

#include "binary/hidden_functions.h"
#include "repair/explain/wording.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

constexpr std::string_view k_filling_call = "cudaGetDeviceProperties";

// The static runtime brings the function, and its name in a string, whether or not the library calls it.
bool may_fill_without_fields(const Binary& library) {
    if (!contains(library.contents.bytes, k_filling_call) ||
        address_of_symbol(library, fmt::format("__wrap_{}", k_filling_call)))
        return false;
    const std::optional<uint64_t> own_copy = address_of_symbol(library, k_filling_call);
    return !own_copy || library.defines(HashedName(k_filling_call)) || may_use_address(library, *own_copy);
}

// NVIDIA's libraries and the other known families hand out no such struct.
const Binary* library_that_may_fill(const LinkModel& link) {
    std::vector<const Binary*> libraries = mapped(link.resolution().libraries, &NamedLibrary::file);
    append(libraries, link.resolution().dependencies);
    for (const Binary* library : libraries)
        if (library->image && !link.is_in_toolkit(library->path) &&
            !family_of_library(library_name_of(library->path)) && may_fill_without_fields(*library))
            return library;
    return nullptr;
}

bool is_call_of_loader(std::string_view name) {
    return is_one_of(name, "dlopen", "dlmopen", "dlsym", "dlvsym");
}

// NVTX is all headers, and comes with every use of CUB or Thrust. It loads only a profiler.
bool is_function_of_nvtx(std::string_view name) {
    return matches("nvtx*_v3?(.*)", name);
}

bool loads_code(const Binary* file) {
    const auto is_needed_call = [](const Symbol& symbol) {
        return !symbol.defined && is_call_of_loader(symbol.name);
    };
    if (std::ranges::none_of(file->object->symbols(), is_needed_call))
        return false;
    const auto is_own_call = [](const Reference& reference) {
        return is_call_of_loader(reference.target) && !is_function_of_nvtx(reference.function);
    };
    return file->object->is_lto() || std::ranges::any_of(file->object->references(), is_own_call);
}

bool holds_properties(const TypeShape& type) {
    return contains(type.spelling, "cudaDeviceProp") || std::ranges::any_of(type.parts, holds_properties);
}

// Whether the user of a shared library could hand the reader a struct, or be asked for one.
bool exchanges_properties(const LinkModel& link, const Binary& reader) {
    for (const Symbol& symbol : reader.object->symbols()) {
        if (symbol.binding == Binding::local || symbol.hidden)
            continue;
        if (contains(symbol.name, "cudaDeviceProp"))
            return true;
        // A C name does not show its types.
        if (!symbol.defined || symbol.kind != SymbolKind::function || symbol.name.starts_with("_Z") ||
            symbol.name.starts_with("PyInit_"))
            continue;
        const std::optional<TypeShape> type =
            link.origins.debug_info(reader, symbol.name).function(symbol.name);
        if (!type || holds_properties(*type))
            return true;
    }
    return false;
}

} // namespace

std::optional<std::string> other_filler(const LinkModel& link, const std::vector<const Binary*>& readers) {
    const auto fills_its_own = [](const Binary* reader) {
        return reader->defines(HashedName("cudacc_reads_own_structs"));
    };
    if (std::ranges::all_of(readers, fills_its_own))
        return std::nullopt;
    if (const Binary* library = library_that_may_fill(link))
        return file_name(library->path);
    const std::vector<const Binary*> objects = link.own_objects();
    if (const auto* loader = find_first(objects, loads_code))
        return fmt::format("a library that {} loads at run time", name_of(link, **loader));
    const auto shares_structs = [&](const Binary* reader) {
        return !fills_its_own(reader) && exchanges_properties(link, *reader);
    };
    if (link.command.shared && std::ranges::any_of(readers, shares_structs))
        return "a caller of this library";
    return std::nullopt;
}

} // namespace cudacc
