#!/usr/bin/env bash
# One source shows that the extension is older than PyTorch 1.5, and its sibling, which compiles, gets the old results.
. "$(dirname "$0")/programs.bash"
use_libtorch newest

write main.cpp '#include <c10/util/Exception.h>' 'void run();' 'int main(int count, char**) { AT_CHECK(count); run(); }'
cat > sibling.cpp << 'CODE'
#include <ATen/core/Tensor.h>
#include <ATen/TensorOperators.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/full.h>
#include <ATen/ops/zeros_like.h>
#include <cstdio>

void show(const char* name, const at::Tensor& tensor) {
    const at::Tensor values = tensor.to(at::kFloat).flatten();
    std::printf("%s %s", name, c10::toString(tensor.scalar_type()));
    for (int i = 0; i < values.numel(); i++)
        std::printf(" %g", values.data_ptr<float>()[i]);
    std::puts(";");
}

// No token shows that this divides tensors.
template <class T> T half_of(T value) { return value / 2; }

void run() {
    const at::Tensor index = at::arange(-1, 3);
    show("rows", index * 3 / 2);
    show("floats", index.to(at::kFloat).div(2));
    show("half", half_of(index));
    std::printf("number %g\n", half_of(1.0));
    show("inverse", 7 / (index + 2));
    at::Tensor scaled = index * 5;
    scaled /= 1 + 2;
    show("scaled", scaled);
    show("full", at::full({1}, 3));
    show("masked", index.masked_fill(index.gt(0).to(at::kByte), 9));
    const at::Tensor filled = at::zeros_like(index.view({2, 2}).t());
    filled.data_ptr<int64_t>()[1] = 1;
    show("filled", filled);
}
CODE
write Makefile "CXXFLAGS = ${torch_options[*]} -DAT_PER_OPERATOR_HEADERS" \
    "app: main.o sibling.o ; g++ \$^ ${torch_libraries[*]} -o app"

mends cudacc wrap --patch fix.diff -- make -s
not said partial
./app > log
shows 'rows Long -1 0 1 3;' 'floats Float -0.5 0 0.5 1;' 'half Long 0 0 0 1;' 'number 0.5' 'inverse Long 7 3 2 1;' \
    'scaled Long -1 0 1 3;' 'full Float 3;' 'masked Long -1 0 9 9;' 'filled Long 0 1 0 0;'

# The sibling's object is not the one that was linked, and without the journal it cannot be compiled again.
cp log expected
mv app repaired
XDG_CACHE_HOME=$PWD/other-cache refuses cudacc wrap -- make -s -W main.cpp
said 'sibling.o uses operations whose results PyTorch has changed'
test ! -e app

patch -p1 < fix.diff
make -s
./app | diff expected -
