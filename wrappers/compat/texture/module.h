// Finds the driver's handle of a reference in the current context, and keeps what is bound there.
//
// The runtime does not say which module a file became, but it gives the function of a kernel, and the
// driver the module of a function. hooks.h adds an empty kernel to each file for this purpose.
//
// Bindings are kept by the context's id, which unlike its address is never reused. That covers several
// devices and cudaDeviceReset alike.
#pragma once

#include "driver.h"
#include "reference.h"

namespace cudacc_texture {

// The attributes of a textureReference, which lie together from addressMode up to channelDesc.
enum { attribute_bytes = 60 };

// One reference in one context.
struct Binding {
    Binding* next;
    ContextId context;
    Handle handle; // Null if no kernel uses the reference: the module then lacks it.
    size_t alignment;
    const cudacc_texture_link* source; // The reference last bound: the entry's own, or a copy of it.
    bool is_bound;
    size_t offset;
    Format format;
    bool has_attributes;
    char attributes[attribute_bytes]; // What the driver was last given.
};

struct Entry : cudacc_texture_entry {
    const void* kernel; // Any kernel of the same module.
    const char* symbol; // The name in the module.
    int shape;
    bool is_surface;
    bool reads_normalized;
    bool is_false_extern; // Declared `extern` without -rdc, which makes nvcc define a private copy.
    Binding* bindings;
};

// Not with `new`: a program in C may be linked without the C++ library.
template <class Record>
static Record* copy_to_heap(const Record& record) {
    void* memory = malloc(sizeof record);
    if (!memory)
        abort();
    return static_cast<Record*>(memcpy(memory, &record, sizeof record));
}

// Returns null if this thread has no context, or the reference was never used in it.
static inline Binding* current_binding(const Entry& entry) {
    ContextId context;
    if (!entry.bindings || driver.context_id(0, &context))
        return 0;
    Binding* binding = entry.bindings;
    while (binding && binding->context != context)
        binding = binding->next;
    return binding;
}

static inline Status find_handle(Handle& handle, const Entry& entry, cudaFunction_t function) {
    Handle home;
    Status error = driver.module_of(&home, function);
    if (error)
        return error;
    if (entry.is_surface)
        error = driver.find_surface(&handle, home, entry.symbol);
    else
        error = driver.find_texture(&handle, home, entry.symbol);
    if (error != cudaErrorSymbolNotFound)
        return error;
    handle = 0;
    return cudaSuccess;
}

static inline Status find_alignment(size_t& alignment) {
    int device = 0;
    int bytes = 0;
    Status error = cudaGetDevice(&device);
    if (!error)
        error = cudaDeviceGetAttribute(&bytes, cudaDevAttrTextureAlignment, device);
    alignment = bytes;
    return error;
}

// Like any call of the runtime, this gives the thread a context if it has none.
static inline Status open_binding(Binding*& binding, Entry& entry) {
    binding = current_binding(entry);
    if (binding)
        return cudaSuccess;
    cudaFunction_t function;
    if (const Status error = cudaGetFuncBySymbol(&function, entry.kernel))
        return error;
    binding = current_binding(entry);
    if (binding)
        return cudaSuccess;

    Binding created = Binding();
    Status error = load_driver();
    if (!error)
        error = driver.context_id(0, &created.context);
    if (!error)
        error = find_handle(created.handle, entry, function);
    if (!error)
        error = find_alignment(created.alignment);
    if (error)
        return error;
    created.next = entry.bindings;
    binding = entry.bindings = copy_to_heap(created);
    return cudaSuccess;
}

} // namespace cudacc_texture
