# A target that links to cudacc_old_glibc runs with glibc 2.28, whichever glibc it is built with.
# wrappers/old_glibc/new_symbols.c explains how, and scripts/check-glibc checks the result.
include(CheckLinkerFlag)

add_library(cudacc_old_glibc INTERFACE)
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_link_libraries(cudacc_old_glibc INTERFACE ${CMAKE_DL_LIBS})
  return()
endif()

file(GLOB old_glibc_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/wrappers/old_glibc/*.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${old_glibc_sources})
add_library(cudacc_old_symbols STATIC ${old_glibc_sources})
set_target_properties(cudacc_old_symbols PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
# Link-time optimisation would part the .symver directives from the calls.
target_compile_options(cudacc_old_symbols PRIVATE -fno-lto)

set(wrapped_symbols "")
foreach(source IN LISTS old_glibc_sources)
  file(READ ${source} text)
  string(REGEX MATCHALL "__wrap_[a-z0-9_]+" names "${text}")
  list(APPEND wrapped_symbols ${names})
endforeach()
list(REMOVE_DUPLICATES wrapped_symbols)
list(TRANSFORM wrapped_symbols REPLACE "^__wrap_" "LINKER:--wrap=")
target_link_options(cudacc_old_glibc INTERFACE ${wrapped_symbols} LINKER:--gc-sections)

# Today's libdl.so.2 is empty, so the linker would drop it.
target_link_libraries(cudacc_old_glibc INTERFACE cudacc_old_symbols
  -Wl,--push-state,--no-as-needed,-l:libdl.so.2,--pop-state)

# Some distributions switch these on. Each makes a file ask for a GLIBC_ABI_* version of the loader.
foreach(feature pack-relative-relocs mark-plt)
  string(MAKE_C_IDENTIFIER CUDACC_LINKER_KNOWS_${feature} is_known)
  check_linker_flag(C LINKER:--fatal-warnings,-z,no${feature} ${is_known})
  if(${is_known})
    target_link_options(cudacc_old_glibc INTERFACE LINKER:-z,no${feature})
  endif()
endforeach()
