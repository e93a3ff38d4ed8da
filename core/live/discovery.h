#pragma once

#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "core/live/address.h"
#include "core/platform/socket.h"

namespace zs::live {

/// Listens, while it lives, to the programs on the network that say that they wait for a viewer.
class Discovery {
public:
    struct Program {
        Address address;
        std::string name;
        std::string_view releases;  ///< Of Tracy; empty if we do not know its protocol.
        std::uint64_t pid = 0;
        bool operator==(const Program&) const = default;
    };

    /// `changed` is called from another thread. Throws Error.
    Discovery(const Address& own, std::function<void()> changed);

    [[nodiscard]] std::vector<Program> programs() const;

private:
    struct Heard {
        Program program;
        std::chrono::steady_clock::time_point when;
    };

    void take(const Socket::Datagram& datagram);

    Socket socket_;
    mutable std::mutex mutex_;
    std::map<Address, Heard> heard_;
    std::jthread thread_;
};

}  // namespace zs::live
