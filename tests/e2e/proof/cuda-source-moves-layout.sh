#!/usr/bin/env bash
# A .cpp file becomes CUDA only if the structs of its headers stay as the other .cpp files see them.
. "$(dirname "$0")/../common.bash"

write move.cpp '#include "shared.h"' '__global__ void move(Particle* p) { p->x = twice(p->get()); }'
marks=('#ifdef __CUDACC__' '#define BOTH __host__ __device__' '__device__ inline float twice(float x) { return 2 * x; }' '#else' '#define BOTH' '#endif')

write shared.h "${marks[@]}" 'struct Particle { float x;' 'BOTH float get() { return x; } };'
mends cudacc -c move.cpp
said '-x cu'

write move.cpp '#include "shared.h"' '__global__ void move(Particle* p) { p->x = 1; }'
write shared.h '#ifdef __CUDACC__' '#define ALIGNED __align__(16)' '#else' '#define ALIGNED' '#endif' 'struct ALIGNED Particle { float x; };'
refuses cudacc -c move.cpp
said 'shared.h:6, and with it Particle'

write shared.h '#ifdef __CUDACC__' '#define REAL float' '#else' '#define REAL double' '#endif'
write scale.cpp '#include "shared.h"' 'REAL scale = 2;' '__global__ void nothing() {}'
refuses cudacc -c scale.cpp
# clang has ./ before the name.
said 'the macro REAL of shared.h' || said 'the macro REAL of ./shared.h'

write shared.h 'struct Particle { float x;' '#ifdef __CUDACC__' '__device__ float get() { return x; }' '#endif' '};'
mends cudacc -c move.cpp
