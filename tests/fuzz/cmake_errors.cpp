#include "../unit/fake_system.h"
#include "fuzz.h"
#include "wrap/cmake/errors.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    FakeSystem system;
    system.files["/project/build/CMakeCache.txt"] = "\nCMAKE_HOME_DIRECTORY:INTERNAL=/project\n";
    explain_cmake_errors(std::string(bytes), CMakeCache(system, "/project/build"), {});
}
