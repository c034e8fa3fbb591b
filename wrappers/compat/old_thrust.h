/* The base classes for functors, and identity, which left with Thrust 3. Use it as -include old_thrust.h. */
#pragma once

#include <thrust/version.h>

#if THRUST_VERSION >= 300000

#include <cuda/std/functional>
#include <thrust/detail/config.h>
#include <thrust/iterator/transform_iterator.h>

THRUST_NAMESPACE_BEGIN

template <class Argument, class Result>
struct unary_function {
    using argument_type = Argument;
    using result_type = Result;
};

template <class First, class Second, class Result>
struct binary_function {
    using first_argument_type = First;
    using second_argument_type = Second;
    using result_type = Result;
};

/* Unlike cuda::std::identity, it converts its argument: identity<int> drops a float's fraction. A
 * converted value is a temporary, so it is returned by value. */
template <class Value = void>
struct identity : unary_function<Value, Value> {
    __host__ __device__ constexpr const Value& operator()(const Value& value) const { return value; }
    __host__ __device__ constexpr Value& operator()(Value& value) const { return value; }
    __host__ __device__ constexpr Value operator()(Value&& value) const {
        return static_cast<Value&&>(value);
    }
};

template <>
struct identity<void> : ::cuda::std::identity {};

/* A transform_iterator had its functor's result_type, and now has whatever operator() returns. With an int
 * for the first and a bool for the second, a sum over it would stop at 1. */
namespace detail {

template <class Argument, class Result>
Result cudacc_declared_result(const unary_function<Argument, Result>*);

template <class Functor, class Iterator,
          class Declared = decltype(detail::cudacc_declared_result(::cuda::std::declval<Functor*>())),
          class Returned = ::cuda::std::invoke_result_t<Functor&, it_value_t<Iterator>>>
using cudacc_other_result =
    ::cuda::std::enable_if_t<::cuda::std::is_convertible_v<Returned, Declared> &&
                                 !::cuda::std::is_reference_v<Declared> &&
                                 !::cuda::std::is_same_v<::cuda::std::decay_t<Returned>, Declared>,
                             use_default>;

template <class Iterator, class Adaptor>
struct cudacc_adaptor_for;

template <class Iterator, class Other, class... Rest>
struct cudacc_adaptor_for<Iterator, iterator_adaptor<Other, Rest...>> {
    using type = iterator_adaptor<Iterator, Rest...>;
};

template <class Functor, class Iterator, class Value>
struct make_transform_iterator_base<Functor, Iterator, cudacc_other_result<Functor, Iterator>, Value>
    : cudacc_adaptor_for<transform_iterator<Functor, Iterator, use_default, Value>,
                         typename make_transform_iterator_base<Functor, Iterator,
                                                               typename Functor::result_type, Value>::type> {
};

} // namespace detail

THRUST_NAMESPACE_END

#endif
