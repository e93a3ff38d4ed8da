#include "core/io/fingerprint.h"

#include <algorithm>
#include <fstream>
#include <string>

#include "core/base/hash.h"

namespace zs {

std::optional<Fingerprint> fingerprintOf(const std::filesystem::path& file, std::uint64_t mostBytes) {
    constexpr std::uint64_t kPieceBytes = 1 << 16;
    constexpr std::uint64_t kMostWhole = 1024;
    constexpr std::uint64_t kSampled = 64;
    std::error_code failed;
    if (file == "-" || !std::filesystem::is_regular_file(file, failed)) return std::nullopt;
    Fingerprint print{std::min<std::uint64_t>(std::filesystem::file_size(file, failed), mostBytes)};
    std::ifstream in(file, std::ios::binary);
    if (failed || !in) return std::nullopt;
    const std::uint64_t pieces = (print.size + kPieceBytes - 1) / kPieceBytes;
    const bool isWhole = pieces <= kMostWhole;
    std::string bytes;
    for (std::uint64_t piece = 0; piece < (isWhole ? pieces : kSampled); ++piece) {
        const std::uint64_t start = isWhole ? piece * kPieceBytes : (print.size - kPieceBytes) * piece / (kSampled - 1);
        bytes.resize(std::min(kPieceBytes, print.size - start));
        if (!in.seekg(static_cast<std::streamoff>(start)).read(bytes.data(), std::ssize(bytes))) return std::nullopt;
        print.hash = hashText(bytes, print.hash);
    }
    return print;
}

}  // namespace zs
