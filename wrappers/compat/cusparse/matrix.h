/* A legacy CSR matrix, made fit for the generic API.
 *
 * The old kernels followed the row pointers. So programs got right answers with a wrong `nnz` (NVIDIA's own
 * conjugate gradient sample passes one), and with row pointers that begin in the middle of a larger matrix.
 * The generic API trusts `nnz` and silently computes something else. We therefore read the first and the
 * last row pointer, at the price of waiting for the handle's stream. */
#pragma once

#include "call.h"

typedef struct {
    int rows, columns, count;
    const int* offsets;
    const int* indices;
    const void* values; /* Null if only the pattern matters. */
    cudaDataType type;
    cusparseIndexBase_t base;
} cudacc_sparse_matrix;

static __inline__ size_t cudacc_sparse_bytes(cudaDataType type, size_t count) {
    if (type == CUDA_R_32F)
        return 4 * count;
    if (type == CUDA_C_64F)
        return 16 * count;
    return 8 * count;
}

/* The generic API rejects the conjugate transpose of a real matrix. */
static __inline__ cusparseOperation_t cudacc_sparse_operation(cusparseOperation_t operation,
                                                              cudaDataType type) {
    int is_real = type == CUDA_R_32F || type == CUDA_R_64F;
    if (is_real && operation == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE)
        return CUSPARSE_OPERATION_TRANSPOSE;
    return operation;
}

static __inline__ void cudacc_sparse_validate(cudacc_sparse_call* call, int condition) {
    cudacc_sparse_require(call, condition, CUSPARSE_STATUS_INVALID_VALUE, "an argument is invalid");
}

/* The index base of a matrix that has to be general, as in the old conversions and results. */
static __inline__ cusparseIndexBase_t cudacc_sparse_general_base(cudacc_sparse_call* call,
                                                                 cusparseMatDescr_t description) {
    cudacc_sparse_validate(call, description != NULL);
    if (call->status)
        return CUSPARSE_INDEX_BASE_ZERO;
    cudacc_sparse_require(call, cusparseGetMatType(description) == CUSPARSE_MATRIX_TYPE_GENERAL,
                          CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED,
                          "only CUSPARSE_MATRIX_TYPE_GENERAL is supported; store the whole matrix");
    return cusparseGetMatIndexBase(description);
}

/* A host copy of device integers, or zeros if `from` is null. The caller frees it. */
static __inline__ int* cudacc_sparse_download(cudacc_sparse_call* call, const int* from, size_t count) {
    int* copy = call->status ? NULL : (int*)calloc(count + 1, sizeof(int));
    cudacc_sparse_require(call, copy != NULL, CUSPARSE_STATUS_ALLOC_FAILED, "out of host memory");
    if (from && count)
        cudacc_sparse_copy(call, copy, from, count * sizeof(int));
    return copy;
}

/* to[i] = from[i] + amount, or just `amount` if `from` is null. Only unusual inputs need this, so it goes
 * through the host. */
static __inline__ int* cudacc_sparse_shift(cudacc_sparse_call* call, int* to, const int* from, size_t count,
                                           int amount) {
    int* copy = cudacc_sparse_download(call, from, count);
    size_t i;
    for (i = 0; copy && i < count; i++)
        copy[i] += amount;
    cudacc_sparse_copy(call, to, copy, count * sizeof(int));
    free(copy);
    return to;
}

static __inline__ int* cudacc_sparse_integers(cudacc_sparse_call* call, size_t count) {
    return (int*)cudacc_sparse_allocate(call, count * sizeof(int));
}

static __inline__ const int* cudacc_sparse_shifted(cudacc_sparse_call* call, const int* from, size_t count,
                                                   int amount) {
    return cudacc_sparse_shift(call, cudacc_sparse_integers(call, count), from, count, amount);
}

/* The caller's arguments, with a count of zero until cudacc_sparse_measure has run. */
static __inline__ cudacc_sparse_matrix cudacc_sparse_csr(int rows, int columns, const int* offsets,
                                                         const int* indices, const void* values,
                                                         cudaDataType type, cusparseIndexBase_t base) {
    cudacc_sparse_matrix matrix;
    matrix.rows = rows;
    matrix.columns = columns;
    matrix.count = 0;
    matrix.offsets = offsets;
    matrix.indices = indices;
    matrix.values = values;
    matrix.type = type;
    matrix.base = base;
    return matrix;
}

/* Counts the entries, and makes the row pointers begin at the index base. Returns the number of entries
 * that precede the first row. */
static __inline__ int cudacc_sparse_measure(cudacc_sparse_call* call, cudacc_sparse_matrix* matrix) {
    int first = 0, last = 0, skipped;
    cudacc_sparse_validate(call, matrix->rows >= 0 && matrix->columns >= 0);
    if (call->status || !matrix->rows || !matrix->columns)
        return 0;
    cudacc_sparse_validate(call, matrix->offsets != NULL);
    CUDACC_SPARSE_CUDA(
        call, cudaMemcpyAsync(&first, matrix->offsets, sizeof first, cudaMemcpyDefault, call->stream));
    cudacc_sparse_copy(call, &last, matrix->offsets + matrix->rows, sizeof last);
    cudacc_sparse_require(call, first >= (int)matrix->base && last >= first, CUSPARSE_STATUS_INVALID_VALUE,
                          "the row pointers decrease, or begin below the index base");
    if (call->status)
        return 0;
    matrix->count = last - first;
    skipped = first - (int)matrix->base;
    if (skipped) {
        matrix->offsets = cudacc_sparse_shifted(call, matrix->offsets, (size_t)matrix->rows + 1, -skipped);
        matrix->indices += skipped;
        if (matrix->values)
            matrix->values = (const char*)matrix->values + cudacc_sparse_bytes(matrix->type, skipped);
    }
    return skipped;
}

/* A matrix that stores one zero, in its last corner. It replaces a matrix without entries, for which a
 * generic call may return before it has written its output. */
static __inline__ cudacc_sparse_matrix cudacc_sparse_zero_matrix(cudacc_sparse_call* call, int rows,
                                                                 int columns, cudaDataType type) {
    int* offsets = (int*)cudacc_sparse_allocate_filled(call, ((size_t)rows + 1) * sizeof(int), 0);
    const int* index = cudacc_sparse_shifted(call, NULL, 1, columns - 1);
    void* zero = cudacc_sparse_allocate_filled(call, cudacc_sparse_bytes(type, 1), 0);
    cudacc_sparse_matrix matrix =
        cudacc_sparse_csr(rows, columns, offsets, index, zero, type, CUSPARSE_INDEX_BASE_ZERO);
    matrix.count = 1;
    if (!call->status)
        cudacc_sparse_shift(call, offsets + rows, NULL, 1, 1);
    return matrix;
}

static __inline__ cusparseSpMatDescr_t cudacc_sparse_describe(cudacc_sparse_call* call,
                                                              const cudacc_sparse_matrix* matrix) {
    cusparseSpMatDescr_t descriptor = NULL;
    CUDACC_SPARSE_STEP(call, cusparseCreateCsr(&descriptor, matrix->rows, matrix->columns, matrix->count,
                                               (void*)matrix->offsets, (void*)matrix->indices,
                                               (void*)matrix->values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                               matrix->base, matrix->type));
    return descriptor;
}
