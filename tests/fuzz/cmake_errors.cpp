#include "../unit/fake_system.h"
#include "fuzz.h"
#include "wrap/cmake/errors.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    FakeSystem system;
    explain_cmake_errors(std::string(bytes), CMakeCache(system, "/project/build"), {});
}
