#include "core/live/discovery.h"

#include "core/formats/tracy/wire/framing.h"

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
    constexpr std::size_t kHeaderBytes = 20;
    constexpr std::uint16_t kVersion = 3;
    constexpr std::size_t kMostPrograms = 256;
    tracy::wire::Fields fields(datagram.bytes);
    if (datagram.bytes.size() < kHeaderBytes || fields.read<std::uint16_t>() != kVersion) return;
    Program program{{datagram.sender, fields.read<std::uint16_t>()}};
    if (const auto* protocol = tracy::wire::findProtocol(fields.read<std::uint32_t>()))
        program.releases = protocol->releases;
    program.pid = fields.read<std::uint64_t>();
    const bool isLeaving = fields.read<std::int32_t>() < 0;
    program.name = fields.padded(std::min<std::size_t>(fields.rest().size(), 64));
    if (isLeaving) heard_.erase(program.address);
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
