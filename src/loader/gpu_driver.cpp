#include "loader/gpu_driver.h"

#include "util/text.h"

#include <array>
#include <dlfcn.h>
#include <link.h>

namespace cudacc {
namespace {

// From cuda.h, which we do not need in order to build.
constexpr int k_error_stub_library = 34;
constexpr int k_error_not_found = 500;
constexpr int k_major_attribute = 75;
constexpr int k_minor_attribute = 76;

template <class... Arguments>
int call(void* library, const char* name, Arguments... arguments) {
    const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name));
    return function ? function(arguments...) : k_error_not_found;
}

GpuDriver ask_driver() {
    GpuDriver driver;
    void* library = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_LOCAL);
    const link_map* loaded = nullptr;
    if (!library || dlinfo(library, RTLD_DI_LINKMAP, &loaded) != 0)
        return driver;
    driver.path = loaded->l_name;
    call(library, "cuDriverGetVersion", &driver.cuda_version);
    driver.start_error = call(library, "cuInit", 0U);
    driver.is_stub = driver.start_error == k_error_stub_library;
    int count = 0;
    call(library, "cuDeviceGetCount", &count);
    for (int device = 0; device < count; device++) {
        std::array<char, 256> name{};
        int major = 0;
        int minor = 0;
        call(library, "cuDeviceGetName", name.data(), static_cast<int>(name.size() - 1), device);
        call(library, "cuDeviceGetAttribute", &major, k_major_attribute, device);
        call(library, "cuDeviceGetAttribute", &minor, k_minor_attribute, device);
        driver.gpus.push_back({name.data(), major * 10 + minor});
    }
    return driver;
}

} // namespace

const GpuDriver& GpuDriver::of_this_machine() {
    static const GpuDriver driver = ask_driver();
    return driver;
}

std::string GpuDriver::cuda_version_text() const {
    return cat(cuda_version / 1000, ".", cuda_version % 1000 / 10);
}

} // namespace cudacc
