// Hashes that are written to files, and so must stay the same from one run and one release to the next.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cudacc {

// xxHash64, which is the same in every release.
uint64_t hash_of(std::string_view bytes);

// A hash of an object's size, start and end, so that a large one costs no more than a small one.
uint64_t fingerprint_of(std::string_view object);

// In hexadecimal.
std::string sha256_of(std::string_view bytes);

// As the RECORD of a wheel writes it: "sha256=", then URL-safe Base64 without padding.
std::string record_digest_of(std::string_view bytes);

} // namespace cudacc
