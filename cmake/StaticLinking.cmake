# Every compile pays for our start-up, much of which is the dynamic loader's work. So cudacc is
# linked statically where the system has the archives, which also lets a package run on any glibc.
include(CheckCXXSourceCompiles)
include(CMakePushCheckState)

# Of all that LLVM's support library may call, the readers that we use need only these.
get_target_property(llvm_system_libraries LLVMSupport INTERFACE_LINK_LIBRARIES)
set(static_libraries LLVMDemangle)
foreach(pair "ZLIB;z" "zstd;zstd" "Terminfo;tinfo")
  list(POP_FRONT pair package)
  if(llvm_system_libraries MATCHES ${package})
    list(APPEND static_libraries -l${pair})
  endif()
endforeach()

cmake_push_check_state(RESET)
set(CMAKE_REQUIRED_LINK_OPTIONS -static)
list(SUBLIST static_libraries 1 -1 CMAKE_REQUIRED_LIBRARIES)
check_cxx_source_compiles("int main() {}" CUDACC_STATIC)
cmake_pop_check_state()

target_link_options(cudacc PRIVATE LINKER:--gc-sections,--as-needed)
if(CUDACC_STATIC AND NOT CUDACC_SANITIZE AND NOT CUDACC_FUZZ)
  set_target_properties(LLVMSupport PROPERTIES INTERFACE_LINK_LIBRARIES "${static_libraries}")
  # glibc warns of these in a static program. Only LLVM's unused code calls them; were it used, the link would fail.
  target_link_options(cudacc PRIVATE -static LINKER:--wrap=getpwnam,--wrap=getpwuid,--wrap=getpwnam_r,--wrap=getpwuid_r)
else()
  target_link_options(cudacc PRIVATE -static-libstdc++ -static-libgcc)
endif()
