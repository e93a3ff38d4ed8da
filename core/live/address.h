#pragma once

#include <cstdint>
#include <string>

namespace zs::live {

inline constexpr std::uint16_t kDefaultPort = 8086;

struct Address {
    /// `HOST`, `HOST:PORT`, an IPv6 address, or one in brackets with a port. Throws Error.
    static Address parse(std::string_view text);
    /// As parse() reads it, with the port.
    [[nodiscard]] std::string text() const;
    auto operator<=>(const Address&) const = default;

    std::string host;
    std::uint16_t port = kDefaultPort;
};

}  // namespace zs::live
