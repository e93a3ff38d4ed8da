#include "core/formats/tracy/capture.h"

#include "core/base/text.h"

namespace zs::tracy {
std::string Capture::readText(std::uint64_t size) {
    const std::uint64_t offset = body.offset();
    std::string text = body.bytes(size);
    if (repairUtf8(text)) trace.problems.report(problem::kInvalidUtf8, offset);
    return text;
}

Nanos Capture::readLongTime(Nanos& reference) {
    const auto before = static_cast<std::uint64_t>(layout.timeDeltas ? reference : 0);
    return timeOf(reference = static_cast<Nanos>(before + body.u64()));
}

Nanos Capture::timeOf(Nanos stored) const {
    if (stored == kNever || stored == INT64_MAX) return kNever;
    return Body::checkedTime(
        static_cast<Nanos>(static_cast<std::uint64_t>(stored) - static_cast<std::uint64_t>(origin)));
}

StringId Capture::readPooledString() {
    constexpr std::uint32_t kPresent = std::uint32_t{1} << 31;
    // The short form counts from 1, and the long one has a flag.
    std::uint32_t number = layout.shortStrings ? body.u24() : body.u32();
    if (!layout.shortStrings) number = number >= kPresent ? number - kPresent + 1 : 0;
    return number == 0 ? StringId::Empty : Body::entry(pool, number - 1, "a string is not in the pool");
}

StringId Capture::readStringReference() {
    constexpr std::uint8_t kInPool = 1;
    constexpr std::uint8_t kPresent = 2;
    const std::uint64_t value = body.u64();
    const std::uint8_t flags = body.u8();
    if ((flags & kPresent) == 0) return StringId::Empty;
    return (flags & kInPool) != 0 ? Body::entry(pool, value, "a string is not in the pool") : stringAt(value);
}

StringId Capture::stringAt(std::uint64_t address) {
    if (address == 0) return StringId::Empty;
    const auto found = stringsByAddress.find(address);
    return found != stringsByAddress.end() ? found->second : builder.intern(kUnknown);
}

SiteId Capture::siteOf(std::int32_t id, SiteKind kind) {
    constexpr std::int16_t kTableOverflowed = INT16_MAX;
    Site site;
    if (id < 0)
        site = Body::entry(dynamicSites, static_cast<std::uint64_t>(-(id + 1)), "a source location does not exist");
    else if (id != 0 && (id != kTableOverflowed || !layout.shortSites))
        site = Body::entry(staticSites, static_cast<std::uint64_t>(id), "a source location does not exist");
    return builder.site(namedSite(builder, site, kind));
}

StackId Capture::stackOf(std::uint32_t number) {
    if (number == 0) return StackId::None;
    const auto [entry, isNew] = stacks.try_emplace(number);
    if (isNew) entry->second = trace.stacks.add({.function = builder.intern(kUnknown)});
    return entry->second;
}

TrackId Capture::readLocalThread() {
    if (!layout.threadTable) return knownThread(body.u64());
    return knownThread(Body::entry(localTids, body.u16(), "a thread does not exist"));
}

Color Capture::colorOf(std::uint32_t bgr) {
    return Color::fromRgb((bgr & 0xFF) << 16 | (bgr & 0xFF00) | (bgr >> 16 & 0xFF));
}

}  // namespace zs::tracy
