#pragma once

#include "core/formats/tracy/wire/in_order.h"
#include "core/formats/tracy/wire/threads.h"

namespace zs::tracy::wire {

/// What divides the whole program's run: frames, their pictures, and sections.
class FrameMarks {
public:
    FrameMarks(const Welcome& welcome, Names& names, Threads& threads);

    void take(const Event& event);
    /// This sets the snapshot's first time.
    void addFrames(Snapshot& snapshot);
    void addSections(Snapshot& snapshot);

private:
    struct Set {
        bool continuous = true;
        Column<FrameRecord> frames;
    };
    struct Section {
        std::uint16_t category = 0;
        std::optional<Nanos> start;
        Nanos end = kNever;
        StringId text{};
    };

    void takeMark(const Event& event);
    void takeImage(const Event& event);

    const Welcome& welcome_;
    Names& names_;
    Threads& threads_;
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
