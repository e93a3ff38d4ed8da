#include "core/io/socket.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <memory>
#include <system_error>

namespace zs {
namespace {

void switchOn(int descriptor, int level, int option) {
    const int on = 1;
    setsockopt(descriptor, level, option, &on, sizeof on);
}

bool wouldBlock() { return errno == EAGAIN || errno == EINTR; }

}  // namespace

Socket Socket::connect(const std::string& host, std::uint16_t port, std::chrono::milliseconds patience,
                       const std::function<bool()>& wantsStop) {
    using enum ConnectError::Cause;
    const addrinfo wanted{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (const int code = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &found); code != 0)
        throw ConnectError(UnknownHost, gai_strerror(code));
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> addresses(found, freeaddrinfo);

    int worst = 0;
    for (const addrinfo* address = found; address != nullptr; address = address->ai_next) {
        Socket socket(::socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
        const int descriptor = socket.descriptor_;
        int cause = descriptor >= 0 && ::connect(descriptor, address->ai_addr, address->ai_addrlen) == 0 ? 0 : errno;
        for (const auto deadline = std::chrono::steady_clock::now() + patience; cause == EINPROGRESS;) {
            if (wantsStop()) throw Cancelled();
            socklen_t size = sizeof cause;
            if (socket.wait(std::chrono::milliseconds(50), true))
                getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &cause, &size);
            else if (std::chrono::steady_clock::now() > deadline) cause = ETIMEDOUT;
        }
        if (cause == 0) {
            switchOn(descriptor, IPPROTO_TCP, TCP_NODELAY);
            switchOn(descriptor, SOL_SOCKET, SO_KEEPALIVE);
            return socket;
        }
        // A refusal shows that the host is there, whatever its other addresses do.
        if (worst != ECONNREFUSED) worst = cause;
    }
    throw ConnectError(worst == ECONNREFUSED ? Refused
                       : worst == ETIMEDOUT  ? TimedOut
                                             : Other,
                       std::generic_category().message(worst));
}

Socket Socket::listenToDatagrams(const std::string& address, std::uint16_t port) {
    Socket socket(::socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    switchOn(socket.descriptor_, SOL_SOCKET, SO_REUSEADDR);
    const sockaddr_in own{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {inet_addr(address.c_str())}};
    if (bind(socket.descriptor_, reinterpret_cast<const sockaddr*>(&own), sizeof own) != 0)
        throw Error(fmt::format("cannot listen on UDP port {}: {}", port, std::generic_category().message(errno)));
    return socket;
}

Socket::~Socket() {
    if (descriptor_ >= 0) close(descriptor_);
}

bool Socket::wait(std::chrono::milliseconds longest, bool toWrite) const {
    pollfd wanted{.fd = descriptor_, .events = static_cast<short>(toWrite ? POLLIN | POLLOUT : POLLIN)};
    return poll(&wanted, 1, static_cast<int>(longest.count())) > 0;
}

std::optional<std::size_t> Socket::read(std::span<char> out) const {
    const ssize_t count = recv(descriptor_, out.data(), out.size(), 0);
    if (count > 0) return static_cast<std::size_t>(count);
    return count < 0 && wouldBlock() ? std::optional<std::size_t>(0) : std::nullopt;
}

std::size_t Socket::write(std::string_view bytes) const {
    const ssize_t count = send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    return count >= 0 ? static_cast<std::size_t>(count) : wouldBlock() ? 0 : bytes.size();
}

std::optional<Socket::Datagram> Socket::receive() const {
    std::array<char, 1500> bytes{};
    sockaddr_in sender{};
    socklen_t size = sizeof sender;
    const ssize_t count =
        recvfrom(descriptor_, bytes.data(), bytes.size(), 0, reinterpret_cast<sockaddr*>(&sender), &size);
    if (count < 0) return std::nullopt;
    std::array<char, INET_ADDRSTRLEN> name{};
    return Datagram{inet_ntop(AF_INET, &sender.sin_addr, name.data(), name.size()),
                    {bytes.data(), static_cast<std::size_t>(count)}};
}

void Socket::resetOnClose() const {
    const linger none{.l_onoff = 1, .l_linger = 0};
    setsockopt(descriptor_, SOL_SOCKET, SO_LINGER, &none, sizeof none);
}

}  // namespace zs
