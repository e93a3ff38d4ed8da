#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace zs {

/// Tells files apart by their bytes. It is stored on users' disks, so the way it is taken never changes.
struct Fingerprint {
    std::uint64_t size = 0;
    std::uint64_t hash = 0;
    bool operator==(const Fingerprint&) const = default;
};

/// Of the first `mostBytes`. Beyond 64 MiB it reads 64 evenly spaced pieces, so that a huge file still opens at once.
/// Nothing for what is no regular file or cannot be read.
std::optional<Fingerprint> fingerprintOf(const std::filesystem::path& file, std::uint64_t mostBytes = UINT64_MAX);

/// Whether the file is the one that had this fingerprint, perhaps with more written after it.
inline bool startsAs(const std::filesystem::path& file, const Fingerprint& earlier) {
    return fingerprintOf(file, earlier.size) == earlier;
}

}  // namespace zs
