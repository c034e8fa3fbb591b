cmake_minimum_required(VERSION 3.18)
project(recipe LANGUAGES CXX CUDA)
add_executable(app jit.cpp triple.cu)
set_target_properties(app PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR})
