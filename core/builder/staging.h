#pragma once

#include <memory>
#include <vector>

#include "core/base/varint.h"
#include "core/io/allocation.h"
#include "core/model/zone.h"

namespace zs {

/// A whole zone, or one end of one, as a reader met it.
struct StagedEvent {
    enum class Kind : std::uint8_t { Whole, Unfinished, Begin, End };

    Kind kind = Kind::Whole;
    Nanos time = 0;
    Nanos duration = 0;  ///< Of a Whole.
    Nanos cpuTime = kUnknownTime;  ///< CPU time used by a Whole; the thread's CPU clock at a Begin or End.
    ZoneFacts facts;  ///< An End may have no site.
    std::uint64_t offset = 0;  ///< Of a Begin or End in the file, to report it if it finds no partner.
};

/// Events in file order, delta-coded at about 6 bytes each. They wait here until the file has ended,
/// because a parent may come last.
class Staging {
public:
    void append(const StagedEvent& event);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool inTimeOrder() const { return inTimeOrder_; }

    /// Calls `visit(event)` for each in turn, until it returns false.
    template <class Visitor>
    void forEach(Visitor visit) const {
        StagedEvent event;
        ArgsId lastArgs{};
        for (const Chunk& chunk : chunks_) {
            const std::uint8_t* in = chunk.bytes.get();
            for (const std::uint8_t* end = in + chunk.used; in < end;) {
                decode(in, event, lastArgs);
                if (!visit(event)) return;
            }
        }
    }

private:
    enum Flag : std::uint8_t { KindMask = 3, NewCategory = 4, HasArgs = 8, HasNote = 16, HasCpuTime = 32 };
    struct Chunk {
        Buffer<std::uint8_t> bytes;
        std::size_t used = 0;
        std::size_t capacity = 0;
    };

    [[gnu::always_inline]] static void decode(const std::uint8_t*& in, StagedEvent& event, ArgsId& lastArgs) {
        const std::uint8_t flags = *in++;
        event.kind = static_cast<StagedEvent::Kind>(flags & KindMask);
        event.time += protozero::decode_zigzag64(takeVarint(in));
        event.facts.site = static_cast<SiteId>(takeVarint(in));
        if (event.kind == StagedEvent::Kind::Whole) event.duration = static_cast<Nanos>(takeVarint(in));
        else event.offset += takeVarint(in);
        if ((flags & NewCategory) != 0) event.facts.category = static_cast<StringId>(takeVarint(in));
        if ((flags & HasArgs) != 0) lastArgs = static_cast<ArgsId>(raw(lastArgs) + takeVarint(in));
        event.facts.args = (flags & HasArgs) != 0 ? lastArgs : ArgsId::None;
        event.facts.note = (flags & HasNote) != 0 ? static_cast<NoteId>(takeVarint(in)) : NoteId::None;
        event.cpuTime = (flags & HasCpuTime) != 0 ? static_cast<Nanos>(takeVarint(in)) : kUnknownTime;
    }

    std::vector<Chunk> chunks_;
    std::size_t size_ = 0;
    bool inTimeOrder_ = true;
    Nanos lastTime_ = 0;
    std::uint64_t lastOffset_ = 0;
    StringId lastCategory_{};
    ArgsId lastArgs_{};
};

/// All that was staged for one track.
struct StagedTrack {
    Staging wholes;
    Staging edges;
    bool hasNamedEnds = false;
};

}  // namespace zs
