#!/usr/bin/env bash
# x.type() does not show a source's age. It gets what is right at any age, and throws where releases disagree.
. "$(dirname "$0")/programs.bash"
use_libtorch newest

cat > main.cpp << 'CODE'
#include <ATen/Dispatch.h>
#include <ATen/TensorOperators.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/zeros_like.h>
#include <algorithm>
#include <cstdio>

at::Tensor early_copy(const at::Tensor& x) {
    const at::Tensor input = x.contiguous();
    at::Tensor out = at::zeros_like(x);
    AT_DISPATCH_FLOATING_TYPES(x.type(), "copy", [&] {
        std::copy_n(input.data_ptr<scalar_t>(), x.numel(), out.data_ptr<scalar_t>());
    });
    return out;
}

at::Tensor later_copy(const at::Tensor& x) {
    at::Tensor out = at::zeros_like(x);
    std::copy_n(x.data_ptr<float>(), x.numel(), out.data_ptr<float>());
    return out;
}

void launch(const at::Tensor& x, const at::Tensor& out) {
    std::copy_n(x.contiguous().data_ptr<float>(), x.numel(), out.data_ptr<float>());
}

at::Tensor hidden_copy(const at::Tensor& x) {
    at::Tensor out = at::zeros_like(x);
    launch(x, out);
    return out;
}

at::Tensor halved(const at::Tensor& x) { return x / 2; }
// data_ptr<float>() shows a release in which this gave floats.
at::Tensor promoted(const at::Tensor& x) { return x / 2.0 * 3; }
at::Tensor doubled(const at::Tensor& x) { return x + x; }

void show(const char* name, at::Tensor (*function)(const at::Tensor&), const at::Tensor& x) try {
    std::printf("%s %g\n", name, function(x)[0][1].item<float>());
} catch (const c10::Error& error) {
    std::printf("%s: %s\n", name, error.what_without_backtrace());
}

int main() {
    const at::Tensor x = at::arange(4, at::kFloat).view({2, 2});
    show("early", early_copy, x.t());
    show("later", later_copy, x.t());
    show("hidden", hidden_copy, x);
    show("transposed", hidden_copy, x.t());
    show("floats", halved, x);
    show("integers", halved, x.to(at::kLong));
    show("promoted", promoted, x.to(at::kLong));
    show("sum", doubled, x);
    show("masks", doubled, x > 0);
}
CODE
mends cudacc-c++ "${torch_options[@]}" -DAT_PER_OPERATOR_HEADERS -c main.cpp
mends cudacc-c++ main.o "${torch_libraries[@]}" -o app
said 'made tensor arithmetic throw'
./app > log
shows 'early 2' 'later 2' 'hidden 1' 'transposed: this extension makes a tensor like one that is not contiguous' \
    'floats 0.5' 'integers: this extension divides integer tensors' 'promoted 1.5' 'sum 2' \
    'masks: this extension counts in a tensor of bool'

# Another source shows that the extension was written for today's results.
write dated.cpp 'namespace c10 { class SymInt; }'
cudacc-c++ -c dated.cpp
is_untouched cudacc-c++ main.o dated.o "${torch_libraries[@]}" -o app
./app > log
shows 'masks 1'
