#!/usr/bin/env bash
# A raised standard brings std::clamp, which must not take the calls of the project's.
. "$(dirname "$0")/../common.bash"

write library.h '#if __cplusplus < 201703L' '#error C++ versions less than C++17 are not supported.' '#endif'
write main.cpp '#include <algorithm>' 'using namespace std;' \
    'float clamp(float low, float high, float x) { return x < low ? low : x > high ? high : x; }' \
    'int main(int argc, char**) { return clamp(NUMBER(2), NUMBER(9), NUMBER(argc)); }'
mends cudacc g++ -std=c++14 -DNUMBER=double -include library.h main.cpp -o app
said 'prefers the std::clamp of C++17'
exits_with 2 ./app
mends cudacc g++ -std=c++14 -DNUMBER=float -include library.h main.cpp -o app
not said clamp

# The link raises the other sources, but not one whose calls would move.
write state.h 'struct State {' '#if __cplusplus >= 201703L' 'long generation;' '#endif' 'int count; };'
write start.cpp '#include "library.h"' '#include "state.h"' 'void start(State* state) { state->count = 7; }'
mends cudacc g++ -std=c++14 -c start.cpp
is_untouched cudacc g++ -std=c++14 -DNUMBER=double -c main.cpp
mends cudacc g++ main.o start.o -o app
exits_with 2 ./app
is_untouched cudacc g++ -std=c++14 -DNUMBER=double -include state.h -c main.cpp
refuses cudacc g++ main.o start.o -o app
is_untouched cudacc g++ -std=c++14 -DNUMBER=float -include state.h -c main.cpp
mends cudacc g++ main.o start.o -o app
exits_with 2 ./app

# Device code reaches the library's constexpr functions through an option.
write kernel.cu '#include <algorithm>' '#include "library.h"' 'using namespace std;' \
    '__device__ float clamp(float low, float high, float x) { return x < low ? low : x > high ? high : x; }' \
    '__global__ void set(int* cell) { *cell = clamp(2.0, 9.0, 1.0) == 2 ? 200 : 100; }'
mends cudacc -std=c++14 --expt-relaxed-constexpr -ptx kernel.cu
grep -q ', 200;' kernel.ptx
