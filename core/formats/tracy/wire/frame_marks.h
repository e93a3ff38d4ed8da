#pragma once

#include "core/formats/tracy/wire/in_order.h"
#include "core/formats/tracy/wire/threads.h"

namespace zs::tracy::wire {

/// What divides the whole program's run: frames, their pictures, and sections.
class FrameMarks {
public:
    FrameMarks(const Welcome& welcome, TraceBuilder& builder, Names& names, Threads& threads, Lookout& lookout);

    /// Takes over the last frame of each set, and the sections that are open.
    void inherit(const FrameMarks& older, Heritage& heritage);
    void take(const Event& event);
    std::size_t settle();
    void addFrames(Snapshot& snapshot);
    void addSections(Snapshot& snapshot);

private:
    struct Set {
        bool continuous = true;
        Column<FrameRecord> frames;
        std::size_t dropped = 0;  ///< How many came before these.
        std::optional<StripWriter> packed;
        std::size_t packedCount = 0;
    };
    struct Section {
        std::uint16_t category = 0;
        std::optional<Nanos> start;
        Nanos end = kNever;
        StringId text{};
    };

    void takeMark(const Event& event);
    void takeImage(const Event& event);

    FrameSet& addSet(Snapshot& snapshot, const std::vector<const Set*>& sets, bool isMain) const;

    const Welcome& welcome_;
    TraceBuilder& builder_;
    Names& names_;
    Threads& threads_;
    Lookout& lookout_;
    std::size_t madeUp_ = 0;  // the frames with which the main set opens
    InOrder<Set> sets_;  // the main one first
    InOrder<Set> vsyncs_;
    std::string nextImage_;
    FrameImages images_;
    Map<std::uint64_t, std::uint32_t> imageOfFrame_;
    InOrder<Section> sections_;
    Map<std::uint16_t, StringId> categories_;
    Map<std::uint16_t, TrackId> sectionTracks_;
};

}  // namespace zs::tracy::wire
