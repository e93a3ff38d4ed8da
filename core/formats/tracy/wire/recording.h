#pragma once

#include "core/formats/tracy/wire/frame_marks.h"
#include "core/formats/tracy/wire/gpu.h"
#include "core/formats/tracy/wire/switches.h"

namespace zs::tracy::wire {

/// All that one connection has brought so far. It knows no socket: bytes go in, and questions and traces come out.
class Recording {
public:
    explicit Recording(const Protocol& protocol);
    ~Recording();

    /// What the client sent after it accepted, in pieces of any size. Throws Error at what cannot be read, which the
    /// snapshots then report; they keep all that came before.
    void take(std::string_view bytes);
    /// From now on, only the answers to questions count.
    void ignoreEvents() { ignoresEvents_ = true; }
    /// No more will come, although the program did not say goodbye.
    void reportCut(std::string_view why);

    /// Null until it has come. The counts and the traces need it.
    [[nodiscard]] const Welcome* welcome() const { return welcome_ ? &*welcome_ : nullptr; }
    [[nodiscard]] Questions& questions() { return names_.questions; }
    [[nodiscard]] bool isInFrame() const { return framing_.isInFrame(); }
    [[nodiscard]] bool isInAnswer() const { return names_.isInAnswer(); }
    /// The program is exiting, and waits for the viewer to let it.
    [[nodiscard]] bool hasTerminated() const { return hasTerminated_; }
    [[nodiscard]] bool awaitsZoneEnds() const;
    [[nodiscard]] std::uint64_t zoneCount() const;

    /// The trace so far. It shares the zones, so its cost follows only the other events.
    Trace snapshot() { return build(false); }
    /// With what is missing reported, and an exact index.
    Trace finish() { return build(true); }

private:
    struct Parts;

    void takeFrame(std::string_view frame);
    void takeOther(const Event& event);
    Trace build(bool isFinal);

    const Protocol& protocol_;
    std::vector<EventLayout> events_;
    Framing framing_;
    TraceBuilder builder_;
    Names names_;
    std::optional<Welcome> welcome_;
    std::unique_ptr<Parts> parts_;
    GrowingNameIndex index_;
    std::array<std::uint64_t, raw(Clock::Scheduling) + 1> references_{};
    Nanos lastTime_ = 0;
    std::vector<StringId> appInfo_;
    std::uint64_t hardwareSamples_ = 0;
    bool ignoresEvents_ = false;
    bool hasTerminated_ = false;
};

}  // namespace zs::tracy::wire
