// The driver's functions for references. They are looked up through the runtime, so that the link needs no
// -lcuda, and declared here, so that the source does not get the names and macros of cuda.h.
#pragma once

#include "registry.h"

namespace cudacc_texture {

// The driver's error codes have the same numbers as the runtime's.
typedef cudaError_t Status;
typedef void* Handle;
typedef unsigned long long Address;
typedef unsigned long long ContextId;

// CUarray_format
enum { no_format = 0, unsigned_8 = 0x01, signed_8 = 0x08, float_16 = 0x10, float_32 = 0x20 };
// CU_TRSF_*
enum { read_as_integer = 0x01, normalized_coordinates = 0x02, srgb = 0x10, exact_trilinear = 0x20 };
// CU_TRSA_OVERRIDE_FORMAT
enum { take_format_of_array = 0x01 };

// CUDA_ARRAY_DESCRIPTOR
struct Rectangle {
    size_t width;
    size_t height;
    int format;
    unsigned channels;
};

struct Driver {
    bool is_loaded;
    Status (*context_id)(Handle context, ContextId* id);
    Status (*module_of)(Handle* module, Handle function);
    Status (*allocation_of)(Address* start, size_t* size, Address address);
    Status (*find_texture)(Handle* texture, Handle module, const char* symbol);
    Status (*find_surface)(Handle* surface, Handle module, const char* symbol);
    Status (*set_linear)(size_t* offset, Handle texture, Address start, size_t size);
    Status (*set_pitched)(Handle texture, const Rectangle* rectangle, Address start, size_t pitch);
    Status (*set_array)(Handle texture, const void* array, unsigned flags);
    Status (*set_mipmap)(Handle texture, const void* mipmap, unsigned flags);
    Status (*set_surface_array)(Handle surface, const void* array, unsigned flags);
    Status (*set_format)(Handle texture, int format, int channels);
    Status (*set_flags)(Handle texture, unsigned flags);
    Status (*set_address_mode)(Handle texture, int axis, int mode);
    Status (*set_filter)(Handle texture, int mode);
    Status (*set_anisotropy)(Handle texture, unsigned most);
    Status (*set_mipmap_filter)(Handle texture, int mode);
    Status (*set_mipmap_bias)(Handle texture, float bias);
    Status (*set_mipmap_clamp)(Handle texture, float least, float most);
};

// One for each image, loaded when its first reference is used.
__attribute__((weak)) CUDACC_TEXTURE_HIDDEN Driver driver;

// Does nothing if `error` is set already.
template <class Function>
static void look_up(Function*& function, const char* name, Status& error) {
    if (error)
        return;
    void* address = 0;
#if CUDART_VERSION >= 13000
    error = cudaGetDriverEntryPointByVersion(name, &address, 12000, cudaEnableLegacyStream, 0);
#else
    error = cudaGetDriverEntryPoint(name, &address, cudaEnableLegacyStream, 0);
#endif
    if (!error && !address) {
        cudacc_texture_dprintf(2, "cudacc: texture references need %s, which this driver lacks\n", name);
        error = cudaErrorNotSupported;
    }
    __builtin_memcpy(&function, &address, sizeof address);
}

static inline Status load_driver() {
    if (driver.is_loaded)
        return cudaSuccess;
    Status error = cudaSuccess;
    look_up(driver.context_id, "cuCtxGetId", error);
    look_up(driver.module_of, "cuFuncGetModule", error);
    look_up(driver.allocation_of, "cuMemGetAddressRange", error);
    look_up(driver.find_texture, "cuModuleGetTexRef", error);
    look_up(driver.find_surface, "cuModuleGetSurfRef", error);
    look_up(driver.set_linear, "cuTexRefSetAddress", error);
    look_up(driver.set_pitched, "cuTexRefSetAddress2D", error);
    look_up(driver.set_array, "cuTexRefSetArray", error);
    look_up(driver.set_mipmap, "cuTexRefSetMipmappedArray", error);
    look_up(driver.set_surface_array, "cuSurfRefSetArray", error);
    look_up(driver.set_format, "cuTexRefSetFormat", error);
    look_up(driver.set_flags, "cuTexRefSetFlags", error);
    look_up(driver.set_address_mode, "cuTexRefSetAddressMode", error);
    look_up(driver.set_filter, "cuTexRefSetFilterMode", error);
    look_up(driver.set_anisotropy, "cuTexRefSetMaxAnisotropy", error);
    look_up(driver.set_mipmap_filter, "cuTexRefSetMipmapFilterMode", error);
    look_up(driver.set_mipmap_bias, "cuTexRefSetMipmapLevelBias", error);
    look_up(driver.set_mipmap_clamp, "cuTexRefSetMipmapLevelClamp", error);
    driver.is_loaded = !error;
    return error;
}

// A channel descriptor in the driver's terms. `code` is no_format if a reference cannot have it.
struct Format {
    int code;
    int channels;
};

static inline Format format_of(const cudaChannelFormatDesc& descriptor) {
    const int bits = descriptor.x;
    Format format = {no_format, 1};
    if (descriptor.w)
        format.channels = 4;
    else if (descriptor.y)
        format.channels = 2;
    const int second = format.channels >= 2 ? bits : 0;
    const int last_two = format.channels == 4 ? bits : 0;
    if (descriptor.y != second || descriptor.z != last_two || descriptor.w != last_two)
        return format;
    if (bits != 8 && bits != 16 && bits != 32)
        return format;
    // The codes for integers of 8, 16 and 32 bits are consecutive.
    if (descriptor.f == cudaChannelFormatKindUnsigned)
        format.code = unsigned_8 + bits / 16;
    else if (descriptor.f == cudaChannelFormatKindSigned)
        format.code = signed_8 + bits / 16;
    else if (descriptor.f == cudaChannelFormatKindFloat && bits != 8)
        format.code = bits == 16 ? float_16 : float_32;
    return format;
}

} // namespace cudacc_texture
