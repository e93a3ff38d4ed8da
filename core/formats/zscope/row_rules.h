#pragma once

#include "core/model/trace.h"

// What makes one row of a file possible.

namespace zs::zscope {

inline bool isRange(TimeRange range) { return kAllTime.contains(range) && range.start <= range.end; }

/// How many of each thing there are. It outlives the Trace's first place in memory.
struct Counts {
    explicit Counts(const Trace& trace);

    [[nodiscard]] std::size_t of(Holds table) const { return rows[raw(table)]; }
    // By what the columns declare.
    [[nodiscard]] bool allows(const ColumnSpec& column, std::uint64_t bits) const;
    [[nodiscard]] bool allows(const Schema& schema, const Cells& row, const Cells* before) const;
    /// For records as they lie in a file, where even a bool may be any byte.
    [[nodiscard]] bool allows(const Schema& schema, const void* record, const void* before) const;

    std::array<std::size_t, raw(Holds::SystemThread) + 1> rows;
    std::size_t notes;
    std::size_t messages;
    std::uint64_t textBytes;
    std::uint64_t imageBytes;
    TimeRange bounds;
    std::uint64_t zones = 0;
    std::vector<ZoneIndex> lanes;
};

// What a declaration cannot say. Most records need nothing more.

bool isSound(const Counts& /*counts*/, const auto& /*row*/) { return true; }

inline bool isSound(const Counts& counts, const Message& message) { return counts.bounds.contains(message.time); }

inline bool isSound(const Counts& counts, const Flow& flow) {
    return std::ranges::all_of(std::array{flow.from, flow.to}, [&](FlowEnd end) {
        const auto [lane, index] = end.zone();
        return end.isInstant() ? index < counts.messages
                               : raw(lane) < counts.lanes.size() && index < counts.lanes[raw(lane)];
    });
}

inline bool isSound(const Counts& /*counts*/, const SiteStatistics& row) {
    return std::min({row.sum, row.self, row.mean, row.median, row.min, row.max, row.p99}) >= kUnknownTime;
}

inline bool isSound(const Counts& counts, const StringTable::Entry& entry) {
    return entry.offset <= counts.textBytes && entry.length <= counts.textBytes - entry.offset;
}

inline bool isSound(const Counts& counts, const FrameImages::Entry& entry) {
    return entry.shape.isPossible() && entry.packedBytes > 0 && entry.offset <= counts.imageBytes &&
           toBits(entry.packedBytes) <= counts.imageBytes - entry.offset;
}

inline bool isSound(const Counts& /*counts*/, const ValueRange& range) { return range.min <= range.max; }

inline bool isSound(const Counts& counts, const SiteTotals& totals) {
    return std::max(totals.count, totals.unfinished) <= counts.zones;
}

inline bool isSound(const Counts& counts, const BlockRun& run) {
    return raw(run.lane) < counts.lanes.size() && run.count > 0 &&
           (std::uint64_t{run.first} + run.count - 1) * kBlockZones < counts.lanes[raw(run.lane)];
}

// The same for the records of a Column, which may look at the others.

bool isSound(const Counts& counts, const auto& record, const auto& /*all*/, std::size_t /*index*/) {
    return isSound(counts, record);
}

bool isSound(const Counts& counts, const MessageIndex& message, const auto& all, std::size_t index) {
    return message < counts.messages && (index == 0 || all[index - 1] < message);
}

bool isSound(const Counts& counts, const ValueCount& entry, const auto& all, std::size_t index) {
    return entry.count > 0 && entry.count <= counts.zones && (index == 0 || all[index - 1].value < entry.value);
}

bool isSound(const Counts& /*counts*/, const StackLink& link, const auto& all, std::size_t index) {
    // Any ring of callers has a step to a later stack.
    std::size_t at = index > 0 && raw(link.caller) >= index ? index : 0;
    for (std::size_t steps = 0; at != 0 && at < all.size() && steps < all.size(); ++steps) at = raw(all[at].caller);
    return at == 0;
}

}  // namespace zs::zscope
