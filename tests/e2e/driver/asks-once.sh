#!/usr/bin/env bash
# One call runs no preprocessor twice in the same way, and compiles no device code for the types of a host call.
. "$(dirname "$0")/../common.bash"

# Three compiles: the second error shows only once the first is gone.
write old.cpp '#if __cplusplus < 201703L' '#error C++17 or later compatible compiler is required to use PyTorch.' '#endif' \
    'int main() { return uint32_t(0); }'
CUDACC_LOG=trace mends cudacc "$host" -std=c++14 old.cpp -o app
./app
said 'raised the standard' 'stdint.h'
grep -o 'run: .* -[EM] .*' trace > questions
prints '' uniq -d <(sort questions)

cat jit.cpp triple.cu > one.cu
CUDACC_LOG=link-trace mends cudacc one.cu -o one
prints NVRTC_SUCCESS ./one
prints 1 grep -c 'run: .* one\.cu' link-trace

# With gcc, the proof's text also names the headers, and shows the fault behind the first.
write sizes.h '#if __cplusplus < 201703L' '#error C++17 or later compatible compiler is required to use PyTorch.' '#endif' \
    'inline int size() { return std::vector<int>(3).size(); }'
write sizes.cpp '#include <sizes.h>' 'int main() { return size() - 3; }'
CUDACC_LOG=gcc-trace mends cudacc g++ -std=c++14 -I. sizes.cpp -o sizes
./sizes
said 'raised the standard' 'vector'
prints 2 grep -c 'run: .* sizes\.cpp -o sizes' gcc-trace
not grep -q 'run: .* -M .* sizes\.cpp' gcc-trace

# The types of the host call still count.
need_header nvrtc.h
sed 's/nvrtcGetErrorString(int result)/nvrtcGetErrorString(double result)/' one.cu > other.cu
refuses cudacc other.cu -o other
said double
