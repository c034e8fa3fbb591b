// Makes tensor arithmetic throw where its result depends on the release of PyTorch:
//                                      at first         today
//     quotients         index / 2      truncated        floats
//     floating_scalars  index * 2.5    integers         floats, since 1.3
//     counting_masks    (a>0) + (b>0)  bytes up to 2    bool, since 1.2
//     mask_conversions  x.to(mask)     bytes            bool, since 1.2
// One source of an extension includes this, and selects the checks for all of them:
//     const int torch_checks::selected = torch_checks::quotients | torch_checks::floating_scalars;
// Remove both lines once the code is known to mean today's results. No check changes a result.
//
// However an operation is written, PyTorch's inline functions end in one call, such as
// at::_ops::add_Tensor::call. A definition of that symbol here takes the calls of the whole extension. It is
// hidden, so PyTorch itself and other extensions never reach it.
#ifndef CUDACC_TORCH_CHECKED_ARITHMETIC_H
#define CUDACC_TORCH_CHECKED_ARITHMETIC_H

#include <ATen/core/Tensor.h>
#include <ATen/ops/full_like_ops.h>
#include <cmath>
#include <dlfcn.h>
#include <torch/csrc/api/include/torch/version.h>
#include <type_traits>

#define CUDACC_TORCH_LOCAL __attribute__((weak, visibility("hidden")))

namespace torch_checks {

enum { quotients = 1, floating_scalars = 2, counting_masks = 4, mask_conversions = 8 };

extern const int selected CUDACC_TORCH_LOCAL;

#ifndef __CUDA_ARCH__

using TensorArg = const at::Tensor&;
using ScalarArg = const at::Scalar&;

static bool is_integer(TensorArg x) {
    return at::isIntegralType(x.scalar_type(), /*includeBool=*/true);
}

static bool is_integer(ScalarArg x) {
    return x.isIntegral(/*includeBool=*/true);
}

static void check_types(bool mixes_types) {
    TORCH_CHECK(!mixes_types || !(selected & floating_scalars),
                "this extension combines an integer tensor with a floating scalar, which became an integer "
                "until PyTorch 1.2 and makes the tensor a float now, and its source does not show which it "
                "means. Pass floats, or write an integer or x.to(at::kFloat) there");
}

static void check_operands(TensorArg a, ScalarArg b) {
    check_types(is_integer(a) && b.isFloatingPoint());
}

// A tensor without dimensions counted as a scalar.
static void check_operands(TensorArg a, TensorArg b) {
    check_types(is_integer(a) && b.is_floating_point() && a.dim() > 0 && b.dim() == 0);
    check_types(is_integer(b) && a.is_floating_point() && b.dim() > 0 && a.dim() == 0);
}

template <class B>
static void check_quotient(TensorArg a, const B& b) {
    TORCH_CHECK(!is_integer(a) || !is_integer(b) || !(selected & quotients),
                "this extension divides integer tensors, which gave integers until PyTorch 1.5 and gives "
                "floats now. Pass floats, or write at::div(a, b, \"trunc\") or at::true_divide(a, b) there");
    check_operands(a, b);
}

// The scalar lost its fraction. That changed x >= 0.5 and x > -0.5, but not x > 0.5.
enum Fraction { positive = 1, negative = 2 };

static void check_comparison(TensorArg a, ScalarArg b, int fractions_that_matter) {
    if (!is_integer(a) || !b.isFloatingPoint())
        return;
    const double fraction = b.toDouble() - std::trunc(b.toDouble());
    check_types((fraction > 0 && (fractions_that_matter & positive)) ||
                (fraction < 0 && (fractions_that_matter & negative)));
}

static void check_count(bool may_pass_one) {
    TORCH_CHECK(!may_pass_one || !(selected & counting_masks),
                "this extension counts in a tensor of bool. A comparison gave bytes until PyTorch 1.1 and "
                "gives bool now, which stops at 1, and the source does not show which it means. Write "
                "mask.to(at::kByte) there, or a | b for a logical or");
}

static void check_sum(TensorArg a, TensorArg b) {
    check_count(a.scalar_type() == at::kBool && b.scalar_type() == at::kBool);
    check_operands(a, b);
}

static void check_fill(TensorArg a, ScalarArg value) {
    check_count(a.scalar_type() == at::kBool && !value.isBoolean() && !value.equal(0) && !value.equal(1));
}

static void check_conversion(TensorArg from, bool gives_bool, int check = mask_conversions) {
    if (gives_bool && from.scalar_type() != at::kBool && (selected & check))
        check_count(from.ne(from.ne(0)).any().item<bool>());
}

static void check_copy(TensorArg to, TensorArg from) {
    check_conversion(from, to.scalar_type() == at::kBool, counting_masks);
}

static void* function_of_torch(const char* symbol) {
    void* function = dlsym(RTLD_DEFAULT, symbol);
    TORCH_CHECK(function, "PyTorch does not export ", symbol);
    return function;
}

// Or the linker could drop the library in which those are looked up.
__attribute__((used)) static const auto keeps_library = &at::_ops::add_Tensor::redispatch;

// Defines at::_ops::operation::call. A mangled name has the length of each part before it, and then the types
// of the parameters.
#define CUDACC_TORCH_CHECKED(length, operation, types, Result, parameters, check, arguments)                 \
    CUDACC_TORCH_LOCAL Result operation parameters asm("_ZN2at4_ops" #length #operation "4callE" types);     \
    static_assert(std::is_same<decltype(operation), at::_ops::operation::schema>::value,                     \
                  "PyTorch has changed the parameters of " #operation);                                      \
    Result operation parameters {                                                                            \
        static const auto unchecked = reinterpret_cast<decltype(&operation)>(                                \
            function_of_torch("_ZN2at4_ops" #length #operation "4callE" types));                             \
        check;                                                                                               \
        return unchecked arguments;                                                                          \
    }

#define CUDACC_TORCH_OF_TENSORS(length, operation, check)                                                    \
    CUDACC_TORCH_CHECKED(length, operation, "RKNS_6TensorES4_", at::Tensor, (TensorArg a, TensorArg b),      \
                         check, (a, b))
#define CUDACC_TORCH_OF_SCALAR(length, operation, check)                                                     \
    CUDACC_TORCH_CHECKED(length, operation, "RKNS_6TensorERKN3c106ScalarE", at::Tensor,                      \
                         (TensorArg a, ScalarArg b), check, (a, b))
#define CUDACC_TORCH_OF_TENSORS_AND_SCALAR(length, operation, check)                                         \
    CUDACC_TORCH_CHECKED(length, operation, "RKNS_6TensorES4_RKN3c106ScalarE", at::Tensor,                   \
                         (TensorArg a, TensorArg b, ScalarArg c), check, (a, b, c))
#define CUDACC_TORCH_OF_SCALARS(length, operation, check)                                                    \
    CUDACC_TORCH_CHECKED(length, operation, "RKNS_6TensorERKN3c106ScalarES8_", at::Tensor,                   \
                         (TensorArg a, ScalarArg b, ScalarArg c), check, (a, b, c))
#define CUDACC_TORCH_IN_PLACE(length, operation, check)                                                      \
    CUDACC_TORCH_CHECKED(length, operation, "RNS_6TensorERKS2_RKN3c106ScalarE", at::Tensor&,                 \
                         (at::Tensor & a, TensorArg b, ScalarArg c), check, (a, b, c))
#define CUDACC_TORCH_AT_INDEX(length, operation)                                                             \
    CUDACC_TORCH_CHECKED(length, operation, "RKNS_6TensorElS4_RKN3c106ScalarE", at::Tensor,                  \
                         (TensorArg a, int64_t dim, TensorArg index, ScalarArg b), check_fill(a, b),         \
                         (a, dim, index, b))
#define CUDACC_TORCH_AT_INDEX_IN_PLACE(length, operation)                                                    \
    CUDACC_TORCH_CHECKED(length, operation, "RNS_6TensorElRKS2_RKN3c106ScalarE", at::Tensor&,                \
                         (at::Tensor & a, int64_t dim, TensorArg index, ScalarArg b), check_fill(a, b),      \
                         (a, dim, index, b))

// The forms that are left out, such as index *= 2.5, throw by themselves.
CUDACC_TORCH_OF_TENSORS(10, div_Tensor, check_quotient(a, b))
CUDACC_TORCH_OF_SCALAR(10, div_Scalar, check_quotient(a, b))

CUDACC_TORCH_OF_TENSORS(10, mul_Tensor, check_operands(a, b))
CUDACC_TORCH_OF_SCALAR(10, mul_Scalar, check_operands(a, b))
CUDACC_TORCH_OF_SCALARS(10, add_Scalar, check_operands(a, b))
CUDACC_TORCH_OF_TENSORS_AND_SCALAR(10, sub_Tensor, check_operands(a, b))
CUDACC_TORCH_OF_SCALARS(10, sub_Scalar, check_operands(a, b))
CUDACC_TORCH_OF_SCALAR(17, pow_Tensor_Scalar, check_operands(a, b))
CUDACC_TORCH_OF_SCALAR(16, remainder_Scalar, check_operands(a, b))
CUDACC_TORCH_OF_SCALAR(11, fmod_Scalar, check_operands(a, b))
CUDACC_TORCH_OF_SCALAR(9, clamp_min, check_operands(a, b))
CUDACC_TORCH_OF_SCALAR(9, clamp_max, check_operands(a, b))

CUDACC_TORCH_OF_SCALAR(9, lt_Scalar, check_comparison(a, b, positive))
CUDACC_TORCH_OF_SCALAR(9, ge_Scalar, check_comparison(a, b, positive))
CUDACC_TORCH_OF_SCALAR(9, gt_Scalar, check_comparison(a, b, negative))
CUDACC_TORCH_OF_SCALAR(9, le_Scalar, check_comparison(a, b, negative))
CUDACC_TORCH_OF_SCALAR(9, eq_Scalar, check_comparison(a, b, positive | negative))
CUDACC_TORCH_OF_SCALAR(9, ne_Scalar, check_comparison(a, b, positive | negative))

CUDACC_TORCH_OF_TENSORS_AND_SCALAR(10, add_Tensor, check_sum(a, b))
CUDACC_TORCH_IN_PLACE(11, add__Tensor, check_sum(a, b))
CUDACC_TORCH_CHECKED(7, add_out, "RKNS_6TensorES4_RKN3c106ScalarERS2_", at::Tensor&,
                     (TensorArg a, TensorArg b, ScalarArg c, at::Tensor& out), check_sum(a, b),
                     (a, b, c, out))
CUDACC_TORCH_OF_TENSORS_AND_SCALAR(18, masked_fill_Scalar, check_fill(a, c))
CUDACC_TORCH_IN_PLACE(19, masked_fill__Scalar, check_fill(a, c))
CUDACC_TORCH_CHECKED(12, fill__Scalar, "RNS_6TensorERKN3c106ScalarE", at::Tensor&,
                     (at::Tensor & a, ScalarArg b), check_fill(a, b), (a, b))
CUDACC_TORCH_AT_INDEX(21, index_fill_int_Scalar)
CUDACC_TORCH_AT_INDEX(13, scatter_value)
CUDACC_TORCH_AT_INDEX_IN_PLACE(22, index_fill__int_Scalar)
CUDACC_TORCH_AT_INDEX_IN_PLACE(14, scatter__value)
CUDACC_TORCH_CHECKED(9, index_add, "RKNS_6TensorElS4_S4_RKN3c106ScalarE", at::Tensor,
                     (TensorArg a, int64_t dim, TensorArg index, TensorArg b, ScalarArg c), check_sum(a, b),
                     (a, dim, index, b, c))
CUDACC_TORCH_CHECKED(10, index_add_, "RNS_6TensorElRKS2_S5_RKN3c106ScalarE", at::Tensor&,
                     (at::Tensor & a, int64_t dim, TensorArg index, TensorArg b, ScalarArg c),
                     check_sum(a, b), (a, dim, index, b, c))
CUDACC_TORCH_CHECKED(11, scatter_add, "RKNS_6TensorElS4_S4_", at::Tensor,
                     (TensorArg a, int64_t dim, TensorArg index, TensorArg b), check_sum(a, b),
                     (a, dim, index, b))
CUDACC_TORCH_CHECKED(12, scatter_add_, "RNS_6TensorElRKS2_S5_", at::Tensor&,
                     (at::Tensor & a, int64_t dim, TensorArg index, TensorArg b), check_sum(a, b),
                     (a, dim, index, b))
CUDACC_TORCH_CHECKED(5, copy_, "RNS_6TensorERKS2_b", at::Tensor&,
                     (at::Tensor & a, TensorArg b, bool non_blocking), check_copy(a, b), (a, b, non_blocking))
CUDACC_TORCH_OF_TENSORS(7, type_as, check_copy(b, a))

// Earlier releases had an optional of their own.
#if TORCH_VERSION_MAJOR * 100 + TORCH_VERSION_MINOR >= 203
CUDACC_TORCH_CHECKED(5, clamp, "RKNS_6TensorERKSt8optionalIN3c106ScalarEESA_", at::Tensor,
                     (TensorArg a, const std::optional<at::Scalar>& b, const std::optional<at::Scalar>& c),
                     (check_operands(a, b.value_or(0)), check_operands(a, c.value_or(0))), (a, b, c))
CUDACC_TORCH_CHECKED(
    9, full_like,
    "RKNS_6TensorERKN3c106ScalarESt8optionalINS5_10ScalarTypeEES9_INS5_6LayoutEES9_INS5_6DeviceEES9_IbE"
    "S9_INS5_12MemoryFormatEE",
    at::Tensor,
    (TensorArg a, ScalarArg b, std::optional<at::ScalarType> type, std::optional<at::Layout> layout,
     std::optional<at::Device> device, std::optional<bool> pins, std::optional<at::MemoryFormat> format),
    check_fill(a, type ? at::Scalar(0) : b), (a, b, type, layout, device, pins, format))

using FormatArg = std::optional<at::MemoryFormat>;
CUDACC_TORCH_CHECKED(8, to_other, "RKNS_6TensorES4_bbSt8optionalIN3c1012MemoryFormatEE", at::Tensor,
                     (TensorArg a, TensorArg b, bool non_blocking, bool copies, FormatArg format),
                     check_conversion(a, b.scalar_type() == at::kBool), (a, b, non_blocking, copies, format))
// Bytes are left out, since that is how a mask of bytes is handed to masked_fill.
CUDACC_TORCH_CHECKED(8, to_dtype, "RKNS_6TensorEN3c1010ScalarTypeEbbSt8optionalINS5_12MemoryFormatEE",
                     at::Tensor,
                     (TensorArg a, at::ScalarType type, bool non_blocking, bool copies, FormatArg format),
                     check_conversion(a, type == at::kBool && a.scalar_type() != at::kByte),
                     (a, type, non_blocking, copies, format))
CUDACC_TORCH_CHECKED(15, to_dtype_layout,
                     "RKNS_6TensorESt8optionalIN3c1010ScalarTypeEES5_INS6_6LayoutEES5_INS6_6DeviceEES5_IbEbb"
                     "S5_INS6_12MemoryFormatEE",
                     at::Tensor,
                     (TensorArg a, std::optional<at::ScalarType> type, std::optional<at::Layout> layout,
                      std::optional<at::Device> device, std::optional<bool> pins, bool non_blocking,
                      bool copies, FormatArg format),
                     check_conversion(a, type == at::kBool),
                     (a, type, layout, device, pins, non_blocking, copies, format))
#endif

// Without optimisation, the inline functions on the way become symbols too, and the loader could bind one to
// another library's copy, which has no check. So they are hidden as well. A name that is not in use does no
// harm.
asm(R"(
.macro cudacc_torch_hide symbols:vararg
.irp symbol, \symbols
.weak \symbol
.hidden \symbol
.endr
.endm

.irp name, 3add, 4add_, 3sub, 3mul, 3div, 3pow, 9remainder, 4fmod, 9clamp_min, 9clamp_max, 2lt, 2ge, 2gt, 2le, 2eq, 2ne, 11masked_fill, 12masked_fill_, 5fill_, 5copy_, 7type_as
.irp types, RKS0_, RKS0_b, RKN3c106ScalarE, RKS0_RKN3c106ScalarE, RKN3c106ScalarES4_
cudacc_torch_hide _ZNK2at6Tensor\name\()E\types
.endr
.irp types, S2_, RKN3c106ScalarE, S2_RKN3c106ScalarE, RKN3c106ScalarES6_
cudacc_torch_hide _ZN2at\name\()ERKNS_6TensorE\types
.endr
.endr

.irp name, 10index_fill, 11index_fill_, 7scatter, 8scatter_, 9index_add, 10index_add_, 11scatter_add, 12scatter_add_
.irp types, RKN3c106ScalarE, S2_, S2_RKN3c106ScalarE
cudacc_torch_hide _ZNK2at6Tensor\name\()ElRKS0_\types, _ZN2at\name\()ERKNS_6TensorElS2_\types
.endr
.endr

.irp sign, pl, mi, ml, dv, rm, lt, ge, gt, le, eq, ne
.irp types, RKNS_6TensorES2_, RKNS_6TensorERKN3c106ScalarE, RKN3c106ScalarERKNS_6TensorE
cudacc_torch_hide _ZN2at\sign\()E\types
.endr
.endr

cudacc_torch_hide _ZN2at6TensorpLERKS0_, _ZNO2at6TensoraSERKS0_, _ZNO2at6TensoraSERKN3c106ScalarE
cudacc_torch_hide _ZN2at7add_outERNS_6TensorERKS0_S3_RKN3c106ScalarE, _ZN2at5fill_ERNS_6TensorERKN3c106ScalarE
cudacc_torch_hide _ZNK2at6Tensor5clampERKSt8optionalIN3c106ScalarEES6_
cudacc_torch_hide _ZN2at5clampERKNS_6TensorERKSt8optionalIN3c106ScalarEES8_
cudacc_torch_hide _ZN2at9full_likeERKNS_6TensorERKN3c106ScalarENS3_13TensorOptionsESt8optionalINS3_12MemoryFormatEE
.irp type, 13TensorOptions, 10ScalarType
cudacc_torch_hide _ZNK2at6Tensor2toEN3c10\type\()EbbSt8optionalINS1_12MemoryFormatEE
.endr
cudacc_torch_hide _ZNK2at6Tensor2toERKS0_bbSt8optionalIN3c1012MemoryFormatEE
cudacc_torch_hide _ZNK2at6Tensor2toEN6caffe28TypeMetaEbb, _ZNK2at6Tensor6toTypeEN3c1010ScalarTypeE
.purgem cudacc_torch_hide
)");

#endif

} // namespace torch_checks

#endif
