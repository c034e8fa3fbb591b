#!/usr/bin/env bash
# A transform_iterator has the type that its functor's base class names, as it had in CUDA 12.0.
. "$(dirname "$0")/../common.bash"

need_cuda_13
write count.cpp '#include <thrust/functional.h>' '#include <thrust/iterator/transform_iterator.h>' '#include <thrust/reduce.h>' \
    'struct Positive : thrust::unary_function<int, int> { bool operator()(int x) const { return x > 0; } };' \
    'struct Half { double operator()(int x) const { return x / 2.0; } };' \
    'template <class F> double sum(F f) { int v[] = {1, 2, -3, 5}; auto i = thrust::make_transform_iterator(&v[0], f);' \
    'return thrust::reduce(i, i + 4); }' 'int main() { return sum(Positive()) != 3 || sum(Half()) != 2.5; }'
mends cudacc -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP count.cpp -o app
./app
