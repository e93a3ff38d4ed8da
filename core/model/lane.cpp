#include "core/model/lane.h"

#include <bit>

#include "core/base/limits.h"
#include "core/base/search.h"

namespace zs {
namespace {

ZoneSummary summaryOf(Nanos start, Nanos duration, ZoneIndex index, SiteId site) {
    return {.start = start,
            .end = start + duration,
            .busy = duration,
            .widestGap = 0,
            .longest = duration,
            .longestIndex = index,
            .longestSite = site};
}

/// Calls `take(span)` for the block's zones in `range`. Those shorter than a step, which is 2 to the power of `shift`,
/// share a span if they start in the same step.
template <class Take>
void mergeSlivers(const ZoneBlock& zones, ZoneIndex first, TimeRange range, int shift, Take take) {
    const auto offsets = zones.unpack(ZoneBlock::Start);
    const auto durations = zones.unpack(ZoneBlock::Duration);
    const Nanos origin = zones.start(0);
    const auto startOf = [&](ZoneIndex i) { return origin + static_cast<Nanos>(offsets[i]); };
    const auto endOf = [&](ZoneIndex i) { return startOf(i) + static_cast<Nanos>(durations[i]); };
    ZoneIndex from = 0;
    ZoneIndex to = zones.size();
    while (from < to && endOf(from) < range.start) ++from;
    while (from < to && startOf(to - 1) > range.end) --to;

    // This loop is most of a dense frame. No branch predictor can guess where a span ends, so it uses masks.
    struct Sum {
        ZoneIndex end;
        std::uint64_t busy;
        std::uint64_t widestGap;
        std::uint64_t longest;  // a duration, above the place from the block's end
    };
    std::array<Sum, kBlockZones + 1> sums;  // NOLINT(cppcoreguidelines-pro-type-member-init): written before read
    Sum sum{};
    std::size_t count = 0;
    Nanos openStep = INT64_MIN;
    std::uint64_t lastEnd = 0;
    for (ZoneIndex i = from; i < to; ++i) {
        const std::uint64_t duration = durations[i];
        const Nanos wide = -static_cast<Nanos>(duration >> shift != 0);
        const Nanos ownStep = startOf(i) >> shift;
        const std::uint64_t keep = -static_cast<std::uint64_t>(((ownStep ^ openStep) | wide) == 0);
        count += 1 + keep;
        sum = {i + 1, (sum.busy & keep) + duration, std::max(sum.widestGap, offsets[i] - lastEnd) & keep,
               std::max(sum.longest & keep, duration * kBlockZones + (kBlockZones - 1 - i))};
        sums[count] = sum;
        lastEnd = offsets[i] + duration;
        openStep = ownStep;  // after a wide zone, the next starts in a later step
    }
    for (const Sum& each : std::span(sums).subspan(1, count)) {
        const ZoneIndex longest = kBlockZones - 1 - each.longest % kBlockZones;
        take({{startOf(from), endOf(each.end - 1), static_cast<Nanos>(each.busy), static_cast<Nanos>(each.widestGap),
               static_cast<Nanos>(durations[longest]), first + longest, zones.site(longest)},
              first + from,
              each.end - from});
        from = each.end;
    }
}

}  // namespace

Lane Lane::fork(const ByteHeap& heap) const {
    Lane other(heap, track_, depth_);
    other.packedBytes_ = packedBytes_;
    other.size_ = size_;
    other.hasNotes_ = hasNotes_;
    other.offsets_ = offsets_.fork();
    for (const Column<ZoneSummary>& level : levels_) other.levels_.push_back(level.fork());
    return other;
}

void Lane::map(MappedBytes blocks, Column<std::uint64_t> offsets) {
    mapped_ = blocks;
    packedBytes_ = blocks.size;
    offsets_ = std::move(offsets);
}

bool Lane::limitTo(const ZoneLimits& limits) {
    std::size_t count = (std::size_t{size_} + kBlockZones - 1) / kBlockZones;
    if (count > 0)
        checks_ =
            std::make_unique<Checks>(Checks{limits, std::vector<std::atomic<std::uint64_t>>(offsets_.size() / 64 + 1)});
    return size_ <= limit::kRowZones.most && offsets_.size() == count &&
           std::ranges::all_of(levels_,
                               [&](const Column<ZoneSummary>& level) {
                                   return count > 0 && level.size() == std::exchange(count, count / kFanOut);
                               }) &&
           count == 0;
}

const std::uint8_t* Lane::mappedBlock(std::uint32_t block) const {
    const std::uint64_t offset = offsets_[block];
    const std::uint8_t* const bytes = mapped_.at(offset, ZoneBlock::kMaxBytes);
    std::atomic<std::uint64_t>& passed = checks_->passed[block / 64];
    const std::uint64_t bit = std::uint64_t{1} << (block % 64);
    if ((passed.load(std::memory_order_relaxed) & bit) != 0) return bytes;
    const ZoneSummary& summary = blockSummary(block);
    if (!ZoneBlock::isValid({bytes, mapped_.size - offset}, {summary.start, summary.end}, sizeOfBlock(block),
                            checks_->limits))
        mapped_.pages->fail(mapped_.offset + offset, "a block of zones is impossible");
    passed.fetch_or(bit, std::memory_order_relaxed);
    return bytes;
}

void Lane::appendBlock(std::uint64_t offset, std::size_t bytes, std::span<const Zone> zones) {
    limit::require(limit::kRowZones, std::uint64_t{size_} + zones.size());
    assert(size_ % kBlockZones == 0 && (size_ == 0 || levels_[0].back().end <= zones.front().start));
    packedBytes_ += bytes;
    ZoneSummary node;
    for (const Zone& zone : zones) {
        const ZoneSummary one = summaryOf(zone.start, zone.duration, size_++, zone.facts.site);
        if (&zone == zones.data()) node = one;
        else node.extend(one);
        hasNotes_ = hasNotes_ || zone.facts.note != NoteId::None;
    }
    offsets_.push(offset);
    for (std::size_t level = 0;; ++level) {
        if (level == levels_.size()) levels_.emplace_back();
        Column<ZoneSummary>& nodes = levels_[level];
        nodes.push(node);
        if (nodes.size() % kFanOut != 0) return;
        node = nodes[nodes.size() - kFanOut];
        for (std::size_t i = nodes.size() - kFanOut + 1; i < nodes.size(); ++i) node.extend(nodes[i]);
    }
}

ZoneIndex Lane::firstEndingFrom(Nanos time) const {
    const auto at = partitionPoint(0U, blockCount(), [&](std::uint32_t b) { return blockSummary(b).end < time; });
    if (at == blockCount()) return size_;
    const ZoneBlock zones = block(at);
    return at * kBlockZones +
           partitionPoint(0U, zones.size(), [&](ZoneIndex i) { return zones.start(i) + zones.duration(i) < time; });
}

ZoneIndex Lane::firstStartingFrom(Nanos time) const {
    const auto after = partitionPoint(0U, blockCount(), [&](std::uint32_t b) { return blockSummary(b).start < time; });
    if (after == 0) return 0;
    const ZoneBlock zones = block(after - 1);
    return (after - 1) * kBlockZones +
           partitionPoint(0U, zones.size(), [&](ZoneIndex i) { return zones.start(i) < time; });
}

template <class TakeWhole, class TakeBlock>
void Lane::descend(TimeRange range, TakeWhole takeWhole, TakeBlock takeBlock) const {
    const auto visit = [&](const auto& self, std::size_t level, std::size_t index) -> void {
        const ZoneSummary& node = levels_[level][index];
        if (node.end < range.start || node.start > range.end) return;
        const std::size_t width = std::size_t{kBlockZones} << (kFanOutBits * level);
        const auto first = static_cast<ZoneIndex>(index * width);
        if (takeWhole(Span{node, first, static_cast<ZoneIndex>(std::min<std::size_t>(width, size_ - first))})) return;
        if (level > 0) {
            for (std::size_t child = 0; child < kFanOut; ++child) self(self, level - 1, index * kFanOut + child);
            return;
        }
        takeBlock(block(static_cast<std::uint32_t>(index)), first);
    };
    // Each level ends in a few nodes that have no parent yet.
    std::size_t covered = 0;
    for (std::size_t level = levels_.size(); level-- > 0; covered *= kFanOut) {
        for (; covered < levels_[level].size(); ++covered) visit(visit, level, covered);
    }
}

template <class Within>
std::optional<ZoneIndex> Lane::longest(TimeRange range, Within within) const {
    std::optional<ZoneIndex> best;
    Nanos most = -1;
    const auto take = [&](const Span& span) {
        if (!within(span)) return false;
        if (span.longest > most) best = span.longestIndex;
        most = std::max(most, span.longest);
        return true;
    };
    descend(range, take, [&](const ZoneBlock& zones, ZoneIndex first) {
        for (ZoneIndex i = 0; i < zones.size() && zones.start(i) <= range.end; ++i) {
            const Span zone{summaryOf(zones.start(i), zones.duration(i), first + i, zones.site(i)), first + i, 1};
            if (zone.end >= range.start) take(zone);
        }
    });
    return best;
}

ZoneSummary Lane::whole() const {
    ZoneSummary all;
    const auto add = [&](const Span& span) {
        if (span.first == 0) all = static_cast<const ZoneSummary&>(span);
        else all.extend(span);
        return true;
    };
    descend(kAllTime, add, [](const ZoneBlock& /*zones*/, ZoneIndex /*first*/) {});
    return all;
}

std::optional<Nanos> Lane::busyIn(TimeRange range) const {
    std::optional<Nanos> busy;
    const auto addBlock = [&](const ZoneBlock& zones, ZoneIndex /*first*/) {
        ZoneIndex i = partitionPoint(0U, zones.size(),
                                     [&](ZoneIndex at) { return zones.start(at) + zones.duration(at) < range.start; });
        for (Nanos start = 0; i < zones.size() && (start = zones.start(i)) <= range.end; ++i)
            busy = busy.value_or(0) + (std::min(start + zones.duration(i), range.end) - std::max(start, range.start));
    };
    // Most ranges are short, and end in the block in which they start.
    const auto first =
        partitionPoint(0U, blockCount(), [&](std::uint32_t b) { return blockSummary(b).end < range.start; });
    if (first == blockCount()) return busy;
    if (blockSummary(first).end > range.end) {
        addBlock(block(first), 0);
        return busy;
    }
    const auto addWhole = [&](const Span& span) {
        if (!range.contains({span.start, span.end})) return false;
        busy = addDurations(busy.value_or(0), span.busy);
        return true;
    };
    descend(range, addWhole, addBlock);
    return busy;
}

std::optional<ZoneIndex> Lane::longestIn(TimeRange range) const {
    return longest(range, [&](const Span& span) { return span.count == 1 || range.contains({span.start, span.end}); });
}

ZoneIndex Lane::longestOf(ZoneIndex first, ZoneIndex last) const {
    const auto within = [&](const Span& span) { return span.first >= first && span.first + span.count <= last; };
    return longest({zone(first).start, zone(last - 1).end()}, within).value_or(first);
}

std::size_t Lane::summarize(TimeRange range, Nanos step, std::vector<Span>& out) const {
    out.clear();
    std::size_t unpacked = 0;
    const int shift = std::countr_zero(static_cast<std::uint64_t>(step));
    // Whole buckets only, or the spans at the edges would change with every pan.
    range = {(range.start >> shift) * step, (range.end >> shift) * step + (step - 1)};

    const auto take = [&](const Span& span) {
        Span* const last = out.empty() ? nullptr : &out.back();
        if (last == nullptr || span.longest >= step || last->longest >= step ||
            span.start >> shift != last->start >> shift)
            return out.push_back(span);
        last->extend(span);
        last->count += span.count;
    };
    descend(
        range,
        [&](const Span& span) {
            // With no gap or zone as wide as a step, opening the node would only paint the same pixels.
            const bool solid =
                span.longest < step && span.widestGap < step && (span.end - span.start) / kSolidSteps < step;
            if (solid) take(span);
            return solid;
        },
        [&](const ZoneBlock& zones, ZoneIndex first) {
            mergeSlivers(zones, first, range, shift, take);
            ++unpacked;
        });
    return unpacked;
}

}  // namespace zs
