#include "core/live/discovery.h"

#include "core/formats/tracy/wire/announcement.h"

namespace zs::live {

Discovery::Discovery(const Address& own, std::function<void()> changed)
    : socket_(Socket::listenToDatagrams(own.host, own.port)) {
    thread_ = std::jthread([this, changed = std::move(changed)](const std::stop_token& stop) {
        constexpr std::chrono::seconds kLongestSilence(4);
        while (!stop.stop_requested()) {
            const std::vector<Program> before = programs();
            socket_.wait(std::chrono::milliseconds(50));
            {
                const std::lock_guard lock(mutex_);
                if (const std::optional<Socket::Datagram> datagram = socket_.receive()) take(*datagram);
                std::erase_if(heard_, [&](const auto& entry) {
                    return std::chrono::steady_clock::now() - entry.second.when > kLongestSilence;
                });
            }
            if (programs() != before) changed();
        }
    });
}

void Discovery::take(const Socket::Datagram& datagram) {
    constexpr std::size_t kMostPrograms = 256;
    const std::optional<tracy::wire::Announcement> said = tracy::wire::readAnnouncement(datagram.bytes);
    if (!said) return;
    const Program program{{datagram.sender, said->port}, said->program, said->releases, said->pid};
    if (said->isLeaving) heard_.erase(program.address);
    else if (heard_.size() < kMostPrograms || heard_.contains(program.address))
        heard_[program.address] = {program, std::chrono::steady_clock::now()};
}

std::vector<Discovery::Program> Discovery::programs() const {
    const std::lock_guard lock(mutex_);
    std::vector<Program> all(heard_.size());
    std::ranges::transform(heard_, all.begin(), [](const auto& entry) { return entry.second.program; });
    return all;
}

}  // namespace zs::live
