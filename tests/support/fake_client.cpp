#include "tests/support/fake_client.h"

#include <array>
#include <cstring>
#include <random>
#include <span>

#include "core/platform/berkeley.h"

namespace zs::test {
namespace {

sockaddr_in loopback(std::uint16_t port) {
    sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return address;
}

sockets::Handle openSocket(int family, int type) {
    sockets::start();
    return sockets::prepare(socket(family, type, 0));
}

sockets::Handle handleOf(std::intptr_t socket) { return static_cast<sockets::Handle>(socket); }

template <class Address>
std::uint16_t bindAnywhere(sockets::Handle socket, Address own, std::uint16_t Address::* port) {
    socklen_t size = sizeof own;
    auto* const any = reinterpret_cast<sockaddr*>(&own);
    return bind(socket, any, size) == 0 && getsockname(socket, any, &size) == 0 ? ntohs(own.*port) : 0;
}

/// Whether all of `out` came before the connection ended.
bool receiveAll(sockets::Handle connection, std::span<char> out, const std::stop_token& stop) {
    while (!out.empty() && !stop.stop_requested()) {
        if (!sockets::wait(connection, 2, false)) continue;
        const auto count = recv(connection, out.data(), static_cast<sockets::Length>(out.size()), 0);
        if (count <= 0) break;
        out = out.subspan(count);
    }
    return out.empty();
}

}  // namespace

FakeClient::FakeClient(const Options& options)
    : options_(options),
      listener_(static_cast<std::intptr_t>(openSocket(options.isIpv6 ? AF_INET6 : AF_INET, SOCK_STREAM))) {
    port_ = options.isIpv6 ? bindAnywhere(handleOf(listener_),
                                          sockaddr_in6{.sin6_family = AF_INET6, .sin6_addr = IN6ADDR_LOOPBACK_INIT},
                                          &sockaddr_in6::sin6_port)
                           : bindAnywhere(handleOf(listener_), loopback(0), &sockaddr_in::sin_port);
    if (options.listensAtOnce && isBound()) listen();
}

FakeClient::~FakeClient() {
    thread_ = {};
    sockets::close(handleOf(listener_));
}

void FakeClient::listen() {
    ::listen(handleOf(listener_), 4);
    if (options_.reply != 0) thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
}

void FakeClient::send(std::string bytes) {
    const std::lock_guard lock(mutex_);
    outbox_.push_back(std::move(bytes));
}

std::vector<FakeClient::Question> FakeClient::questions() const {
    const std::lock_guard lock(mutex_);
    std::vector<Question> all(heard_.size() / 13);
    for (std::size_t index = 0; index < all.size(); ++index) {
        all[index].type = static_cast<unsigned char>(heard_[index * 13]);
        std::memcpy(&all[index].subject, &heard_[index * 13 + 1], 8);
    }
    return all;
}

void FakeClient::serve(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        if (!sockets::wait(handleOf(listener_), 2, false)) continue;
        const sockets::Handle connection = sockets::prepare(accept(handleOf(listener_), nullptr, nullptr));
        const int on = 1;
        setsockopt(connection, IPPROTO_TCP, TCP_NODELAY, reinterpret_cast<const char*>(&on), sizeof on);
        if (!options_.shakesHands) {
            stream(static_cast<std::intptr_t>(connection), stop);
            sockets::close(connection);
            continue;
        }
        std::array<std::uint32_t, 3> offer{};
        const bool isOffer = receiveAll(connection, {reinterpret_cast<char*>(offer.data()), sizeof offer}, stop) &&
                             std::memcmp(offer.data(), "TracyPrf", 8) == 0;
        const auto reply = static_cast<char>(offer[2] == options_.protocol ? options_.reply : 2);
        if (isOffer) ::send(connection, &reply, 1, sockets::kNoSignal);
        if (isOffer && reply == 1) stream(static_cast<std::intptr_t>(connection), stop);
        sockets::close(connection);
    }
}

void FakeClient::stream(std::intptr_t socket, const std::stop_token& stop) {
    const sockets::Handle connection = handleOf(socket);
    std::mt19937_64 random(options_.fragmentSeed);
    std::string sending;
    std::size_t sent = 0;
    while (!stop.stop_requested()) {
        std::array<char, 4096> heard{};
        const auto count = recv(connection, heard.data(), sizeof heard, 0);
        if (count == 0 || (count < 0 && !sockets::wouldBlock())) break;
        const bool hangsUp = hangsUp_;
        {
            const std::lock_guard lock(mutex_);
            if (count > 0) heard_.append(heard.data(), count);
            if (sent == sending.size() && !outbox_.empty()) {
                sending = std::move(outbox_.front());
                outbox_.pop_front();
                sent = 0;
            } else if (sent == sending.size() && hangsUp) {
                shutdown(connection, 1);  // for writing
            }
        }
        if (!sockets::wait(connection, 2, sent < sending.size()) || sent == sending.size()) continue;
        const std::size_t most =
            options_.fragmentSeed == 0 ? 1 << 20 : 1 + random() % (std::size_t{1} << random() % 14);
        sent += std::max<std::ptrdiff_t>(
            0, ::send(connection, &sending[sent], static_cast<sockets::Length>(std::min(most, sending.size() - sent)),
                      sockets::kNoSignal));
        if (options_.fragmentSeed != 0) std::this_thread::sleep_for(std::chrono::microseconds(20));
    }
    hangsUp_ = false;
    wasLeft_ = true;
}

void sendDatagram(std::uint16_t port, std::string_view bytes) {
    const sockets::Handle socket = openSocket(AF_INET, SOCK_DGRAM);
    const sockaddr_in target = loopback(port);
    sendto(socket, bytes.data(), static_cast<sockets::Length>(bytes.size()), 0,
           reinterpret_cast<const sockaddr*>(&target), sizeof target);
    sockets::close(socket);
}

std::uint16_t freePort() {
    const sockets::Handle socket = openSocket(AF_INET, SOCK_DGRAM);
    const std::uint16_t port = bindAnywhere(socket, loopback(0), &sockaddr_in::sin_port);
    sockets::close(socket);
    return port;
}

}  // namespace zs::test
