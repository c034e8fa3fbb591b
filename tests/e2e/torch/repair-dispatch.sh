#!/usr/bin/env bash
# x.type() in dispatch macros, AT_CHECK and CHECK_EQ are mended in one step, and keep their meaning.
. "$(dirname "$0")/programs.bash"
use_libtorch newest

cat > main.cpp << 'CODE'
#include <ATen/Dispatch.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/zeros.h>
#include <cstdio>

#define NEED_MATRIX(x) AT_CHECK(x.dim() == 2, #x " has ", x.dim(), " dimensions")
#define WIDTH_OF(TYPE) \
    [&] { \
        const auto& the_type = TYPE; \
        return c10::elementSize(::detail::scalar_type(the_type)); \
    }()

template <class Check> void show_error(Check check) {
    try {
        check();
    } catch (const c10::Error& error) {
        std::puts(error.what_without_backtrace());
    }
}

int main() {
    const at::Tensor x = at::zeros({3}, at::kDouble);
    AT_DISPATCH_FLOATING_TYPES(x.type(), "plain", [&] { std::printf("plain %zu\n", sizeof(scalar_t)); });
    std::printf("own macro %zu\n", WIDTH_OF(x.type()));

    const auto& shared = x.type();
    AT_DISPATCH_FLOATING_TYPES(shared, "shared", [&] { std::printf("shared %zu\n", sizeof(scalar_t)); });
    std::printf("%s %d\n", shared.toString().c_str(), x.type().is_cuda());

    const at::Scalar number = 1;
    AT_DISPATCH_ALL_TYPES(number.type(), "scalar", [&] { std::printf("scalar %zu\n", sizeof(scalar_t)); });

    show_error([&] { NEED_MATRIX(x); });
    show_error([&] { CHECK_EQ(x.size(0), 4) << "of x"; });
#if 0
    THCudaTensor* unused;
#endif
}
CODE
# Without CXX, torch would link with plain tools, and nothing would review the other sources.
write old.cpp '#include <c10/util/Exception.h>' 'void need(int n) { AT_CHECK(n > 0, "none"); }'
PYTORCH_NVCC=cudacc CXX=g++ refuses cudacc-c++ "${torch_options[@]}" -c old.cpp
said 'set CXX=cudacc-c++'
PYTORCH_NVCC=cudacc CXX=cudacc-c++ mends cudacc-c++ "${torch_options[@]}" -c old.cpp

CUDACC_LOG=$PWD/steps mends cudacc wrap --patch fix.diff -- g++ "${torch_options[@]}" -DNDEBUG -c main.cpp
said 'main.cpp:6: replaced AT_CHECK' 'PyTorch 1.5 removed AT_CHECK [torch-names]' 'x.scalar_type()' '[torch-type]' '[torch-names]'
prints 2 attempts_at main.cpp

g++ main.o "${torch_libraries[@]}" -o app
./app > log
shows 'plain 8' 'own macro 8' 'shared 8' 'CPUDoubleType 0' 'scalar 8' 'x has 1 dimensions' '(3 vs. 4). of x'

patch -p1 < fix.diff
cp main.cpp log
shows 'TORCH_CHECK(x.dim()' '(x.scalar_type(), "plain"' 'WIDTH_OF(x.scalar_type())' '(shared.scalarType(), ' \
    'shared = x.type();' 'x.type().is_cuda()' '(number.type(), ' 'TORCH_CHECK_EQ(x.size(0), 4) <<'
