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
#include <functional>

void show(const char* name, const at::Tensor& tensor) {
    const at::Tensor values = tensor.to(at::kFloat).flatten();
    std::printf("%s %s", name, c10::toString(tensor.scalar_type()));
    for (int i = 0; i < values.numel(); i++)
        std::printf(" %g", values.data_ptr<float>()[i]);
    std::puts(";");
}

// No token shows that this divides tensors.
template <class T> T half_of(T value) { return value / 2; }

// What cudacc cannot edit, or cannot date, throws.
at::Tensor above(const at::Tensor& x, int limit) { return x > limit; }

void attempt(const char* name, const std::function<at::Tensor()>& function) try {
    show(name, function());
} catch (const c10::Error& error) {
    std::printf("%s: %s\n", name, error.what_without_backtrace());
}
#define ATTEMPT(expression) attempt(#expression, [&] { return expression; })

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

    const at::Tensor real = index.to(at::kFloat);
    ATTEMPT(std::divides<>()(index, 3));
    ATTEMPT(std::divides<>()(real * 1.5, 3));
    attempt("halves", [&] { return index / 2.0; });
    attempt("shares", [&] { return real[3] / index; });
    ATTEMPT(1.5 * index);
    ATTEMPT(index - real[0]);
    ATTEMPT(index.clamp(0, 1.0));
    ATTEMPT(index >= 0.5);
    ATTEMPT(index > 0.5);
    ATTEMPT(above(index, 0) + above(index, 1));
    ATTEMPT(above(index, 0) += above(index, 1));
    ATTEMPT(above(index, 0).fill_(2));
    ATTEMPT(above(index, 0).scatter_add_(0, index + 1, above(index, 0)));
    ATTEMPT(index.type_as(above(index, 0)));
    ATTEMPT(index.to(above(index, 0).options()));
    ATTEMPT(index.to(above(index, 0).dtype()));
    ATTEMPT(index.to(above(index, 0)));
    ATTEMPT(index.clamp(0, 1).type_as(above(index, 0)));
    ATTEMPT(above(index, 0).to(at::kByte) + above(index, 1));
}
CODE
write Makefile "CXXFLAGS = ${torch_options[*]} -DAT_PER_OPERATOR_HEADERS" \
    "app: main.o sibling.o ; g++ \$^ ${torch_libraries[*]} -o app"

mends cudacc wrap --patch fix.diff -- make -s
not said partial
./app > log
shows 'rows Long -1 0 1 3;' 'floats Float -0.5 0 0.5 1;' 'half Long 0 0 0 1;' 'number 0.5' 'inverse Long 7 3 2 1;' \
    'scaled Long -1 0 1 3;' 'full Float 3;' 'masked Long -1 0 9 9;' 'filled Long 0 1 0 0;'
mixes='this extension combines an integer tensor with a floating scalar'
counts='this extension counts in a tensor of bool'
shows '(index, 3): this extension divides integer tensors' '(real * 1.5, 3) Float -0.5 0 0.5 1;' \
    'halves: this extension divides with an integer' 'shares: this extension divides with an integer' \
    "1.5 * index: $mixes" \
    "index - real[0]: $mixes" "index.clamp(0, 1.0): $mixes" "index >= 0.5: $mixes" 'index > 0.5 Bool 0 0 1 1;' \
    "0) + above(index, 1): $counts" "+= above(index, 1): $counts" "fill_(2): $counts" \
    "+ 1, above(index, 0)): $counts" "index.type_as(above(index, 0)): $counts" \
    "options()): $counts" "dtype()): $counts" "index.to(above(index, 0)): $counts" \
    '1).type_as(above(index, 0)) Bool 0 0 1 1;' 'above(index, 1) Byte 0 0 1 2;'

# Each check stands for a function that PyTorch has. The inline functions on the way there are local.
nm --defined-only app | grep -o '_ZN2at4_ops.*4callE[^.]*$' | sort > checked
nm -D --defined-only "$torch_folder/lib/libtorch_cpu.so" | grep -owFf checked | sort | diff checked -
test -s checked
nm -C app | grep -v string_view > symbols
not grep -E ' W at::(Tensor::)?(operator(\+=|[-+*/>])|add_?|sub|mul|div|gt|clamp|fill_|type_as|to)\(' symbols

# The sibling's object is not the one that was linked, and without the journal it cannot be compiled again.
cp log expected
mv app repaired
XDG_CACHE_HOME=$PWD/other-cache refuses cudacc wrap -- make -s -W main.cpp
said 'sibling.o uses operations whose results PyTorch has changed'
test ! -e app

patch -p1 < fix.diff
make -s
./app | diff expected -
