cmake_minimum_required(VERSION 3.18)
project(cudacc VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "A CUDA compiler driver that mends failed builds")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE MinSizeRel CACHE STRING "Build type" FORCE)
endif()

option(CMAKE_UNITY_BUILD "Compile each folder as one unit: faster from scratch, slower after an edit" ON)
option(CUDACC_TESTS "Build the unit tests" OFF)
option(CUDACC_WERROR "Treat warnings as errors" OFF)
option(CUDACC_SANITIZE "Build with ASan and UBSan" OFF)
option(CUDACC_FUZZ "Build the libFuzzer targets (needs clang)" OFF)

include(cmake/Dependencies.cmake)
include(cmake/EmbedConfig.cmake)
include(cmake/Topics.cmake)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffunction-sections -fdata-sections
                    $<$<BOOL:${CUDACC_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  # It takes any temporary argument for the owner of a returned reference, also of one into a cache or a file.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-dangling-reference>)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/src/cli/[^/]*$")
add_library(cudacc_core STATIC ${core_sources} ${embedded_config})
target_include_directories(cudacc_core PUBLIC src wrappers ${generated_folder})
target_link_libraries(cudacc_core PUBLIC cudacc_dependencies)
# Most of a file's time goes to its headers, so each folder is one compile.
set_target_properties(cudacc_core PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS core_sources)
  get_filename_component(folder ${source} DIRECTORY)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/src ${folder})
  string(MAKE_C_IDENTIFIER ${folder} group)
  # The macros of <elf.h> would break LLVM's headers.
  if(NOT folder STREQUAL binary)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endif()
endforeach()
# It must be the first to include fmt's headers.
set_source_files_properties(src/util/fmt_library.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT CMAKE_UNITY_BUILD)
  target_precompile_headers(cudacc_core PRIVATE cmake/precompiled.h)
endif()
# These loops run over megabytes of headers, and are several times slower when optimised for size.
set_source_files_properties(src/source/tokens.cpp src/source/structure.cpp src/source/declarations.cpp
                            src/source/preprocessed.cpp src/source/line_markers.cpp src/source/scopes.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:MinSizeRel>:-O2> SKIP_PRECOMPILE_HEADERS ON)
if(CUDACC_SANITIZE OR CUDACC_FUZZ)
  target_compile_options(cudacc_core PUBLIC -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all
                         $<$<BOOL:${CUDACC_FUZZ}>:-fsanitize=fuzzer-no-link>)
  target_link_options(cudacc_core PUBLIC -fsanitize=address,undefined)
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_executable(cudacc ${cli_sources})
target_link_libraries(cudacc PRIVATE cudacc_core)
target_compile_definitions(cudacc PRIVATE CUDACC_VERSION="${PROJECT_VERSION}")
set_target_properties(cudacc PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
include(cmake/StaticLinking.cmake)

foreach(name cudacc-c++ cudacc-cc)
  add_custom_command(TARGET cudacc POST_BUILD
                     COMMAND ${CMAKE_COMMAND} -E create_symlink cudacc ${PROJECT_BINARY_DIR}/bin/${name} VERBATIM)
endforeach()

# pip unpacks a wheel's data folder into the environment's prefix, so the layout stays the same.
if(SKBUILD)
  install(CODE "set(CMAKE_INSTALL_PREFIX [[${SKBUILD_DATA_DIR}]])")
endif()
include(cmake/OldGlibc.cmake)
add_subdirectory(wrappers)
include(cmake/Packaging.cmake)

if(CUDACC_TESTS OR CUDACC_FUZZ)
  enable_testing()
  add_subdirectory(tests)
endif()
