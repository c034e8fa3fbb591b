/* Symmetric, Hermitian and triangular matrices, and conjugates, which the generic API lacks.
 *
 * Of such a matrix, only the triangle that the fill mode names counts, and with a unit diagonal the stored
 * one is not read. The generic API would take the stored entries for the whole matrix, so it gets a general
 * copy. That is made on the host, and for every call, since the values may have changed in place. */
#pragma once

#include "matrix.h"

/* Memory on the host, zeroed. The caller frees it. */
static __inline__ void* cudacc_sparse_host_memory(cudacc_sparse_call* call, size_t bytes) {
    void* memory = call->status ? NULL : calloc(bytes + 1, 1);
    cudacc_sparse_require(call, memory != NULL, CUSPARSE_STATUS_ALLOC_FAILED, "out of host memory");
    return memory;
}

/* Zeros if only the pattern matters. The caller frees them. */
static __inline__ char* cudacc_sparse_download_values(cudacc_sparse_call* call,
                                                      const cudacc_sparse_matrix* a) {
    size_t bytes = cudacc_sparse_bytes(a->type, a->count);
    char* copy = (char*)cudacc_sparse_host_memory(call, bytes);
    if (a->values && bytes)
        cudacc_sparse_copy(call, copy, a->values, bytes);
    return copy;
}

static __inline__ void* cudacc_sparse_upload(cudacc_sparse_call* call, const void* from, size_t bytes) {
    void* copy = cudacc_sparse_allocate(call, bytes);
    if (bytes)
        cudacc_sparse_copy(call, copy, from, bytes);
    return copy;
}

static __inline__ void cudacc_sparse_conjugate_value(cudaDataType type, void* values, size_t index) {
    if (type == CUDA_C_32F)
        ((float*)values)[2 * index + 1] *= -1;
    if (type == CUDA_C_64F)
        ((double*)values)[2 * index + 1] *= -1;
}

/* Gives a measured matrix a conjugated copy of its values. */
static __inline__ void cudacc_sparse_conjugate(cudacc_sparse_call* call, cudacc_sparse_matrix* a) {
    char* values = cudacc_sparse_download_values(call, a);
    int i;
    for (i = 0; !call->status && i < a->count; i++)
        cudacc_sparse_conjugate_value(a->type, values, i);
    a->values = cudacc_sparse_upload(call, values, cudacc_sparse_bytes(a->type, a->count));
    free(values);
}

/* The general copy, while it is being made on the host. */
typedef struct {
    cudaDataType type;
    int base;
    size_t* next; /* For each row: first its number of entries, then where its next one goes. */
    int* indices; /* Null while the entries are only counted. */
    char* values;
} cudacc_sparse_builder;

static __inline__ void cudacc_sparse_put(cudacc_sparse_builder* whole, int row, int column, const void* value,
                                         int conjugates) {
    size_t at = whole->next[row]++, bytes = cudacc_sparse_bytes(whole->type, 1);
    if (!whole->indices)
        return;
    whole->indices[at] = column + whole->base;
    __builtin_memcpy(whole->values + at * bytes, value, bytes);
    if (conjugates)
        cudacc_sparse_conjugate_value(whole->type, whole->values, at);
}

/* Puts every entry that `stored`, which lies on the host, stands for. Sorted rows give sorted rows. */
static __inline__ void cudacc_sparse_put_all(cudacc_sparse_builder* whole, const cudacc_sparse_matrix* stored,
                                             cusparseMatDescr_t description) {
    static const float single_one[2] = {1, 0};
    static const double double_one[2] = {1, 0};
    const int is_single = stored->type == CUDA_R_32F || stored->type == CUDA_C_32F;
    const void* one = is_single ? (const void*)single_one : double_one;
    const cusparseMatrixType_t kind = cusparseGetMatType(description);
    const int is_upper = cusparseGetMatFillMode(description) == CUSPARSE_FILL_MODE_UPPER;
    const int is_unit = cusparseGetMatDiagType(description) == CUSPARSE_DIAG_TYPE_UNIT;
    int row, i;
    for (row = 0; row < stored->rows; row++) {
        const int has_one = is_unit && row < stored->columns;
        if (has_one && is_upper)
            cudacc_sparse_put(whole, row, row, one, 0);
        for (i = stored->offsets[row] - whole->base; i < stored->offsets[row + 1] - whole->base; i++) {
            const int column = stored->indices[i] - whole->base;
            const void* value = (const char*)stored->values + cudacc_sparse_bytes(stored->type, i);
            const int is_in_triangle = is_upper ? column > row : column < row;
            if (is_in_triangle || (column == row && !is_unit))
                cudacc_sparse_put(whole, row, column, value, 0);
            if (is_in_triangle && kind != CUSPARSE_MATRIX_TYPE_TRIANGULAR)
                cudacc_sparse_put(whole, column, row, value, kind == CUSPARSE_MATRIX_TYPE_HERMITIAN);
        }
        if (has_one && !is_upper)
            cudacc_sparse_put(whole, row, row, one, 0);
    }
}

/* The host follows these numbers, so they must lie within the arrays. */
static __inline__ int cudacc_sparse_is_well_formed(const cudacc_sparse_matrix* stored) {
    int i;
    for (i = 0; i < stored->rows; i++)
        if (stored->offsets[i] > stored->offsets[i + 1])
            return 0;
    for (i = 0; i < stored->count; i++)
        if (stored->indices[i] < (int)stored->base ||
            stored->indices[i] - (int)stored->base >= stored->columns)
            return 0;
    return 1;
}

/* Makes `a` the general matrix that `stored`, its copy on the host, stands for. */
static __inline__ void cudacc_sparse_rebuild(cudacc_sparse_call* call, cudacc_sparse_matrix* a,
                                             const cudacc_sparse_matrix* stored,
                                             cusparseMatDescr_t description) {
    const size_t offset_bytes = ((size_t)a->rows + 1) * sizeof(int), most_entries = 0x7ffffffe;
    int* offsets = (int*)cudacc_sparse_host_memory(call, offset_bytes);
    cudacc_sparse_builder whole;
    size_t count = 0;
    int row;
    whole.type = a->type;
    whole.base = (int)a->base;
    whole.next = (size_t*)cudacc_sparse_host_memory(call, a->rows * sizeof(size_t));
    whole.indices = NULL;
    whole.values = NULL;
    if (!call->status)
        cudacc_sparse_put_all(&whole, stored, description);
    for (row = 0; !call->status && row < a->rows; row++) {
        const size_t start = count;
        count += whole.next[row];
        whole.next[row] = start;
        offsets[row] = (int)(start + whole.base);
    }
    cudacc_sparse_require(call, count <= most_entries, CUSPARSE_STATUS_NOT_SUPPORTED,
                          "the whole matrix has more entries than an int can count");
    whole.indices = (int*)cudacc_sparse_host_memory(call, count * sizeof(int));
    whole.values = (char*)cudacc_sparse_host_memory(call, cudacc_sparse_bytes(a->type, count));
    if (!call->status) {
        offsets[a->rows] = (int)count + whole.base;
        cudacc_sparse_put_all(&whole, stored, description);
        a->count = (int)count;
        a->offsets = (const int*)cudacc_sparse_upload(call, offsets, offset_bytes);
        a->indices = (const int*)cudacc_sparse_upload(call, whole.indices, count * sizeof(int));
        a->values = cudacc_sparse_upload(call, whole.values, cudacc_sparse_bytes(a->type, count));
    }
    free(offsets);
    free(whole.next);
    free(whole.indices);
    free(whole.values);
}

/* Gives the caller's matrix its index base, measures it, and makes it general. */
static __inline__ void cudacc_sparse_read(cudacc_sparse_call* call, cudacc_sparse_matrix* a,
                                          cusparseMatDescr_t description) {
    cudacc_sparse_matrix stored;
    cudacc_sparse_validate(call, description != NULL);
    if (call->status)
        return;
    a->base = cusparseGetMatIndexBase(description);
    cudacc_sparse_measure(call, a);
    if (cusparseGetMatType(description) == CUSPARSE_MATRIX_TYPE_GENERAL || !a->rows || !a->columns)
        return;
    cudacc_sparse_require(
        call, a->rows == a->columns || cusparseGetMatType(description) == CUSPARSE_MATRIX_TYPE_TRIANGULAR,
        CUSPARSE_STATUS_INVALID_VALUE, "a symmetric or Hermitian matrix must be square");
    stored = *a;
    stored.offsets = cudacc_sparse_download(call, a->offsets, (size_t)a->rows + 1);
    stored.indices = cudacc_sparse_download(call, a->indices, a->count);
    stored.values = cudacc_sparse_download_values(call, a);
    if (!call->status)
        cudacc_sparse_require(call, cudacc_sparse_is_well_formed(&stored), CUSPARSE_STATUS_INVALID_VALUE,
                              "the row pointers decrease, or a column is outside the matrix");
    cudacc_sparse_rebuild(call, a, &stored, description);
    free((void*)stored.offsets);
    free((void*)stored.indices);
    free((void*)stored.values);
}
