#!/usr/bin/env bash
# A call of the project's clamp stays one, although std::clamp now fits better.
. "$(dirname "$0")/../common.bash"

need_default_cxx17
write main.cpp '#include <algorithm>' 'using namespace std;' \
    'float clamp(float low, float high, float x) { return x < low ? low : x > high ? high : x; }' \
    'int main(int argc, char**) { return clamp(NUMBER(2), NUMBER(9), NUMBER(argc + 2)) * 2 + clamp(NUMBER(2), NUMBER(9), NUMBER(argc)); }'
mends cudacc-c++ -DNUMBER=double main.cpp -lcutil -o app
said 'prefers the std::clamp of C++17'
exits_with 8 ./app

mends cudacc-c++ -DNUMBER=float main.cpp -lcutil -o app
not said clamp
mends cudacc-c++ -DNUMBER=double -std=c++17 main.cpp -lcutil -o app
not said clamp

# With a method of that name, :: does not compile, which says nothing of the other calls.
echo 'struct Box { void clamp(); void fit() { clamp(); } };' >> main.cpp
refuses cudacc-c++ -DNUMBER=double main.cpp -lcutil -o app
said 'prefers the std::clamp of C++17'
mends cudacc-c++ -DNUMBER=float main.cpp -lcutil -o app
