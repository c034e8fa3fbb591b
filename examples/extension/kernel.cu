template <class T>
__global__ void scale_all(T* values, long count, double factor) {
    for (long i = threadIdx.x; i < count; i += blockDim.x)
        values[i] *= factor;
}

template <class T>
void scale_values(T* values, long count, double factor, bool is_on_gpu) {
    if (is_on_gpu) {
        scale_all<<<1, 256>>>(values, count, factor);
        return;
    }
    for (long i = 0; i < count; i++)
        values[i] *= factor;
}

template void scale_values(float*, long, double, bool);
template void scale_values(double*, long, double, bool);
