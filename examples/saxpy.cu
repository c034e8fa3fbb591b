// Computes y = a x + y on the GPU, if there is one, and prints a checksum of the result.
// It uses zlib, and a call that CUDA 13 removed: build it with an old -arch and no -l to see three repairs.
#include <cstdio>
#include <zlib.h>

__host__ __device__ float saxpy(float a, float x, float y) {
    return a * x + y;
}

__global__ void saxpy_all(float a, float* y) {
    y[threadIdx.x] = saxpy(a, threadIdx.x, y[threadIdx.x]);
}

int main() {
    const int count = 256;
    float y[count] = {};
    float* on_gpu = nullptr;
    const bool has_gpu = cudaMalloc(&on_gpu, sizeof y) == cudaSuccess;
    if (has_gpu) {
        cudaMemcpy(on_gpu, y, sizeof y, cudaMemcpyHostToDevice);
        saxpy_all<<<1, count>>>(2, on_gpu);
        cudaThreadSynchronize();
        cudaMemcpy(y, on_gpu, sizeof y, cudaMemcpyDeviceToHost);
    } else {
        for (int i = 0; i < count; i++)
            y[i] = saxpy(2, i, y[i]);
    }
    std::printf("y[%d] = %g, checksum %08lx, on the %s\n", count - 1, y[count - 1],
                crc32(0, reinterpret_cast<const Bytef*>(y), sizeof y), has_gpu ? "GPU" : "CPU");
}
