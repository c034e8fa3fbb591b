/* CUT_DEVICE_INIT and CUT_DEVICE_INIT_DRV choose the device of the flag -device=N, or the nearest that
 * exists, and name it unless there is a flag -quiet.
 *
 * The first SDKs wrote CUT_DEVICE_INIT() without arguments. To take both forms needs a variadic macro,
 * which -pedantic allows in C89 and C++03 only in a system header. */
#pragma once
#pragma GCC system_header

#include "checks.h"
#include "command_line.h"

static __inline__ int cudacc_cut_nearest_device(int argc, const char** argv, int count) {
    int device = 0;
    CUDACC_CUT_REQUIRE(count > 0, "cutil error", "there is no CUDA device");
    cutGetCmdLineArgumenti(argc, argv, "device", &device);
    if (device < 0)
        return 0;
    return device < count ? device : count - 1;
}

static __inline__ void cudacc_cut_announce(int argc, const char** argv, int device, const char* name) {
    if (argv && !cutCheckCmdLineFlag(argc, argv, "quiet"))
        fprintf(stderr, "Using device %d: %s\n", device, name);
}

#define CUDACC_CUT_INIT_FROM_FLAGS(argc, argv)                                                               \
    {                                                                                                        \
        int cudacc_cut_argc = argc, cudacc_cut_count = 0, cudacc_cut_device;                                 \
        const char** cudacc_cut_argv = (const char**)(argv);                                                 \
        struct cudaDeviceProp cudacc_cut_properties;                                                         \
        CUDA_SAFE_CALL(cudaGetDeviceCount(&cudacc_cut_count));                                               \
        cudacc_cut_device = cudacc_cut_nearest_device(cudacc_cut_argc, cudacc_cut_argv, cudacc_cut_count);   \
        CUDA_SAFE_CALL(cudaGetDeviceProperties(&cudacc_cut_properties, cudacc_cut_device));                  \
        cudacc_cut_announce(cudacc_cut_argc, cudacc_cut_argv, cudacc_cut_device,                             \
                            cudacc_cut_properties.name);                                                     \
        CUDA_SAFE_CALL(cudaSetDevice(cudacc_cut_device));                                                    \
    }
#define CUDACC_CUT_INIT_FIRST() CUDACC_CUT_INIT_FROM_FLAGS(0, 0)
#define CUDACC_CUT_THIRD(first, second, third, ...) third
#define CUT_DEVICE_INIT(...)                                                                                 \
    CUDACC_CUT_THIRD(__VA_ARGS__, CUDACC_CUT_INIT_FROM_FLAGS, CUDACC_CUT_INIT_FIRST, unused)(__VA_ARGS__)

#define CUT_DEVICE_INIT_DRV(result, argc, argv)                                                              \
    {                                                                                                        \
        int cudacc_cut_argc = argc, cudacc_cut_count = 0, cudacc_cut_device;                                 \
        const char** cudacc_cut_argv = (const char**)(argv);                                                 \
        CUdevice* cudacc_cut_result = &(result);                                                             \
        char cudacc_cut_name[256];                                                                           \
        CU_SAFE_CALL(cuInit(0));                                                                             \
        CU_SAFE_CALL(cuDeviceGetCount(&cudacc_cut_count));                                                   \
        cudacc_cut_device = cudacc_cut_nearest_device(cudacc_cut_argc, cudacc_cut_argv, cudacc_cut_count);   \
        CU_SAFE_CALL(cuDeviceGet(cudacc_cut_result, cudacc_cut_device));                                     \
        CU_SAFE_CALL(cuDeviceGetName(cudacc_cut_name, sizeof cudacc_cut_name, *cudacc_cut_result));          \
        cudacc_cut_announce(cudacc_cut_argc, cudacc_cut_argv, cudacc_cut_device, cudacc_cut_name);           \
    }
