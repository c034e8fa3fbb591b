/* csrilu0 and csric0: incomplete factors without fill-in, written over the matrix's values.
 *
 * They run on csrilu02 and csric02, which do their own analysis, so the old info only has to have had one.
 * csric02 reads the lower triangle alone, where csric0 took either. An upper one is mirrored on the host.
 *
 * These fail with a status and a message: a pivot that is zero or not stored, and the forms whose old result
 * is not documented, which are a transposed LU and the Cholesky factor of a complex matrix that is
 * transposed or only symmetric. */
#pragma once

#include "solve.h"
#include "stored_part.h"

/* NVIDIA has announced their removal from the next major version. */
#if CUSPARSE_VER_MAJOR <= 12

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

/* Factors a measured matrix in place. */
typedef void (*cudacc_sparse_factoriser)(cudacc_sparse_call* call, const cudacc_sparse_matrix* a);

/* Where a zeroPivot call may write: the handle's pointer mode chooses. */
static __inline__ int* cudacc_sparse_pivot_place(cudacc_sparse_call* call, int* on_host) {
    cusparsePointerMode_t mode = CUSPARSE_POINTER_MODE_HOST;
    CUDACC_SPARSE_STEP(call, cusparseGetPointerMode(call->handle, &mode));
    if (mode == CUSPARSE_POINTER_MODE_HOST)
        return on_host;
    return (int*)cudacc_sparse_allocate_filled(call, sizeof(int), 0xff);
}

/* With a place on the device, the status need not tell of the pivot. */
static __inline__ void cudacc_sparse_check_pivot(cudacc_sparse_call* call, const int* place) {
    int row = -1;
    cudacc_sparse_copy(call, &row, place, sizeof row);
    cudacc_sparse_require(call, row < 0, CUSPARSE_STATUS_ZERO_PIVOT, "a pivot is zero");
}

/* `method` is csrilu02 or csric02, and `Method` the same as it stands in cusparseCreateCsrilu02Info. */
#define CUDACC_SPARSE_FACTORISER(letter, Value, method, Method)                                              \
    static __inline__ void cudacc_sparse_##letter##method(cudacc_sparse_call* call,                          \
                                                          const cudacc_sparse_matrix* a) {                   \
        const cusparseSolvePolicy_t policy = CUSPARSE_SOLVE_POLICY_USE_LEVEL;                                \
        Value* values = (Value*)a->values;                                                                   \
        cusparseMatDescr_t general = NULL;                                                                   \
        method##Info_t levels = NULL;                                                                        \
        int bytes = 0, row = -1;                                                                             \
        int* pivot = cudacc_sparse_pivot_place(call, &row);                                                  \
        void* buffer;                                                                                        \
        cudacc_sparse_require(call, a->count >= a->rows, CUSPARSE_STATUS_ZERO_PIVOT, "a pivot is zero");     \
        CUDACC_SPARSE_STEP(call, cusparseCreateMatDescr(&general));                                          \
        CUDACC_SPARSE_STEP(call, cusparseSetMatIndexBase(general, a->base));                                 \
        CUDACC_SPARSE_STEP(call, cusparseCreate##Method##Info(&levels));                                     \
        CUDACC_SPARSE_STEP(call, cusparse##letter##method##_bufferSize(call->handle, a->rows, a->count,      \
                                                                       general, values, a->offsets,          \
                                                                       a->indices, levels, &bytes));         \
        buffer = cudacc_sparse_allocate(call, (size_t)bytes);                                                \
        CUDACC_SPARSE_STEP(call, cusparse##letter##method##_analysis(call->handle, a->rows, a->count,        \
                                                                     general, values, a->offsets,            \
                                                                     a->indices, levels, policy, buffer));   \
        CUDACC_SPARSE_STEP(call, cusparseX##method##_zeroPivot(call->handle, levels, pivot));                \
        cudacc_sparse_check_pivot(call, pivot);                                                              \
        CUDACC_SPARSE_STEP(call, cusparse##letter##method(call->handle, a->rows, a->count, general, values,  \
                                                          a->offsets, a->indices, levels, policy, buffer));  \
        CUDACC_SPARSE_STEP(call, cusparseX##method##_zeroPivot(call->handle, levels, pivot));                \
        cudacc_sparse_check_pivot(call, pivot);                                                              \
        if (levels)                                                                                          \
            cusparseDestroy##Method##Info(levels);                                                           \
        if (general)                                                                                         \
            cusparseDestroyMatDescr(general);                                                                \
    }

/* Lists the entries of the upper triangle by column. `offsets` starts as zeros, and has two more elements
 * than there are rows. `origins` gets each entry's position in `stored`. All of it lies on the host. */
static __inline__ void cudacc_sparse_mirror_pattern(const cudacc_sparse_matrix* stored, int* offsets,
                                                    int* indices, int* origins) {
    const int base = (int)stored->base;
    int row, i;
    for (row = 0; row < stored->rows; row++)
        for (i = stored->offsets[row] - base; i < stored->offsets[row + 1] - base; i++)
            if (stored->indices[i] - base >= row)
                offsets[stored->indices[i] - base + 2]++;
    for (row = 0; row < stored->rows; row++)
        offsets[row + 2] += offsets[row + 1];
    /* offsets[column + 1] is where that column's next entry goes, and ends as the next column's start. */
    for (row = 0; row < stored->rows; row++) {
        for (i = stored->offsets[row] - base; i < stored->offsets[row + 1] - base; i++) {
            if (stored->indices[i] - base >= row) {
                const int at = offsets[stored->indices[i] - base + 1]++;
                indices[at] = row;
                origins[at] = i;
            }
        }
    }
}

/* If A is R^H R, its transpose is R^T (R^T)^H. So the lower factor of the transpose is R^T, and no value
 * needs to be conjugated. */
static __inline__ void cudacc_sparse_factor_upper(cudacc_sparse_call* call, const cudacc_sparse_matrix* a,
                                                  cudacc_sparse_factoriser factor_lower) {
    const size_t size = cudacc_sparse_bytes(a->type, 1);
    cudacc_sparse_matrix stored = *a, lower = *a;
    char* values = cudacc_sparse_download_values(call, a);
    char* mirrored = (char*)cudacc_sparse_host_memory(call, a->count * size);
    int* offsets = cudacc_sparse_download(call, NULL, (size_t)a->rows + 2);
    int* indices = cudacc_sparse_download(call, NULL, a->count);
    int* origins = cudacc_sparse_download(call, NULL, a->count);
    int i;
    stored.offsets = cudacc_sparse_download(call, a->offsets, (size_t)a->rows + 1);
    stored.indices = cudacc_sparse_download(call, a->indices, a->count);
    if (!call->status)
        cudacc_sparse_require(call, cudacc_sparse_is_well_formed(&stored), CUSPARSE_STATUS_INVALID_VALUE,
                              "the row pointers decrease, or a column is outside the matrix");
    if (!call->status) {
        cudacc_sparse_mirror_pattern(&stored, offsets, indices, origins);
        lower.base = CUSPARSE_INDEX_BASE_ZERO;
        lower.count = offsets[a->rows];
        for (i = 0; i < lower.count; i++)
            __builtin_memcpy(mirrored + i * size, values + origins[i] * size, size);
        lower.offsets = (const int*)cudacc_sparse_upload(call, offsets, ((size_t)a->rows + 1) * sizeof(int));
        lower.indices = (const int*)cudacc_sparse_upload(call, indices, lower.count * sizeof(int));
        lower.values = cudacc_sparse_upload(call, mirrored, lower.count * size);
        factor_lower(call, &lower);
        cudacc_sparse_copy(call, mirrored, lower.values, lower.count * size);
        for (i = 0; i < lower.count; i++)
            __builtin_memcpy(values + origins[i] * size, mirrored + i * size, size);
        cudacc_sparse_copy(call, (void*)a->values, values, a->count * size);
    }
    free((void*)stored.offsets);
    free((void*)stored.indices);
    free(origins);
    free(indices);
    free(offsets);
    free(mirrored);
    free(values);
}

static __inline__ void cudacc_sparse_incomplete_lu(cudacc_sparse_call* call, cusparseOperation_t operation,
                                                   cudacc_sparse_matrix a, cusparseMatDescr_t description,
                                                   cudacc_sparse_factoriser factor) {
    a.base = cudacc_sparse_general_base(call, description);
    cudacc_sparse_require(call, operation == CUSPARSE_OPERATION_NON_TRANSPOSE, CUSPARSE_STATUS_NOT_SUPPORTED,
                          "only CUSPARSE_OPERATION_NON_TRANSPOSE is supported");
    cudacc_sparse_measure(call, &a);
    if (!call->status && a.rows)
        factor(call, &a);
}

static __inline__ void cudacc_sparse_incomplete_cholesky(cudacc_sparse_call* call,
                                                         cusparseOperation_t operation,
                                                         cudacc_sparse_matrix a,
                                                         cusparseMatDescr_t description,
                                                         cudacc_sparse_factoriser factor_lower) {
    const int is_real = a.type == CUDA_R_32F || a.type == CUDA_R_64F;
    cusparseMatrixType_t kind;
    cudacc_sparse_validate(call, description != NULL);
    if (call->status)
        return;
    kind = cusparseGetMatType(description);
    cudacc_sparse_require(
        call, kind == CUSPARSE_MATRIX_TYPE_HERMITIAN || (is_real && kind == CUSPARSE_MATRIX_TYPE_SYMMETRIC),
        CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED, "the matrix must be Hermitian, or real and symmetric");
    cudacc_sparse_require(call, is_real || operation == CUSPARSE_OPERATION_NON_TRANSPOSE,
                          CUSPARSE_STATUS_NOT_SUPPORTED,
                          "only CUSPARSE_OPERATION_NON_TRANSPOSE is supported");
    a.base = cusparseGetMatIndexBase(description);
    cudacc_sparse_measure(call, &a);
    if (call->status || !a.rows)
        return;
    if (cusparseGetMatFillMode(description) == CUSPARSE_FILL_MODE_UPPER)
        cudacc_sparse_factor_upper(call, &a, factor_lower);
    else
        factor_lower(call, &a);
}

#define CUDACC_SPARSE_OLD_FACTORISER(letter, Value, type, name, method, algorithm)                           \
    static __inline__ cusparseStatus_t cusparse##letter##name(                                               \
        cusparseHandle_t handle, cusparseOperation_t operation, int m, cusparseMatDescr_t description,       \
        Value* values, const int* offsets, const int* indices, cusparseSolveAnalysisInfo_t info) {           \
        cudacc_sparse_call call;                                                                             \
        cudacc_sparse_begin(&call, "cusparse" #letter #name, handle);                                        \
        cudacc_sparse_validate(&call, info && info->is_analysed);                                            \
        algorithm(&call, operation,                                                                          \
                  cudacc_sparse_csr(m, m, offsets, indices, values, type, CUSPARSE_INDEX_BASE_ZERO),         \
                  description, cudacc_sparse_##letter##method);                                              \
        return cudacc_sparse_end(&call);                                                                     \
    }

#define CUDACC_SPARSE_FACTORS(letter, Value, type)                                                           \
    CUDACC_SPARSE_FACTORISER(letter, Value, csrilu02, Csrilu02)                                              \
    CUDACC_SPARSE_FACTORISER(letter, Value, csric02, Csric02)                                                \
    CUDACC_SPARSE_OLD_FACTORISER(letter, Value, type, csrilu0, csrilu02, cudacc_sparse_incomplete_lu)        \
    CUDACC_SPARSE_OLD_FACTORISER(letter, Value, type, csric0, csric02, cudacc_sparse_incomplete_cholesky)

CUDACC_SPARSE_EACH_TYPE(CUDACC_SPARSE_FACTORS)

#pragma GCC diagnostic pop

#endif
