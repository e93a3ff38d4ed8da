#include "tests/support/wire_script.h"

#include <lz4.h>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

namespace zs::test {

WireScript::WireScript(std::uint32_t protocol, std::uint8_t flags, std::string_view program)
    : protocol_(*tracy::wire::findProtocol(protocol)), events_(tracy::wire::eventsOf(protocol_)) {
    const auto zeros = [&](bool isThere, std::size_t count) { out_.append(isThere ? count : 0, '\0'); };
    out_ = bytesOf(1.0);
    zeros(true, 32);
    zeros(protocol_.welcomeHasDelay, 8);
    zeros(protocol_.welcomeHasBuildTime, 8);
    if (protocol_.welcomeHasPid) out_ += bytesOf(std::uint64_t{77});
    if (protocol_.welcomeHasPeriod) out_ += bytesOf(std::uint64_t{100});
    if (protocol_.welcomeHasHost) out_ += bytesOf(flags);
    zeros(protocol_.welcomeHasPlatform && !protocol_.welcomeJoinsFlags, 1);
    zeros(protocol_.welcomeHasArchitecture, 1);
    zeros(protocol_.welcomeHasCodeFlag && !protocol_.welcomeJoinsFlags, 1);
    zeros(protocol_.welcomeHasCpuId, 16);
    out_ += std::string(program).append(64 - program.size(), '\0');
    zeros(protocol_.welcomeHasHost, 1024);
    zeros(protocol_.welcomeHasHost && (flags & 1) != 0, protocol_.marksConnection ? 16 : 8);
}

WireScript& WireScript::add(Kind kind, Values values, std::string_view bytes, std::uint8_t takes) {
    using tracy::wire::Clock;
    for (const tracy::wire::EventLayout& layout : events_) {
        if (layout.kind != kind || layout.takes != takes) continue;
        std::array<char, 64> payload{};
        const auto put = [&](Field field, std::uint64_t value) {
            const std::uint64_t mask = layout.masks[zs::raw(field)];
            std::memcpy(&payload[layout.offsets[zs::raw(field)]], &value, std::popcount(mask) / 8);
            return mask != 0 && value <= mask;
        };
        std::uint64_t reference = references_[zs::raw(layout.clock)];
        bool fits = layout.masks[zs::raw(Field::Length)] == 0 || put(Field::Length, bytes.size() - layout.lengthBias);
        for (auto [field, value] : values) {
            if (field == Field::Time && layout.clock > Clock::Absolute) value -= std::exchange(reference, value);
            if (field == Field::Time && static_cast<std::int64_t>(value) >= 0) {
                fits = fits && value >= layout.timeBias;
                value -= layout.timeBias;
            }
            fits = fits && put(field, value);
        }
        if (!fits) continue;
        references_[zs::raw(layout.clock)] = reference;
        if (kind == Kind::ThreadContext) references_[zs::raw(Clock::Thread)] = 0;
        if (frame_.size() + bytes.size() > 250'000) endFrame();
        frame_.append(1, static_cast<char>(&layout - events_.data())).append(payload.data(), layout.size).append(bytes);
        return *this;
    }
    throw std::logic_error("the protocol has no such event");
}

WireScript& WireScript::location(std::string_view name) {
    add(Kind::Location, {{Field::Name, ++nextAddress_}});
    return answer(Kind::String, nextAddress_, name);
}

WireScript& WireScript::raw(std::string_view bytes) {
    frame_ += bytes;
    return *this;
}

void WireScript::endFrame() {
    if (frame_.empty()) return;
    std::string packed(LZ4_compressBound(static_cast<int>(frame_.size())), '\0');
    const int size = LZ4_compress_default(frame_.data(), packed.data(), static_cast<int>(frame_.size()),
                                          static_cast<int>(packed.size()));
    out_ += bytesOf(size) + packed.substr(0, size);
    frame_.clear();
}

std::string WireScript::take() {
    endFrame();
    return std::exchange(out_, {});
}

}  // namespace zs::test
