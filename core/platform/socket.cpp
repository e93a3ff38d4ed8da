#include "core/platform/socket.h"

#include <array>
#include <memory>

#include "core/platform/berkeley.h"

namespace zs {
namespace {

sockets::Handle native(std::intptr_t handle) { return static_cast<sockets::Handle>(handle); }

std::intptr_t openSocket(int family, int type) {
    return static_cast<std::intptr_t>(sockets::prepare(socket(family, type, 0)));
}

template <class Value>
void setOption(std::intptr_t handle, int level, int option, const Value& value) {
    setsockopt(native(handle), level, option, reinterpret_cast<const char*>(&value), sizeof value);
}

/// One call takes no more than this on any system.
sockets::Length lengthOf(std::size_t size) {
    return static_cast<sockets::Length>(std::min<std::size_t>(size, 1 << 30));
}

}  // namespace

Socket Socket::connect(const std::string& host, std::uint16_t port, std::chrono::milliseconds patience,
                       const std::function<bool()>& wantsStop) {
    using enum ConnectError::Cause;
    sockets::start();
    const addrinfo wanted{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (const int code = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &found); code != 0)
        throw ConnectError(UnknownHost, sockets::lookupErrorText(code));
    const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> addresses(found, freeaddrinfo);

    int worst = 0;
    for (const addrinfo* address = found; address != nullptr; address = address->ai_next) {
        Socket socket(openSocket(address->ai_family, SOCK_STREAM));
        const sockets::Handle handle = native(socket.handle_);
        const auto addressSize = static_cast<socklen_t>(address->ai_addrlen);
        int cause = handle != sockets::kNone && ::connect(handle, address->ai_addr, addressSize) == 0
                        ? 0
                        : sockets::lastError();
        for (const auto deadline = std::chrono::steady_clock::now() + patience; cause == sockets::kConnecting;) {
            if (wantsStop()) throw Cancelled();
            socklen_t size = sizeof cause;
            if (socket.wait(std::chrono::milliseconds(50), true))
                getsockopt(handle, SOL_SOCKET, SO_ERROR, reinterpret_cast<char*>(&cause), &size);
            else if (std::chrono::steady_clock::now() > deadline) cause = sockets::kTimedOut;
        }
        if (cause == 0) {
            setOption(socket.handle_, IPPROTO_TCP, TCP_NODELAY, 1);
            setOption(socket.handle_, SOL_SOCKET, SO_KEEPALIVE, 1);
            return socket;
        }
        // A refusal shows that the host is there, whatever its other addresses do.
        if (worst != sockets::kRefused) worst = cause;
    }
    throw ConnectError(worst == sockets::kRefused    ? Refused
                       : worst == sockets::kTimedOut ? TimedOut
                                                     : Other,
                       sockets::errorText(worst));
}

Socket Socket::listenToDatagrams(const std::string& address, std::uint16_t port) {
    sockets::start();
    Socket socket(openSocket(AF_INET, SOCK_DGRAM));
    sockets::sharePort(native(socket.handle_));
    sockaddr_in own{.sin_family = AF_INET, .sin_port = htons(port)};
    inet_pton(AF_INET, address.c_str(), &own.sin_addr);
    if (bind(native(socket.handle_), reinterpret_cast<const sockaddr*>(&own), sizeof own) != 0) {
        const std::string why = sockets::errorText(sockets::lastError());
        throw Error("cannot listen on UDP port " + std::to_string(port) + ": " + why);
    }
    return socket;
}

Socket::~Socket() {
    if (native(handle_) != sockets::kNone) sockets::close(native(handle_));
}

bool Socket::wait(std::chrono::milliseconds longest, bool toWrite) const {
    return sockets::wait(native(handle_), static_cast<int>(longest.count()), toWrite);
}

std::optional<std::size_t> Socket::read(std::span<char> out) const {
    const auto count = recv(native(handle_), out.data(), lengthOf(out.size()), 0);
    if (count > 0) return static_cast<std::size_t>(count);
    return count < 0 && sockets::wouldBlock() ? std::optional<std::size_t>(0) : std::nullopt;
}

std::size_t Socket::write(std::string_view bytes) const {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): its size goes with it
    const auto count = send(native(handle_), bytes.data(), lengthOf(bytes.size()), sockets::kNoSignal);
    return count >= 0 ? static_cast<std::size_t>(count) : sockets::wouldBlock() ? 0 : bytes.size();
}

std::optional<Socket::Datagram> Socket::receive() const {
    std::array<char, 1500> bytes{};
    sockaddr_in sender{};
    socklen_t size = sizeof sender;
    const auto count =
        recvfrom(native(handle_), bytes.data(), lengthOf(bytes.size()), 0, reinterpret_cast<sockaddr*>(&sender), &size);
    if (count < 0) return std::nullopt;
    std::array<char, INET_ADDRSTRLEN> name{};
    return Datagram{inet_ntop(AF_INET, &sender.sin_addr, name.data(), name.size()),
                    {bytes.data(), static_cast<std::size_t>(count)}};
}

void Socket::resetOnClose() const { setOption(handle_, SOL_SOCKET, SO_LINGER, linger{.l_onoff = 1, .l_linger = 0}); }

}  // namespace zs
