#include "binary/hash.h"

#include "util/text.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/SHA256.h>
#include <llvm/Support/xxhash.h>

namespace cudacc {

uint64_t hash_of(std::string_view bytes) {
    return llvm::xxHash64(llvm::StringRef(bytes.data(), bytes.size()));
}

uint64_t fingerprint_of(std::string_view object) {
    constexpr size_t sample = 128 << 10;
    if (object.size() <= 2 * sample)
        return hash_of(object);
    return hash_of(object.substr(0, sample)) + 3 * hash_of(object.substr(object.size() - sample)) +
           object.size();
}

std::string sha256_of(std::string_view bytes) {
    return llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef(bytes)), /*LowerCase=*/true);
}

std::string record_digest_of(std::string_view bytes) {
    const std::string digest = llvm::encodeBase64(llvm::SHA256::hash(llvm::arrayRefFromStringRef(bytes)));
    return "sha256=" + replace_all(replace_all(digest.substr(0, digest.find('=')), "+", "-"), "/", "_");
}

} // namespace cudacc
