// Binds and unbinds, with the checks and the error codes of CUDA 11.
//
// The driver copies a reference's state into each launch. A later bind therefore leaves alone the kernels
// that are still queued, in whichever stream, and nothing here has to wait for the device.
#pragma once

#include "sampling.h"

namespace cudacc_texture {

static inline bool is_same(const Format& one, const Format& other) {
    return one.code == other.code && one.channels == other.channels;
}

// The format must be that of the reference's channelDesc, except that halves may be read as floats.
static inline Status check_format(const Entry& entry, Format format) {
    const Format declared = format_of(texture_of(entry.reference).channelDesc);
    if (format.code == no_format)
        return cudaErrorInvalidChannelDescriptor;
    if (format.code == float_16 && declared.code == float_32)
        format.code = float_32;
    return is_same(format, declared) ? cudaSuccess : cudaErrorInvalidValue;
}

static inline Status bind_linear(Handle handle, const cudacc_texture_request& request, Format format,
                                 size_t offset) {
    // The default size means "all of it": a texture ends with its allocation.
    const Address address = reinterpret_cast<Address>(request.memory);
    Address start;
    size_t allocated;
    if (const Status error = driver.allocation_of(&start, &allocated, address))
        return error;
    const size_t rest = start + allocated - address;
    const size_t size = request.width < rest ? request.width : rest;
    if (const Status error = driver.set_format(handle, format.code, format.channels))
        return error;
    size_t unused;
    return driver.set_linear(&unused, handle, address - offset, size + offset);
}

// As in CUDA 11, the width does not grow by the offset.
static inline Status bind_pitched(Handle handle, const cudacc_texture_request& request, Format format,
                                  size_t offset) {
    if (!request.width || !request.height)
        return cudaErrorInvalidValue;
    const Rectangle rectangle = {request.width, request.height, format.code, unsigned(format.channels)};
    return driver.set_pitched(handle, &rectangle, reinterpret_cast<Address>(request.memory) - offset,
                              request.pitch);
}

// An array is always read in its own format.
static inline Status find_format(Format& format, const cudacc_texture_request& request) {
    if (request.action == cudacc_texture_bind_linear || request.action == cudacc_texture_bind_pitched) {
        if (!request.format)
            return cudaErrorInvalidChannelDescriptor;
        format = format_of(*request.format);
        return cudaSuccess;
    }
    cudaArray_t array = static_cast<cudaArray_t>(const_cast<void*>(request.memory));
    if (request.action == cudacc_texture_bind_mipmap) {
        const cudaMipmappedArray_const_t mipmap = static_cast<cudaMipmappedArray_const_t>(request.memory);
        if (const Status error = cudaGetMipmappedArrayLevel(&array, mipmap, 0))
            return error;
    }
    cudaChannelFormatDesc descriptor;
    if (const Status error = cudaGetChannelDesc(&descriptor, array))
        return error;
    format = format_of(descriptor);
    if (request.format && !is_same(format, format_of(*request.format)))
        return cudaErrorInvalidValue;
    return cudaSuccess;
}

static inline Status attach(const Entry& entry, Binding& binding, const cudacc_texture_request& request,
                            size_t offset) {
    Format format;
    Status error = find_format(format, request);
    if (!error)
        error = check_format(entry, format);
    if (!error && offset && !request.offset)
        error = cudaErrorInvalidValue;
    if (error)
        return error;

    if (request.action == cudacc_texture_bind_linear)
        error = bind_linear(binding.handle, request, format, offset);
    else if (request.action == cudacc_texture_bind_pitched)
        error = bind_pitched(binding.handle, request, format, offset);
    else if (request.action == cudacc_texture_bind_array)
        error = driver.set_array(binding.handle, request.memory, take_format_of_array);
    else
        error = driver.set_mipmap(binding.handle, request.memory, take_format_of_array);
    if (!error && !is_same(format, binding.format)) {
        binding.format = format;
        binding.has_attributes = false; // Whether they are valid depends on the format.
    }
    return error;
}

static inline Status bind_texture(const Entry& entry, Binding& binding,
                                  const cudacc_texture_request& request) {
    const bool is_memory =
        request.action == cudacc_texture_bind_linear || request.action == cudacc_texture_bind_pitched;
    const size_t offset = is_memory ? reinterpret_cast<size_t>(request.memory) % binding.alignment : 0;
    // Binding a reference that no kernel reads succeeds.
    if (binding.handle)
        if (const Status error = attach(entry, binding, request, offset))
            return error;
    binding.source = entry.reference;
    binding.is_bound = true;
    binding.offset = offset;
    if (request.offset)
        *request.offset = offset;
    // Invalid attributes fail the launch and not the bind: they may still be corrected.
    update_attributes(entry, binding);
    return cudaSuccess;
}

static inline Status unbind(Binding& binding) {
    const bool is_attached = binding.is_bound && binding.handle;
    binding.is_bound = false;
    size_t unused;
    return is_attached ? driver.set_linear(&unused, binding.handle, 0, 0) : cudaSuccess;
}

static inline Status bind_surface(const Entry& entry, Binding& binding, const void* array) {
    binding.source = entry.reference;
    return binding.handle ? driver.set_surface_array(binding.handle, array, 0) : cudaSuccess;
}

// Carries out any kind of bind, or an unbind.
static inline Status change_binding(const Entry& entry, Binding& binding,
                                    const cudacc_texture_request& request) {
    if (request.action == cudacc_texture_unbind)
        return unbind(binding);
    if (request.action == cudacc_texture_bind_surface)
        return bind_surface(entry, binding, request.memory);
    return bind_texture(entry, binding, request);
}

} // namespace cudacc_texture
