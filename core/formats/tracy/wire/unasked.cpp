#include "core/formats/tracy/wire/unasked.h"

#include "core/formats/tracy/wire/event_table.h"

namespace zs::tracy::wire {
namespace {

bool isWholeEvents(std::string_view frame, const Protocol& protocol) {
    const std::vector<EventLayout> layouts = eventsOf(protocol);
    while (!frame.empty()) {
        const Event event{&layouts[static_cast<std::uint8_t>(frame[0])], frame.data() + 1};
        frame.remove_prefix(1);
        if (event.kind() == Kind::Unknown || event.layout->size > frame.size()) return false;
        const std::uint64_t size = event.layout->size + event[Field::Length];
        if (size > frame.size()) return false;
        frame.remove_prefix(size);
    }
    return true;
}

}  // namespace

UnaskedStart::UnaskedStart() : framing_(*findProtocol(kTracy03)) {}

bool UnaskedStart::take(std::string_view bytes) {
    bytes_ += bytes;
    framing_.append(bytes);
    std::optional<std::string_view> frame;
    try {
        hasWelcome_ = hasWelcome_ || framing_.takeWelcome();
        if (hasWelcome_) frame = framing_.takeFrame();
    } catch (const Garbled&) {
        return false;
    }
    if (!frame) return true;
    const auto found = std::ranges::find_if(protocols(), [&](const Protocol& protocol) {
        return !protocol.hasHandshake && isWholeEvents(*frame, protocol);
    });
    if (found != protocols().end()) protocol_ = &*found;
    return protocol_ != nullptr;
}

}  // namespace zs::tracy::wire
