#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace zs::tracy::wire {

/// The datagram of a program that waits for a viewer.
struct Announcement {
    std::uint16_t port = 8086;
    std::string program;
    std::string_view releases;  ///< Empty if its protocol is unknown.
    std::uint64_t pid = 0;  ///< 0 before Tracy 0.9.
    bool isLeaving = false;
};

/// Nothing if it is none.
std::optional<Announcement> readAnnouncement(std::string_view datagram);

}  // namespace zs::tracy::wire
