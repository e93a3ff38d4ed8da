// How one part of a .zscope file is compressed. docs/zscope.md gives the bytes.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace zs::zscope {

/// What a part holds. Knowing that, it is made to look more regular before zstd gets it.
struct PartShape {
    enum class Kind : std::uint8_t { Bytes, Records, Zones };
    Kind kind = Kind::Bytes;
    std::uint32_t count = 0;  ///< The 64-bit words of a record; or the zones, in whole blocks but for the last.
};

inline constexpr std::size_t kMostPartBytes = std::size_t{4} << 20;

std::string compressPart(PartShape shape, std::string plain);
/// False if `packed` does not give exactly so many bytes.
[[nodiscard]] bool unpackPart(PartShape shape, std::span<const std::uint8_t> packed, std::span<std::uint8_t> plain);

}  // namespace zs::zscope
