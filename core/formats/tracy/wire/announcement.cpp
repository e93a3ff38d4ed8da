#include "core/formats/tracy/wire/announcement.h"

#include "core/formats/tracy/wire/fields.h"
#include "core/formats/tracy/wire/protocol.h"

namespace zs::tracy::wire {

std::optional<Announcement> readAnnouncement(std::string_view datagram) {
    constexpr std::array<std::size_t, 4> kHeaderBytes{12, 16, 12, 20};  // by version
    if (datagram.size() < sizeof(std::uint32_t)) return std::nullopt;
    Fields fields(datagram);
    const auto version = fields.read<std::uint16_t>();
    const auto port = fields.read<std::uint16_t>();  // before version 2, the upper half of the version
    if (version >= kHeaderBytes.size() || datagram.size() < kHeaderBytes[version] || (version < 2 && port != 0))
        return std::nullopt;
    Announcement said;
    if (const Protocol* const protocol = findProtocol(fields.read<std::uint32_t>())) said.releases = protocol->releases;
    if (version >= 1) said.port = version >= 2 ? port : static_cast<std::uint16_t>(fields.read<std::uint32_t>());
    if (version >= 3) said.pid = fields.read<std::uint64_t>();
    said.isLeaving = fields.read<std::int32_t>() < 0;
    said.program = fields.padded(std::min<std::size_t>(fields.rest().size(), 64));
    return said;
}

}  // namespace zs::tracy::wire
