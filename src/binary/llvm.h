// For this folder's sources alone: LLVM's headers are slow to compile.
#pragma once

#include "util/error.h"

#include <llvm/Config/llvm-config.h>

// In C++20, clang cannot compile LLVM 14's JSON.h, which comes in with a printer that we do not use.
// The other headers need only these two declarations of it.
#if defined(__clang__) && LLVM_VERSION_MAJOR < 15
#define LLVM_SUPPORT_SCOPEDPRINTER_H
#include <llvm/ADT/StringRef.h>
namespace llvm {
class ScopedPrinter;
template <class T>
struct EnumEntry {
    StringRef Name, AltName;
    T Value;
};
} // namespace llvm
#endif

#include <llvm/Object/ELF.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/MemoryBufferRef.h>

namespace cudacc {

template <class Value>
Value checked(llvm::Expected<Value> result) {
    if (!result)
        throw Error("it is truncated or damaged: " + llvm::toString(result.takeError()));
    return std::move(*result);
}

// Every use of LLVM starts here. Some of its readers end the process on a damaged file, unless a
// handler takes them out first.
inline llvm::MemoryBufferRef buffer_of(std::string_view bytes) {
    static const llvm::ScopedFatalErrorHandler handler(
        [](void* /*data*/, const char* reason, bool /*is_crash*/) {
            throw Error(std::string("it is damaged: ") + reason);
        });
    return {llvm::StringRef(bytes.data(), bytes.size()), ""};
}

inline std::string_view view_of(llvm::StringRef text) {
    return {text.data(), text.size()};
}

} // namespace cudacc
