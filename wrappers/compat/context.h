/* cuCtxCreate with the three arguments that it took before CUDA 13.
 *
 * cuda.h renames cuCtxCreate to cuCtxCreate_v4. This macro then counts the arguments, and leaves
 * calls that already have four, and the declaration, as they are. It works in C and C++. */
#pragma once

#define CUDACC_FIFTH(first, second, third, fourth, fifth, ...) fifth
#define CUDACC_FOUR_ARGUMENTS(...) (__VA_ARGS__)
#define CUDACC_THREE_ARGUMENTS(context, flags, device) (context, (CUctxCreateParams*)0, flags, device)

#define cuCtxCreate_v4(...)                                                                                  \
    cuCtxCreate_v4 CUDACC_FIFTH(__VA_ARGS__, CUDACC_FOUR_ARGUMENTS, CUDACC_THREE_ARGUMENTS, , )(__VA_ARGS__)
