#!/usr/bin/env bash
# What left CUB and Thrust comes back with its old values; on a GPU, in kernels too.
. "$(dirname "$0")/../common.bash"

need_cuda_13
mends cudacc "$project/tests/e2e/programs/old_cccl.cu" -o app
said "CUB's old functors" "CUB's old iterators" unary_function
prints ok ./app
if has_gpu; then prints ok ./app gpu; fi

write gone.cu '#include <thrust/functional.h>' '#include <cub/config.cuh>' 'cub::GridBarrier barrier;' 'auto f = thrust::not1(0);' \
    'thrust::plus<int>::result_type sum;'
refuses cudacc -c gone.cu
said gone.cu:3 this_grid gone.cu:4 not_fn
prints 1 grep -c 'needs an edit' log

need_one_toolkit
write base.cpp '#include <thrust/functional.h>' 'struct F : public thrust::binary_function<int, int, bool> {};'
# gcc lists a system header under its real path if that is shorter.
toolkit=$(realpath "$(nvcc --dryrun -c x.cu 2>&1 | sed -n 's/^#$ _HERE_=//p')/..")
ln -s "$toolkit" a-link-to-the-toolkit-with-a-long-name
PATH=$PWD/a-link-to-the-toolkit-with-a-long-name/bin:$PATH mends cudacc-c++ -c base.cpp
