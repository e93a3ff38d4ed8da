#include "core/formats/zscope/checks.h"

#include "core/formats/zscope/row_rules.h"
#include "core/model/walk.h"

namespace zs::zscope {
namespace {

/// Checks what the declarations say of each value, and then how the tables fit together.
class ValueChecks {
public:
    ValueChecks(Trace& trace, MappedFile& file)
        : trace_(trace), file_(file), counts_(std::make_shared<const Counts>(trace)) {}

    void run() {
        const Counts& counts = *counts_;
        for (const Holds table : {Holds::String, Holds::Site, Holds::Stack, Holds::Frame, Holds::Module})
            require(counts.of(table) > 0);
        require(counts.notes > 0 && trace_.names.siteCount() == trace_.sites.size() && isRange(trace_.bounds) &&
                isRange(trace_.known()));
        for (const Bookmark& mark : trace_.marks) require(isRange(mark.time));
        walk(trace_, *this);
        checkTracks();
        checkLanes();
    }

    template <class T>
    void operator()(T& value, Role role) {
        if constexpr (std::derived_from<T, PackedTable>) checkRows(value);
        else if constexpr (std::is_scalar_v<T>)
            require(counts_->allows(columnSpec<std::remove_const_t<T>>(role), toBits(value)));
    }

    template <class T>
    void operator()(Column<T>& records, Role /*role*/) {
        if (records.empty()) return;
        // Their rule follows links to anywhere among them.
        if (const MappedBytes all = records.mapped(); std::same_as<T, StackLink> && all && file_.isPacked())
            std::ignore = all.at(0, all.size);
        addRule(records, [counts = counts_](const auto& all, std::size_t index) {
            return counts->allows(schemaOf<T>(), &all[index], index > 0 ? &all[index - 1] : nullptr) &&
                   isSound(*counts, all[index], all, index);
        });
    }

private:
    void require(bool holds) const {
        if (!holds) file_.fail(0, "its sections do not agree with each other");
    }

    void checkRows(PackedTable& table) {
        require(table.check([counts = counts_, &schema = table.schema()](const Cells& row, const Cells* before) {
            return counts->allows(schema, row, before);
        }));
    }

    template <class Row>
    void checkRows(Table<Row>& table) {
        require(table.empty() || table.check([counts = counts_](const Cells& row, const Cells* before) {
            return counts->allows(schemaOf<Row>(), row, before) && isSound(*counts, rowOf<Row>(row));
        }));
    }

    /// `isValid(all, index)`. Mapped records are checked with their page, and others now.
    template <class T, class Rule>
    void addRule(const Column<T>& records, const Rule& isValid) {
        for (std::size_t index = 0; !records.mapped() && index < records.size(); ++index)
            require(isValid(records, index));
        file_.addRule(records.mapped(), sizeof(T), [isValid](std::span<const std::uint8_t> all, std::size_t index) {
            return isValid(std::span(reinterpret_cast<const T*>(all.data()), all.size() / sizeof(T)), index);
        });
    }

    void checkTracks() {
        constexpr int kMostAncestors = 64;
        std::uint64_t nextLane = 0;
        for (std::uint32_t id = 0; id < trace_.tracks.size(); ++id) {
            Track& track = trace_.tracks[id];
            require(track.firstLane == nextLane && (nextLane += track.laneCount) <= trace_.lanes.size());
            std::uint64_t zones = 0;
            for (std::uint32_t row = 0; row < track.laneCount; ++row) {
                const Lane& lane = trace_.lanes[track.firstLane + row];
                require(raw(lane.track()) == id && lane.size() > 0 &&
                        (lane.depth() == 0 ||
                         (row > 0 && lane.depth() - 1 == trace_.lanes[track.firstLane + row - 1].depth())));
                zones += lane.size();
            }
            require(zones == track.zoneCount && track.schedule.size() == track.schedule.running.size());
            require(track.twin == TrackId::None ? track.kind != TrackKind::Sampled
                                                : raw(trace_.track(track.twin).twin) == id &&
                                                      std::minmax(track.kind, trace_.track(track.twin).kind) ==
                                                          std::minmax(TrackKind::Thread, TrackKind::Sampled));
            TrackId above = track.parent;
            for (int steps = 0; above != TrackId::None && steps < kMostAncestors; ++steps)
                above = trace_.track(above).parent;
            require(above == TrackId::None && (track.parent == TrackId::None || track.kind != TrackKind::Thread));
            for (const SampleList& list : track.samples)
                require(!list.samples.empty() &&
                        list.calls.size() == (trace_.sampleSet(list.set).countsCalls ? list.samples.size() : 0));
            checkStrip(track.schedule.running, 1);
        }
        require(nextLane == trace_.lanes.size() && trace_.zoneCount + trace_.gpuZoneCount <= counts_->zones);
    }

    /// A strip's summaries hold keys in the place of sites, so the declaration cannot check them.
    void checkSummaries(const Lane& lane, std::size_t keys) {
        for (const Column<ZoneSummary>& level : lane.levels()) {
            const auto isValid = [size = lane.size(), keys](const auto& all, std::size_t index) {
                const ZoneSummary& node = all[index];
                return isRange({node.start, node.end}) && (index == 0 || all[index - 1].end <= node.start) &&
                       node.longestIndex < size && raw(node.longestSite) < keys &&
                       std::min({node.busy, node.widestGap, node.longest}) >= 0 &&
                       std::max({node.busy, node.widestGap, node.longest}) <= node.end - node.start;
            };
            addRule(level, isValid);
        }
    }

    void checkStrip(Strip& strip, std::size_t keys) {
        require(strip.limitTo({.sites = keys}));
        checkSummaries(strip.lane(), keys);
    }

    void checkLanes() {
        const Counts& counts = *counts_;
        for (std::size_t number = 0; number < trace_.lanes.size(); ++number) {
            const bool hasChildren = number + 1 < trace_.lanes.size() && trace_.lanes[number + 1].depth() > 0;
            require(trace_.lanes[number].limitTo({counts.of(Holds::Site), counts.of(Holds::String), counts.notes,
                                                  hasChildren ? counts.lanes[number + 1] : UINT32_MAX}));
            checkSummaries(trace_.lanes[number], counts.of(Holds::Site));
        }
        for (const Counter& counter : trace_.counters) require(counter.points.isWhole());
        for (FrameSet& set : trace_.frameSets) {
            require(!set.frames.empty() && set.endOfWhole <= set.frames.size());
            checkStrip(set.frames, std::size_t{UINT32_MAX} + 1);
        }
        for (Cpu& cpu : trace_.cpus) {
            checkStrip(cpu.slices, trace_.systemThreads.size());
            if (cpu.ownSlices) checkStrip(*cpu.ownSlices, trace_.systemThreads.size());
        }
        for (Lock& lock : trace_.locks) {
            for (LockUser& user : lock.users) {
                checkStrip(user.states, raw(LockState::Waiting) + 1);
                checkStrip(user.contention, raw(LockState::Waiting) + 1);
            }
        }
    }

    Trace& trace_;
    MappedFile& file_;
    std::shared_ptr<const Counts> counts_;
};

}  // namespace

void checkValues(Trace& trace, MappedFile& file) {
    ValueChecks(trace, file).run();
    file.applyRules();
}

}  // namespace zs::zscope
