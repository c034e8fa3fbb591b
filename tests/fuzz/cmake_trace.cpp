#include "../unit/fake_system.h"
#include "buildfile/old_policies.h"
#include "fuzz.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    FakeSystem system;
    old_policies_in(read_cmake_trace(bytes), CMakeCache(system, "/project/build"), system);
}
