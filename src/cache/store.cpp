#include "cache/store.h"

#include "binary/hash.h"
#include "util/console.h"
#include "util/files.h"
#include "util/privacy.h"
#include "util/system.h"

#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

namespace cudacc {
namespace {

// One for each first digit of a key's hash.
constexpr size_t k_store_folders = 16;
constexpr size_t k_largest_value = 128 << 20;
// A smaller file counts as this much, which keeps a folder quick to list.
constexpr size_t k_least_file_cost = 64 << 10;
// zstd's negative levels trade size for speed.
constexpr int k_quick_compression = -1;
constexpr uintmax_t k_least_free_space = 256 << 20;

std::optional<std::string> compressed(std::string_view bytes) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, k_quick_compression);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    const size_t size =
        ZSTD_compress2(context.get(), packed.data(), packed.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size))
        return std::nullopt;
    packed.resize(size);
    return packed;
}

std::optional<std::string> decompressed(std::string_view packed) {
    // Its codes for errors are larger too.
    const size_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size > k_largest_value)
        return std::nullopt;
    std::string bytes(size, '\0');
    if (ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) != size)
        return std::nullopt;
    return bytes;
}

// Removes the least recently used files, until the rest fit.
void shrink_folder(const std::string& folder, size_t most_bytes) {
    struct StoredFile {
        std::pair<time_t, long> used_at;
        size_t cost;
        std::string path;
    };
    std::vector<StoredFile> files;
    for (const std::string& name : list_folder(folder)) {
        const std::string path = in_folder(folder, name);
        if (struct stat status{}; lstat(path.c_str(), &status) == 0) {
            const size_t cost = std::max(static_cast<size_t>(status.st_size), k_least_file_cost);
            files.push_back({{status.st_mtim.tv_sec, status.st_mtim.tv_nsec}, cost, path});
        }
    }
    std::ranges::sort(files, std::greater(), &StoredFile::used_at);
    size_t total = 0;
    for (const StoredFile& file : files) {
        total += file.cost;
        if (total > most_bytes)
            unlink(file.path.c_str());
    }
}

void replace_privately(const std::string& path, std::string_view bytes) {
    std::string draft = path + ".XXXXXX";
    const int descriptor = mkostemp(draft.data(), O_CLOEXEC);
    if (descriptor < 0)
        return;
    const bool is_written = write_all(descriptor, bytes);
    if (close(descriptor) != 0 || !is_written || rename(draft.c_str(), path.c_str()) != 0)
        unlink(draft.c_str());
}

} // namespace

bool has_free_space(const std::string& folder) {
    std::error_code error;
    return std::filesystem::space(folder, error).available >= k_least_free_space && !error;
}

std::string Store::file_for(std::string_view key) const {
    const std::string digest = sha256_of(key);
    return fmt::format("{}/{}/{}", m_folder, digest[0], digest.substr(1));
}

std::optional<std::string> Store::get(std::string_view key) const {
    const std::string path = file_for(key);
    if (!is_private(path) || !is_private(folder_of(path)) || !is_private(m_folder))
        return std::nullopt;
    // That marks it as used.
    utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
    return decompressed(System::real().read_or_empty(path).bytes);
}

void Store::put(std::string_view key, std::string_view value) const {
    const std::string path = file_for(key);
    const std::string folder = folder_of(path);
    // The build needs what is left of a disk.
    const bool has_place = make_private_folder(m_folder) && is_private(m_folder) &&
                           make_private_folder(folder) && is_private(folder) && has_free_space(folder);
    if (!has_place || value.size() > k_largest_value)
        return;
    const size_t share = m_most_bytes / k_store_folders;
    const std::optional<std::string> packed = compressed(value);
    if (!packed || packed->size() > share / 2)
        return;
    shrink_folder(folder, share - std::max(packed->size(), k_least_file_cost));
    replace_privately(path, *packed);
}

} // namespace cudacc
