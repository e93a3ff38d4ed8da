#include "tests/support/fake_client.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <random>

namespace zs::test {
namespace {

sockaddr_in loopback(std::uint16_t port) {
    return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

bool isReady(int descriptor, short events) {
    pollfd wanted{descriptor, events, 0};
    return poll(&wanted, 1, 2) > 0;
}

template <class Address>
std::uint16_t bindAnywhere(int descriptor, Address own, in_port_t Address::* port) {
    socklen_t size = sizeof own;
    auto* const any = reinterpret_cast<sockaddr*>(&own);
    return bind(descriptor, any, size) == 0 && getsockname(descriptor, any, &size) == 0 ? ntohs(own.*port) : 0;
}

}  // namespace

FakeClient::FakeClient(const Options& options)
    : options_(options), listener_(socket(options.isIpv6 ? AF_INET6 : AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    port_ = options.isIpv6
                ? bindAnywhere(listener_, sockaddr_in6{.sin6_family = AF_INET6, .sin6_addr = in6addr_loopback},
                               &sockaddr_in6::sin6_port)
                : bindAnywhere(listener_, loopback(0), &sockaddr_in::sin_port);
    if (options.listensAtOnce && isBound()) listen();
}

FakeClient::~FakeClient() {
    thread_ = {};
    close(listener_);
}

void FakeClient::listen() {
    ::listen(listener_, 4);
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
        if (!isReady(listener_, POLLIN)) continue;
        const int connection = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC);
        const int on = 1;
        setsockopt(connection, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        if (!options_.shakesHands) {
            stream(connection, stop);
            close(connection);
            continue;
        }
        std::array<std::uint32_t, 3> offer{};
        const bool isOffer =
            recv(connection, offer.data(), 12, MSG_WAITALL) == 12 && std::memcmp(offer.data(), "TracyPrf", 8) == 0;
        const auto reply = static_cast<char>(offer[2] == options_.protocol ? options_.reply : 2);
        if (isOffer) ::send(connection, &reply, 1, MSG_NOSIGNAL);
        if (isOffer && reply == 1) stream(connection, stop);
        close(connection);
    }
}

void FakeClient::stream(int connection, const std::stop_token& stop) {
    std::mt19937_64 random(options_.fragmentSeed);
    std::string sending;
    std::size_t sent = 0;
    while (!stop.stop_requested()) {
        std::array<char, 4096> heard{};
        const ssize_t count = recv(connection, heard.data(), heard.size(), MSG_DONTWAIT);
        if (count == 0 || (count < 0 && errno != EAGAIN)) break;
        const bool hangsUp = hangsUp_;
        {
            const std::lock_guard lock(mutex_);
            if (count > 0) heard_.append(heard.data(), count);
            if (sent == sending.size() && !outbox_.empty()) {
                sending = std::move(outbox_.front());
                outbox_.pop_front();
                sent = 0;
            } else if (sent == sending.size() && hangsUp) {
                shutdown(connection, SHUT_WR);
            }
        }
        if (!isReady(connection, sent < sending.size() ? POLLIN | POLLOUT : POLLIN) || sent == sending.size()) continue;
        const std::size_t most =
            options_.fragmentSeed == 0 ? 1 << 20 : 1 + random() % (std::size_t{1} << random() % 14);
        sent += std::max<ssize_t>(
            0, ::send(connection, &sending[sent], std::min(most, sending.size() - sent), MSG_NOSIGNAL | MSG_DONTWAIT));
        if (options_.fragmentSeed != 0) std::this_thread::sleep_for(std::chrono::microseconds(20));
    }
    wasLeft_ = true;
}

void sendDatagram(std::uint16_t port, std::string_view bytes) {
    const int descriptor = socket(AF_INET, SOCK_DGRAM, 0);
    const sockaddr_in target = loopback(port);
    sendto(descriptor, bytes.data(), bytes.size(), 0, reinterpret_cast<const sockaddr*>(&target), sizeof target);
    close(descriptor);
}

std::uint16_t freePort() {
    const int descriptor = socket(AF_INET, SOCK_DGRAM, 0);
    const std::uint16_t port = bindAnywhere(descriptor, loopback(0), &sockaddr_in::sin_port);
    close(descriptor);
    return port;
}

}  // namespace zs::test
