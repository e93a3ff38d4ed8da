#include "core/analysis/explain/own_time.h"

#include "core/base/error.h"
#include "core/base/search.h"

namespace zs {
namespace {

/// Adds up what happened in the self time of one name, on both sides.
class Tally {
public:
    Tally(const Inquiry& inquiry, const Profile& profile, SiteId site, double weight)
        : inquiry_(inquiry), profile_(profile), site_(site), weight_(weight) {}

    /// Calls `add(row, member, factor)` for the rows of `tableOf(thread)`, which may be null, that `isOf` that thread.
    template <class TableOf, class IsOf, class Add>
    void forEachRow(TableOf tableOf, IsOf isOf, Add add) const {
        constexpr std::size_t kMostRows = 2000;
        for (const Side side : {Side::Slow, Side::Typical}) {
            const std::vector<Stint>& stints = profile_.stints[raw(side)];
            for (const Stint& stint : stints) {
                throwIfStopped(inquiry_.stop);
                const auto* const table = tableOf(stint.track);
                if (table == nullptr) continue;
                const auto [first, last] =
                    indexesIn(stint.time, table->size(), [&](std::size_t row) { return (*table)[row].time; });
                // Of very many, an even share stands for all.
                const std::size_t stride =
                    (last - first) / std::max<std::size_t>(200, 10 * kMostRows / stints.size()) + 1;
                for (std::size_t index = first; index < last; index += stride) {
                    const auto row = (*table)[index];
                    if (!isOf(row, stint.track) || !isOwnTime(stint, row.time)) continue;
                    add(row, side == Side::Slow ? &Amounts::actual : &Amounts::expected,
                        static_cast<double>(stride) * (side == Side::Slow ? 1 : weight_));
                }
            }
        }
    }

    template <class Add>
    void forEachSample(SampleSetId set, Add add) const {
        const auto tableOf = [&](TrackId thread) {
            const SampleList* const list = inquiry_.trace.track(thread).samplesIn(set);
            return list != nullptr ? &list->samples : nullptr;
        };
        forEachRow(tableOf, [](const Sample&, TrackId) { return true; }, add);
    }

private:
    [[nodiscard]] bool isOwnTime(const Stint& stint, Nanos time) const {
        const std::optional<ZoneId> zone = inquiry_.trace.innermostAt(stint.track, time);
        if (site_ == SiteId::None) return zone == stint.zone;
        return zone && inquiry_.keyOf(inquiry_.trace.zone(*zone).facts.site) == inquiry_.keyOf(site_);
    }

    const Inquiry& inquiry_;
    const Profile& profile_;
    SiteId site_;
    double weight_;
};

std::optional<Amounts> ifGrown(Amounts amounts, double least) {
    return amounts.actual > 2 * amounts.expected && amounts.actual - amounts.expected >= least ? std::optional(amounts)
                                                                                               : std::nullopt;
}

std::vector<OwnTime::Function> grownFunctions(const Trace& trace, const Tally& tally, SampleSetId set) {
    constexpr std::size_t kMostFunctions = 3;
    constexpr double kFewestSamples = 3;
    std::map<StringId, Amounts> times;
    std::map<StringId, double> samples;
    tally.forEachSample(set, [&](const Sample& sample, double Amounts::* side, double factor) {
        const StringId function = trace.stacks[sample.stack].function;
        times[function].*side += static_cast<double>(sample.weight) * factor;
        if (side == &Amounts::actual) samples[function] += factor;
    });
    std::vector<OwnTime::Function> functions;
    for (const auto& [name, time] : times) {
        if (name != StringId::Empty && samples[name] >= kFewestSamples && time.actual > 1.5 * time.expected)
            functions.push_back({name, time});
    }
    const auto growth = [](const OwnTime::Function& function) { return function.time.actual - function.time.expected; };
    std::ranges::stable_sort(functions, std::greater(), growth);
    const double least = functions.empty() ? 0 : growth(functions.front()) / 10;
    std::erase_if(functions, [&](const OwnTime::Function& function) { return growth(function) < least; });
    functions.resize(std::min(functions.size(), kMostFunctions));
    return functions;
}

}  // namespace

OwnTime ownTimeOf(const Inquiry& inquiry, const Profile& profile, SiteId site, double weight) {
    const Trace& trace = inquiry.trace;
    const Tally tally(inquiry, profile, site, weight);
    OwnTime own;
    if (const auto set = trace.mainSamples(); set && trace.sampleSet(*set).unit == SampleUnit::Nanoseconds)
        own.functions = grownFunctions(trace, tally, *set);

    Amounts faults;
    for (std::uint32_t set = 0; set < trace.sampleSets.size(); ++set) {
        if (trace.sampleSets[set].name.find("fault") == std::string::npos) continue;
        tally.forEachSample(SampleSetId{set}, [&](const Sample& sample, double Amounts::* side, double factor) {
            faults.*side += static_cast<double>(sample.weight) * factor;
        });
        break;
    }
    own.pageFaults = ifGrown(faults, 10);

    Amounts count;
    Amounts bytes;
    for (const MemoryPool& pool : trace.memoryPools) {
        tally.forEachRow([&](TrackId) { return &pool.allocations; },
                         [](const Allocation& allocation, TrackId thread) { return allocation.thread == thread; },
                         [&](const Allocation& allocation, double Amounts::* side, double factor) {
                             count.*side += factor;
                             bytes.*side += static_cast<double>(allocation.size) * factor;
                         });
    }
    if (ifGrown(count, 10) || ifGrown(bytes, 1 << 20)) {
        own.allocations = count;
        own.bytes = bytes;
    }
    return own;
}

std::optional<double> frequencyDuring(const Trace& trace, std::span<const Stint> stints) {
    std::map<std::uint16_t, const Series*> ofCore;
    for (const Counter& counter : trace.counters) {
        if (counter.cpu && counter.unit == CounterUnit::Kilohertz) ofCore[*counter.cpu] = &counter.points;
    }
    if (ofCore.empty()) return std::nullopt;
    double cycles = 0;
    double known = 0;
    double all = 0;
    for (const Stint& stint : stints) {
        const Schedule& runs = trace.track(stint.track).schedule;
        for (std::size_t index = runs.firstRunFrom(stint.time.start);
             index < runs.size() && runs.timeOf(index).start < stint.time.end; ++index) {
            const TimeRange time = runs.timeOf(index).cutTo(stint.time);
            all += static_cast<double>(time.length());
            const auto core = ofCore.find(runs[index].cpu);
            if (core == ofCore.end()) continue;
            const Series& points = *core->second;
            for (std::size_t at = std::max<std::size_t>(points.firstFrom(time.start + 1), 1) - 1;
                 at < points.size() && points[at].time < time.end; ++at) {
                const auto length = static_cast<double>(
                    time.cutTo({points[at].time, at + 1 < points.size() ? points[at + 1].time : kTimeLimit}).length());
                known += length;
                cycles += length * points[at].value;
            }
        }
    }
    return known > all / 2 && cycles > 0 ? std::optional(cycles / known) : std::nullopt;
}

}  // namespace zs
