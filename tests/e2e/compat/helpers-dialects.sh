#!/usr/bin/env bash
# The helpers compile without warnings in old and new C++, and declare CUDA's parts only after CUDA's headers.
. "$(dirname "$0")/../common.bash"

flags=(-Wall -Wextra -Werror -isystem "$cuda_include" -I "$project/wrappers/compat/sdk" -fsyntax-only)
headers=(cuda.h cuda_runtime.h)
for library in cublas_v2.h cufft.h curand.h cusparse.h cusolver_common.h; do
    if [ -e "$cuda_include/$library" ]; then headers+=("$library"); fi
done
headers+=(helper_{cuda,cuda_drvapi,functions,math}.h)
if "$host" -E -x c++ -include GL/glx.h /dev/null > /dev/null 2>&1; then
    headers+=(helper_gl.h cuda_gl_interop.h helper_cuda_gl.h)
fi
printf '#include <%s>\n' "${headers[@]}" > all.cpp
for standard in c++98 c++20; do
    "$host" -std=$standard "${flags[@]}" all.cpp
done

write alone.cpp '#include <helper_cuda.h>' '#if defined(checkCudaErrors) || defined(CUDART_VERSION)' '#error' '#endif' \
    'int findCudaDevice = MAX(EXIT_WAIVED, 1);' 'std::ifstream stream;' 'void leave() { DEVICE_RESET exit(1); }'
"$host" "${flags[@]}" alone.cpp

# Programs have macros and globals with everyday names, and wrap cutil.h as if it were C.
write wrapped.cpp '#define width 8' '#define height 8' 'extern "C" {' '#include <cutil.h>' '}' 'int index, y1;'
is_clang_host || flags+=(-Wno-builtin-declaration-mismatch)
"$host" "${flags[@]}" wrapped.cpp
