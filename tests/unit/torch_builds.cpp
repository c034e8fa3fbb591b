#include "catch.h"
#include "util/text.h"
#include "wrap/failures/torch_failures.h"
#include "wrap/failures/torch_gpus.h"

using namespace cudacc;

TEST_CASE("the setting gpus becomes torch's list, with PTX for the newest") {
    CHECK(torch_list_for({86}) == "8.6+PTX");
    CHECK(torch_list_for({120, 75, 100}) == "7.5;10.0;12.0+PTX");
}

TEST_CASE("only a command that does nothing but build is run twice") {
    for (const char* command : {"pip install .", "/env/bin/pip3.11 wheel .", "python3 -m pip install .",
                                "uv sync", "uv pip install -e .", "python -u ops/setup.py build_ext"})
        CHECK(only_builds_package(split_on_space(command)));
    for (const char* command : {"python train.py", "python train.py setup.py", "uv run train.py",
                                "sh make.sh", "python -m pipeline", "pipx run train"})
        CHECK_FALSE(only_builds_package(split_on_space(command)));
}

TEST_CASE("an IndexError means a lack of GPUs only where torch looks for them") {
    const std::string frame =
        "\n  File \"cpp_extension.py\", line 9, in _get_cuda_arch_flags\n    list[-1]\n";
    const std::string other_frame = "  File \"setup.py\", line 3, in main\n    sys.argv[4]\n";
    const std::string error = "IndexError: list index out of range\n";
    CHECK(PythonFailure{".", "", frame + error}.lacks_gpu());
    CHECK_FALSE(PythonFailure{".", "", other_frame + error}.lacks_gpu());
    CHECK_FALSE(PythonFailure{".", "", frame + other_frame + error}.lacks_gpu());
}
