#pragma once

#include "core/builder/lane_writer.h"
#include "core/model/strip.h"

namespace zs {

class StripWriter {
public:
    explicit StripWriter(BlockStore& store) : writer_(store, TrackId::None, 0) {}
    /// As for LaneWriter.
    StripWriter(const StripWriter& other, BlockStore& store)
        : writer_(other.writer_, store), end_(other.end_), open_(other.open_) {}

    /// The spans come in time order. Clocks of different cores can disagree a little, so one that starts before
    /// the last has ended is shortened. Returns what was stored.
    TimeRange append(TimeRange span, std::uint32_t key = 0) {
        closeOpen(span.start);
        span.start = std::max(span.start, end_);
        end_ = span.end = std::max(span.end, span.start);
        writer_.append({.start = span.start, .duration = span.length(), .facts = {.site = static_cast<SiteId>(key)}});
        return span;
    }
    /// A span that lasts until the next one starts, or until closeOpen().
    void appendOpen(Nanos start, std::uint32_t key) {
        closeOpen(start);
        open_ = {start, key};
    }
    void closeOpen(Nanos end) {
        if (const auto open = std::exchange(open_, std::nullopt)) append({open->first, end}, open->second);
    }
    void rest() { writer_.rest(); }
    [[nodiscard]] ZoneIndex size() const { return writer_.size(); }
    Strip finish() { return Strip(writer_.finish()); }

private:
    LaneWriter writer_;
    Nanos end_ = -kTimeLimit;
    std::optional<std::pair<Nanos, std::uint32_t>> open_;
};

}  // namespace zs
