#include "core/live/address.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <array>

#include "core/base/error.h"

namespace zs::live {

Address Address::parse(std::string_view text) {
    static const std::array<RE2, 3> forms{RE2(R"(\s*([\w.-]+)(?::(\d{1,5}))?\s*)"),
                                          RE2(R"(\s*\[([\w:.%-]+)\](?::(\d{1,5}))?\s*)"),
                                          RE2(R"(\s*([[:xdigit:]]*:[[:xdigit:]]*:[\w:.%-]*)()\s*)")};
    for (const RE2& form : forms) {
        Address address;
        std::string digits;
        if (!RE2::FullMatch({text.data(), text.size()}, form, &address.host, &digits)) continue;
        const int port = digits.empty() ? kDefaultPort : std::stoi(digits);
        if (port == 0 || port > UINT16_MAX) throw Error("a port is a number from 1 to 65535");
        address.port = static_cast<std::uint16_t>(port);
        return address;
    }
    throw Error("an address is a host and an optional port, such as localhost, 10.0.0.5:8087 or [::1]:8086");
}

std::string Address::text() const {
    return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port) : fmt::format("[{}]:{}", host, port);
}

}  // namespace zs::live
