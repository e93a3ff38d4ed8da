#pragma once

#include <span>
#include <vector>

#include "core/formats/common/protobuf.h"

namespace zs::perfetto {

/// What can be read of a packet without those before it, and so on any core.
struct Packet {
    /// Fills in all below `offset`. Its messages are added to `room`, which must not change once they are used.
    void parse(std::vector<proto::Field>& room);
    /// The last of its messages with this number.
    [[nodiscard]] const proto::Field* find(std::uint32_t id) const;
    [[nodiscard]] std::string_view bytesOf(std::uint32_t id) const {
        const proto::Field* const found = find(id);
        return found != nullptr ? found->bytes : std::string_view();
    }
    [[nodiscard]] std::span<const proto::Field> messages() const {
        return std::span(*allMessages).subspan(firstMessage, messageCount);
    }
    /// Whether a message of this number is an event or a description, and not what others depend on.
    static bool isData(std::uint32_t id);

    std::string_view bytes;
    std::uint64_t offset = 0;

    const std::vector<proto::Field>* allMessages = nullptr;
    std::uint32_t firstMessage = 0;
    std::uint32_t messageCount = 0;
    std::uint64_t timestamp = 0;
    std::uint64_t machine = 0;
    std::uint32_t clock = 0;
    std::uint32_t sequence = 0;
    std::int32_t writerPid = 0;
    bool hasTimestamp = false;
    bool hasClock = false;
    bool hasData = false;
    bool hasOnlyData = true;
    bool startsAnew = false;
    bool needsState = false;
    bool followsLoss = false;
    bool looksGenuine = false;  ///< It has what other protobuf messages hardly have by chance.
    bool isDamaged = false;
};

}  // namespace zs::perfetto
