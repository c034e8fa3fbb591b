#include "toolchain/nvcc_profile.h"
#include "../unit/fake_system.h"
#include "fuzz.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    FakeSystem system;
    system.files["/cuda/bin/nvcc.profile"] = bytes;
    folders_named_by_toolkit("/cuda", system);
}
