#include "core/live/handshake.h"

#include <fmt/core.h>

#include <thread>

#include "core/formats/tracy/wire/unasked.h"

namespace zs::live {
namespace {

using namespace std::chrono_literals;
using SteadyClock = std::chrono::steady_clock;

enum class Reply : std::uint8_t { Accepted = 1, OtherVersion = 2, UsedUp = 3 };

Socket reach(const Address& address, const ConnectOptions& options) {
    using enum ConnectError::Cause;
    const std::string refusal = fmt::format(
        "nothing is listening at {}. Start a program that is built with TRACY_ENABLE; a second one on the same machine "
        "takes the next port",
        address.text());
    const SteadyClock::time_point start = SteadyClock::now();
    for (bool isFirst = true;; isFirst = false) {
        try {
            return Socket::connect(address.host, address.port, options.patience, options.wantsStop);
        } catch (const ConnectError& error) {
            if (error.cause == UnknownHost)
                throw Error(fmt::format("cannot find the host {} ({}); check its spelling, or give its IP address",
                                        address.host, error.what()));
            if (error.cause != Refused)
                throw Error(fmt::format("cannot reach {} ({}); check the address, and that no firewall blocks the port",
                                        address.text(), error.what()));
        }
        if (SteadyClock::now() - start >= options.longestWait) throw NobodyCame(refusal);
        if (isFirst) options.waiting(refusal);
        if (options.wantsStop()) throw Cancelled();
        std::this_thread::sleep_for(50ms);
    }
}

/// 0 if it closes with no answer.
Reply offer(const Socket& socket, std::uint32_t protocol, const Address& address, const ConnectOptions& options) {
    socket.write(std::string("TracyPrf").append(reinterpret_cast<const char*>(&protocol), sizeof protocol));
    for (const auto deadline = SteadyClock::now() + options.patience;
         SteadyClock::now() < deadline && !options.wantsStop();) {
        char reply = 0;
        if (socket.wait(50ms) && socket.read({&reply, 1}) != 0) return static_cast<Reply>(reply);
    }
    // Otherwise the program would accept the offer later, and spend its one capture on nobody.
    socket.resetOnClose();
    if (options.wantsStop()) throw Cancelled();
    throw Error(
        fmt::format("the program at {} does not answer. It is busy with another viewer, or paused in a debugger; "
                    "disconnect or resume it, and try again",
                    address.text()));
}

Error notTracy(const Address& address) {
    return Error(
        fmt::format("what listens at {} does not answer as a Tracy client does; check the port", address.text()));
}

/// Before 0.4 there is no handshake: the program speaks first, and its first events show its version.
Connection joinUnasked(Socket socket, const Address& address, const ConnectOptions& options) {
    tracy::wire::UnaskedStart start;
    std::array<char, 4096> buffer{};
    for (const auto deadline = SteadyClock::now() + options.patience; !options.wantsStop(); socket.wait(50ms)) {
        const std::optional<std::size_t> count = socket.read(buffer);
        const bool hasEnded = !count || (!start.hasWelcome() && SteadyClock::now() > deadline);
        if (hasEnded || !start.take({buffer.data(), *count})) throw notTracy(address);
        if (start.protocol() != nullptr) return {std::move(socket), *start.protocol(), start.bytes()};
    }
    throw Cancelled();
}

Connection connectOnce(const Address& address, const ConnectOptions& options) {
    for (const tracy::wire::Protocol& protocol : tracy::wire::protocols()) {
        if (!protocol.hasHandshake) continue;
        Socket socket = reach(address, options);
        // An offer would make a program that expects none abort.
        if (&protocol == tracy::wire::protocols().data() && socket.wait(options.firstWord))
            return joinUnasked(std::move(socket), address, options);
        const Reply reply = offer(socket, protocol.number, address, options);
        if (reply == Reply::Accepted) return {std::move(socket), protocol};
        if (reply == Reply::UsedUp)
            throw Error(
                fmt::format("the program at {} has been captured once already. Restart it, or build it with "
                            "TRACY_ON_DEMAND to connect any number of times",
                            address.text()));
        if (reply != Reply::OtherVersion) throw notTracy(address);
    }
    throw Error(fmt::format(
        "the program at {} has a version of Tracy that Zonescope does not know. Zonescope reads {}: build the program "
        "with one of those, or get a newer Zonescope",
        address.text(), tracy::wire::kReleasesRead));
}

}  // namespace

Connection connect(const Address& address, const ConnectOptions& options) {
    for (const SteadyClock::time_point start = SteadyClock::now();; std::this_thread::sleep_for(50ms)) {
        try {
            return connectOnce(address, options);
        } catch (const Cancelled&) {
            throw;
        } catch (const Error& error) {
            if (!options.isAgain) throw;
            if (SteadyClock::now() - start >= options.longestWait) throw NobodyCame(error.what());
            if (options.wantsStop()) throw Cancelled();
        }
    }
}

}  // namespace zs::live
