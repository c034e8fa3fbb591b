// For this folder's sources alone: LLVM's headers are slow to compile.
#pragma once

#include "util/error.h"

#include <llvm/Object/ELFObjectFile.h>
#include <llvm/Support/ErrorHandling.h>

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
