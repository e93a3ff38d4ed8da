#include "core/io/fingerprint.h"

#include <algorithm>
#include <string>

#include "core/base/hash.h"
#include "core/platform/file.h"

namespace zs {

std::optional<Fingerprint> fingerprintOf(const std::filesystem::path& file, std::uint64_t mostBytes) try {
    constexpr std::uint64_t kPieceBytes = 1 << 16;
    constexpr std::uint64_t kMostWhole = 1024;
    constexpr std::uint64_t kSampled = 64;
    if (file == "-" || !infoOf(file).isRegular()) return std::nullopt;
    const File in = File::toRead(file);
    Fingerprint print{std::min(in.info().size, mostBytes)};
    const std::uint64_t pieces = (print.size + kPieceBytes - 1) / kPieceBytes;
    const bool isWhole = pieces <= kMostWhole;
    std::string bytes;
    for (std::uint64_t piece = 0; piece < (isWhole ? pieces : kSampled); ++piece) {
        const std::uint64_t start = isWhole ? piece * kPieceBytes : (print.size - kPieceBytes) * piece / (kSampled - 1);
        bytes.resize(std::min(kPieceBytes, print.size - start));
        if (in.readAt(start, bytes) != bytes.size()) return std::nullopt;
        print.hash = hashText(bytes, print.hash);
    }
    return print;
} catch (const SystemError&) {
    return std::nullopt;
}

}  // namespace zs
