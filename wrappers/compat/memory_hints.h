/* Memory advice and prefetching for a device number, as they were before CUDA 13 made it a location.
 * These are overloads, so C code gets nothing from them. */
#pragma once

#ifdef __cplusplus

#include <cuda.h>
#include <cuda_runtime_api.h>

static inline cudaMemLocation cudacc_runtime_location(int device) {
    const bool is_host = device == cudaCpuDeviceId;
    cudaMemLocation location = {is_host ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice,
                                is_host ? 0 : device};
    return location;
}

static inline CUmemLocation cudacc_driver_location(CUdevice device) {
    const bool is_host = device == CU_DEVICE_CPU;
    CUmemLocation location = {is_host ? CU_MEM_LOCATION_TYPE_HOST : CU_MEM_LOCATION_TYPE_DEVICE,
                              is_host ? 0 : device};
    return location;
}

static inline cudaError_t cudaMemAdvise(const void* memory, size_t size, cudaMemoryAdvise advice,
                                        int device) {
    return cudaMemAdvise(memory, size, advice, cudacc_runtime_location(device));
}

static inline cudaError_t cudaMemPrefetchAsync(const void* memory, size_t size, int device,
                                               cudaStream_t stream = 0) {
    return cudaMemPrefetchAsync(memory, size, cudacc_runtime_location(device), 0, stream);
}

static inline CUresult cuMemAdvise(CUdeviceptr memory, size_t size, CUmem_advise advice, CUdevice device) {
    return cuMemAdvise(memory, size, advice, cudacc_driver_location(device));
}

static inline CUresult cuMemPrefetchAsync(CUdeviceptr memory, size_t size, CUdevice device, CUstream stream) {
    return cuMemPrefetchAsync(memory, size, cudacc_driver_location(device), 0, stream);
}

#endif
