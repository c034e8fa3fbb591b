// For a trial compile, in which each `a / b` of a source has become `a / cudacc::Probe<N>() / b`. Where that
// divides tensors, the compiler reports that TensorDivision<N> is incomplete. The expression keeps its type,
// so one such error hides no other.
#ifndef CUDACC_TORCH_DIVISION_PROBE_H
#define CUDACC_TORCH_DIVISION_PROBE_H

#ifdef __CUDACC__
#define CUDACC_PROBE_FUNCTION __host__ __device__ constexpr
#else
#define CUDACC_PROBE_FUNCTION constexpr
#endif

namespace at {
class Tensor;
}

namespace cudacc {

template <int number>
struct Probe {};

template <int number, class Later>
struct TensorDivision;

template <int number, class Quotient, class Later = void>
struct ProbeReport {};

// Once for each number, on a line of its own: nvcc reports only one error for each place in a template.
#define CUDACC_PROBE_REPORT(number)                                                                          \
    template <class Later>                                                                                   \
    struct cudacc::ProbeReport<number, at::Tensor, Later> {                                                  \
        char error[sizeof(TensorDivision<number, Later>)];                                                   \
    };

template <int number, class A>
struct ProbedDividend {
    const A& value;
};

template <class A, int number>
CUDACC_PROBE_FUNCTION ProbedDividend<number, A> operator/(const A& a, Probe<number>) {
    return {a};
}

template <int number, class A, class B>
CUDACC_PROBE_FUNCTION auto operator/(ProbedDividend<number, A> a, const B& b) -> decltype(a.value / b) {
    static_cast<void>(sizeof(ProbeReport<number, decltype(a.value / b)>));
    return a.value / b;
}

} // namespace cudacc

#endif
