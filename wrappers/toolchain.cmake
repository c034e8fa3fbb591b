# cmake --toolchain PREFIX/lib/cudacc/toolchain.cmake
# Sends every compile and link through the cudacc of the same prefix.
get_filename_component(cudacc_bin "${CMAKE_CURRENT_LIST_DIR}/../../bin" ABSOLUTE)
set(CMAKE_C_COMPILER "${cudacc_bin}/cudacc-cc")
set(CMAKE_CXX_COMPILER "${cudacc_bin}/cudacc-c++")
set(CMAKE_CUDA_COMPILER "${cudacc_bin}/cudacc")
