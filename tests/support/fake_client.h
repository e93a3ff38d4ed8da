#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "core/live/address.h"

namespace zs::test {

/// Listens on loopback as a profiled program does, and sends what it is given.
class FakeClient {
public:
    struct Options {
        std::uint32_t protocol = 82;
        int reply = 1;  ///< To the right offer; 0 to stay silent.
        std::uint64_t fragmentSeed = 0;  ///< 0 sends large pieces.
        bool isIpv6 = false;
        bool listensAtOnce = true;
        bool shakesHands = true;
    };
    struct Question {
        int type = 0;
        std::uint64_t subject = 0;
        auto operator<=>(const Question&) const = default;
    };

    explicit FakeClient(const Options& options);
    /// It sends a recorded connection, without its first byte, and then closes.
    FakeClient(const Options& options, std::string bytes) : FakeClient(options) {
        send(std::move(bytes));
        hangUp();
    }
    FakeClient(const FakeClient&) = delete;
    FakeClient& operator=(const FakeClient&) = delete;
    ~FakeClient();

    void listen();
    void send(std::string bytes);
    /// Once all has been sent. What is sent after it wasLeft() goes to the next viewer.
    void hangUp() { hangsUp_ = true; }

    [[nodiscard]] live::Address address() const { return {options_.isIpv6 ? "::1" : "127.0.0.1", port_}; }
    /// False if this machine has no such loopback address.
    [[nodiscard]] bool isBound() const { return port_ != 0; }
    [[nodiscard]] std::vector<Question> questions() const;
    [[nodiscard]] std::string heard() const {
        const std::lock_guard lock(mutex_);
        return heard_;
    }
    [[nodiscard]] bool wasLeft() const { return wasLeft_; }

private:
    void serve(const std::stop_token& stop);
    void stream(std::intptr_t socket, const std::stop_token& stop);

    Options options_;
    std::intptr_t listener_;
    std::uint16_t port_ = 0;
    mutable std::mutex mutex_;
    std::deque<std::string> outbox_;
    std::string heard_;
    std::atomic<bool> hangsUp_ = false;
    std::atomic<bool> wasLeft_ = false;
    std::jthread thread_;
};

/// To a UDP port on loopback.
void sendDatagram(std::uint16_t port, std::string_view bytes);
/// One that nothing had a moment ago.
std::uint16_t freePort();

}  // namespace zs::test
