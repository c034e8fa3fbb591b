// For this folder's sources alone: LLVM's headers are slow to compile.
#pragma once

#include "util/error.h"

#include <llvm/Object/ELFObjectFile.h>

namespace cudacc {

template <class Value>
Value checked(llvm::Expected<Value> result) {
    if (!result)
        throw Error("it is truncated or damaged: " + llvm::toString(result.takeError()));
    return std::move(*result);
}

inline llvm::MemoryBufferRef buffer_of(std::string_view bytes) {
    return {llvm::StringRef(bytes.data(), bytes.size()), ""};
}

inline std::string_view view_of(llvm::StringRef text) {
    return {text.data(), text.size()};
}

} // namespace cudacc
