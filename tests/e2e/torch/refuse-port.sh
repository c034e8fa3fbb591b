#!/usr/bin/env bash
# What needs a port is refused with its line and its successor.
. "$(dirname "$0")/programs.bash"
use_libtorch newest

write tensor.cpp '#include <THC/THC.h>' 'extern THCState* state;' \
    'float* values(THCudaTensor* x) { return THCudaTensor_data(state, x); }'
refuses cudacc-c++ "${torch_options[@]}" -c tensor.cpp
said 'tensor.cpp:3: PyTorch has removed THCudaTensor' at::Tensor '[torch-port]'
not said 'CUDA has removed'

write mask.cpp '#include <TH/TH.h>' 'at::Tensor others(at::Tensor x) {' '    auto mask = x > 0;' '    return 1 - mask;' '}'
refuses cudacc-c++ "${torch_options[@]}" -c mask.cpp
said "mask.cpp:4: PyTorch's comparisons give bool now" at::kByte
[ ! -e mask.o ]

write ffi.c '#include <TH/TH.h>' 'int size(THFloatTensor* x);'
refuses cudacc wrap -- gcc -c ffi.c
said ffi.c:1 torch.utils.ffi torch.utils.cpp_extension

refuses cudacc-c++ -c tensor.cpp
said 'ATen/cuda/CUDAContext.h, which is not on the include path'
