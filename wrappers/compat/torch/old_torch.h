// Some of PyTorch's operations have kept their names and changed their results:
//                          until 1.4         today
//     integers / integers  truncated         floats
//     at::full(sizes, 1)   floats            integers
//     at::zeros_like(x)    contiguous        the strides of x
// torch_1_4 gives the old results. any_torch is for code that may have been written for either: it gives the
// result on which all releases agree, and throws where they do not.
//
// `a / torch_1_4() / b` divides a by b. It binds as `a / b` does, and leaves other types than tensors alone.
#ifndef CUDACC_TORCH_OLD_TORCH_H
#define CUDACC_TORCH_OLD_TORCH_H

#include <ATen/TensorOperators.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/full.h>
#include <type_traits>
#include <utility>

namespace old_torch {

inline bool is_integer(const at::Tensor& x) {
    return at::isIntegralType(x.scalar_type(), /*includeBool=*/true);
}

inline bool is_integer(const at::Scalar& x) {
    return x.isIntegral(/*includeBool=*/true);
}

inline bool mixes_types(const at::Tensor& a, const at::Scalar& b) {
    return is_integer(a) && b.isFloatingPoint();
}

// A tensor without dimensions counted as a scalar.
inline bool mixes_types(const at::Tensor& a, const at::Tensor& b) {
    return (is_integer(a) && b.is_floating_point() && a.dim() > 0 && b.dim() == 0) ||
           (is_integer(b) && a.is_floating_point() && b.dim() > 0 && a.dim() == 0);
}

template <class B>
at::Tensor divide_others(const at::Tensor& a, const B& b, std::true_type /*is_1_4*/) {
    TORCH_CHECK(
        !mixes_types(a, b),
        "this extension divides with an integer tensor and a floating scalar, which gave integers until "
        "PyTorch 1.2 and floats since 1.3, and its source does not show which it means. Pass floats, "
        "or write an integer or x.to(at::kFloat) there");
    return a.div(b, {});
}

// The plain operation, for checked_arithmetic.h to see.
template <class B>
at::Tensor divide_others(const at::Tensor& a, const B& b, std::false_type /*is_1_4*/) {
    return a.div(b);
}

template <class Rules, class T>
struct Dividend {
    const T& value;
};

template <class Rules, class T>
struct Divisor {
    const T& value;
};

template <bool is_1_4>
struct Rules {
    template <class B>
    static bool truncates(const at::Tensor& a, const B& b) {
        const bool are_integers = is_integer(a) && is_integer(b);
        TORCH_CHECK(is_1_4 || !are_integers,
                    "this extension divides integer tensors, which gave integers until PyTorch 1.5 and gives "
                    "floats now, and its source does not show which it means. Pass floats, or write "
                    "at::div(a, b, \"trunc\") or at::true_divide(a, b) there");
        return are_integers;
    }

    template <class B>
    static at::Tensor div(const at::Tensor& a, const B& b) {
        if (truncates(a, b))
            return a.div(b, "trunc");
        return divide_others(a, b, std::integral_constant<bool, is_1_4>());
    }

    template <class B>
    static at::Tensor& div_(const at::Tensor& a, const B& b) {
        return truncates(a, b) ? a.div_(b, "trunc") : a.div_(b, {});
    }

    // For `a /= torch_1_4::divisor(b)`.
    template <class B>
    static Divisor<Rules, B> divisor(const B& b) {
        return {b};
    }

    static at::Tensor full(at::IntArrayRef sizes, const at::Scalar& value, at::TensorOptions options = {}) {
        if (is_integer(value) && !options.has_dtype()) {
            TORCH_CHECK(is_1_4,
                        "this extension calls full() with an integer and no type, which gave floats until "
                        "PyTorch 1.5 and gives integers now, and its source does not show which it means. "
                        "Pass at::kFloat or at::kLong there");
            options = options.dtype(at::get_default_dtype());
        }
        at::Tensor result = at::full(sizes, value, options.requires_grad({}));
        if (options.requires_grad())
            result.set_requires_grad(true);
        return result;
    }

    // For the result of clone(), or of zeros_like() and its kin.
    static at::Tensor contiguous(const at::Tensor& copy) {
        if (copy.layout() != at::kStrided)
            return copy;
        TORCH_CHECK(is_1_4 || copy.is_contiguous(),
                    "this extension makes a tensor like one that is not contiguous. The new one was "
                    "contiguous until PyTorch 1.4 and has the other's strides now, and the source does not "
                    "show which its kernel expects. Pass x.contiguous(), or name an at::MemoryFormat there");
        return copy.contiguous();
    }

    // Other classes have a clone() too.
    template <class T, class = std::enable_if_t<!std::is_same<T, at::Tensor>::value>>
    static T contiguous(T copy) {
        return copy;
    }
};

template <class A, bool is_1_4>
C10_HOST_DEVICE constexpr Dividend<Rules<is_1_4>, A> operator/(const A& a, Rules<is_1_4>) {
    return {a};
}

template <class Rules, class A, class B>
C10_HOST_DEVICE constexpr auto operator/(Dividend<Rules, A> a, const B& b) -> decltype(a.value / b) {
    return a.value / b;
}

template <class Rules, class B>
at::Tensor operator/(Dividend<Rules, at::Tensor> a, const B& b) {
    return Rules::div(a.value, b);
}

// A number that is divided by a tensor takes that tensor's type.
template <class Rules, class A>
at::Tensor operator/(Dividend<Rules, A> a, const at::Tensor& b) {
    return Rules::div(at::empty_like(b).fill_(a.value), b);
}

template <class Rules>
at::Tensor operator/(Dividend<Rules, at::Tensor> a, const at::Tensor& b) {
    return Rules::div(a.value, b);
}

template <class A, class Rules, class B>
std::enable_if_t<std::is_same<std::decay_t<A>, at::Tensor>::value, at::Tensor&>
operator/=(A&& a, Divisor<Rules, B> b) {
    return Rules::div_(a, b.value);
}

template <class A, class Rules, class B>
std::enable_if_t<!std::is_same<A, at::Tensor>::value, A&> operator/=(A& a, Divisor<Rules, B> b) {
    return a /= b.value;
}

} // namespace old_torch

using torch_1_4 = old_torch::Rules<true>;
using any_torch = old_torch::Rules<false>;

#endif
