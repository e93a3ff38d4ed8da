#pragma once

#include <string>
#include <vector>

#include "core/base/language.h"
#include "core/model/strip.h"

namespace zs {

/// What is known of a frame that was made from zones.
struct FrameFacts {
    TimeRange time;  ///< It may reach into the next frame, which the strip cannot say.
    Nanos deadline = 0;  ///< How long it was allowed to take; 0 if that is not known.
    std::optional<bool> isLate;  ///< Through its own fault, where the recorder judged that.
    std::string verdict;  ///< In the recorder's words.
    std::string title;  ///< In the place of its number.
    TrackId thread = TrackId::None;
    TrackId secondThread = TrackId::None;  ///< It finishes the frame, from `handedOver` on.
    Nanos handedOver = 0;
};

/// The key of a frame is the index of its image plus 1, or 0.
struct FrameSet {
    std::string name;  ///< Empty for the program's main loop.
    Strip frames;
    bool continuous = true;  ///< Each frame ends where the next begins.
    /// Frames before and after these only fill the time, such as start-up and the last, which was cut short.
    ZoneIndex firstWhole = 0;
    ZoneIndex endOfWhole = 0;
    std::vector<std::string> openingTitles;  ///< For the first frames, in the place of a number.
    std::int64_t numberOfFirst = 1;
    /// For each frame or for none. A trace's own sets have none, so no file holds them.
    std::vector<FrameFacts> facts;

    [[nodiscard]] std::string title(const Language& tr = {}) const { return name.empty() ? tr("Frames") : name; }
    /// Such as `Frame 78`.
    [[nodiscard]] std::string frameTitle(ZoneIndex index, const Language& tr = {}) const;
    [[nodiscard]] TimeRange timeOf(ZoneIndex index) const {
        return facts.empty() ? frames.range(index) : facts[index].time;
    }
    [[nodiscard]] std::optional<Nanos> deadlineOf(ZoneIndex index) const {
        return facts.empty() || facts[index].deadline == 0 ? std::nullopt : std::optional(facts[index].deadline);
    }
    /// The longest of the frames [first, last), which must not be empty.
    [[nodiscard]] ZoneIndex longestOf(ZoneIndex first, ZoneIndex last) const;
    /// The longest whole frame.
    [[nodiscard]] std::optional<ZoneIndex> worst() const {
        return firstWhole < endOfWhole ? std::optional(longestOf(firstWhole, endOfWhole)) : std::nullopt;
    }

    static void describe(auto&& column) {
        column("name", &FrameSet::name);
        column("frames", &FrameSet::frames);
        column("continuous", &FrameSet::continuous);
        column("first_whole", &FrameSet::firstWhole);
        column("end_of_whole", &FrameSet::endOfWhole);
        column("opening_titles", &FrameSet::openingTitles);
        column("number_of_first", &FrameSet::numberOfFirst);
    }
};

}  // namespace zs
