#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "core/base/error.h"

namespace zs {

/// A connection that could not be made.
class ConnectError : public Error {
public:
    enum class Cause : std::uint8_t { UnknownHost, Refused, TimedOut, Other };
    ConnectError(Cause why, const std::string& text) : Error(text), cause(why) {}
    Cause cause;
};

/// A socket that blocks only in wait().
class Socket {
public:
    struct Datagram {
        std::string sender;
        std::string bytes;
    };

    /// Tries each address of `host` for up to `patience`. Throws ConnectError, or Cancelled once `wantsStop()`.
    static Socket connect(const std::string& host, std::uint16_t port, std::chrono::milliseconds patience,
                          const std::function<bool()>& wantsStop);
    /// For IPv4 datagrams to `address` and `port`, which other programs may listen to as well. Throws Error.
    static Socket listenToDatagrams(const std::string& address, std::uint16_t port);

    Socket(Socket&& other) noexcept : handle_(std::exchange(other.handle_, -1)) {}
    Socket& operator=(Socket&&) = delete;
    ~Socket();

    /// Until there is something to read or, with `toWrite`, room to write. Returns whether there is.
    bool wait(std::chrono::milliseconds longest, bool toWrite = false) const;
    /// 0 if nothing has come, and nothing once the connection has ended.
    std::optional<std::size_t> read(std::span<char> out) const;
    /// How many bytes there was room for. A broken connection takes all, since read() will tell of it.
    std::size_t write(std::string_view bytes) const;
    [[nodiscard]] std::optional<Datagram> receive() const;
    /// Makes its closing withdraw what the other side has not read.
    void resetOnClose() const;

private:
    explicit Socket(std::intptr_t handle) : handle_(handle) {}

    std::intptr_t handle_;
};

}  // namespace zs
