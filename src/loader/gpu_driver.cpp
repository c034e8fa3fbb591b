#include "loader/gpu_driver.h"

#include "settings/installation.h"
#include "toolchain/cuda_version.h"
#include "util/process.h"

namespace cudacc {
namespace {

constexpr int k_error_stub_library = 34;

std::string after_first_word(const std::string& line) {
    return line.substr(line.find(' ') + 1);
}

// wrappers/query_driver.cpp describes the lines.
GpuDriver ask_driver(const EnvironmentChanges& environment) {
    const Strings lines = split(capture({installed_file("query-driver")}, environment).out, "\n");
    if (lines.size() < 2)
        return {};
    GpuDriver driver;
    driver.path = lines[0];
    driver.cuda_version = leading_number(lines[1]);
    driver.start_error = leading_number(after_first_word(lines[1]));
    driver.is_stub = driver.start_error == k_error_stub_library;
    for (size_t i = 2; i < lines.size(); i++)
        driver.gpus.push_back({after_first_word(lines[i]), leading_number(lines[i])});
    return driver;
}

} // namespace

const GpuDriver& GpuDriver::of_this_machine() {
    static const GpuDriver driver = ask_driver({});
    return driver;
}

GpuDriver GpuDriver::with_all_gpus_visible() {
    return ask_driver({{"CUDA_VISIBLE_DEVICES", {}}});
}

std::string GpuDriver::cuda_version_text() const {
    return CudaVersion::from_number(cuda_version).text();
}

} // namespace cudacc
