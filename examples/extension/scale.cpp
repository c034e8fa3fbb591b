// The operator torch.ops.example.scale, which multiplies a tensor in place, as it might have been written for
// PyTorch 1.4. PyTorch has since removed AT_CHECK, and its dispatch macros no longer take x.type().
#include <ATen/Dispatch.h>
#include <ATen/core/Tensor.h>
#include <ATen/core/op_registration/op_registration.h>

template <class T>
void scale_values(T* values, long count, double factor, bool is_on_gpu);

void scale(const at::Tensor& x, double factor) {
    AT_CHECK(x.is_contiguous(), "x must be contiguous");
    AT_DISPATCH_FLOATING_TYPES(x.type(), "scale",
                               [&] { scale_values(x.data_ptr<scalar_t>(), x.numel(), factor, x.is_cuda()); });
}

static const auto registry = c10::RegisterOperators("example::scale", &scale);
