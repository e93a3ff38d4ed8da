#include "core/analysis/gpu_steps.h"

#include <numeric>

#include "core/analysis/distribution.h"
#include "core/base/search.h"

namespace zs {
namespace {

/// Times that do not overlap, in order, and their running sum.
class Cover {
public:
    /// In order of their starts.
    void add(TimeRange time) {
        if (!spans_.empty() && time.start <= spans_.back().end) {
            spans_.back().end = std::max(spans_.back().end, time.end);
            return;
        }
        before_.push_back(spans_.empty() ? 0 : before_.back() + spans_.back().length());
        spans_.push_back(time);
    }
    [[nodiscard]] Nanos in(TimeRange range) const { return upTo(range.end) - upTo(range.start); }
    [[nodiscard]] Nanos end() const { return spans_.back().end; }

private:
    [[nodiscard]] Nanos upTo(Nanos time) const {
        const auto after =
            static_cast<std::size_t>(std::ranges::lower_bound(spans_, time, {}, &TimeRange::start) - spans_.begin());
        return after == 0 ? 0 : before_[after - 1] + std::min(time, spans_[after - 1].end) - spans_[after - 1].start;
    }

    std::vector<TimeRange> spans_;
    std::vector<Nanos> before_;
};

struct Rank {
    void add(const Trace& trace, const GpuWork& own) {
        if (!work.empty() && own.time.start > busy.end()) {
            const TimeRange gap{busy.end(), own.time.start};
            if (own.launch && own.launched > gap.start) forHost.add(gap);
            else if (gap.length() < kLaunchDelay ||
                     (own.launch && trace.zone(*own.launch).end() > gap.start + gap.length() / 2))
                forLaunch.add(gap);
        }
        work.push_back(&own);
        busy.add(own.time);
        if (own.role == GpuWork::Role::Copy) return;
        kernels.add(own.time);
        (own.role == GpuWork::Role::Compute ? compute : communication).add(own.time);
        if (own.role == GpuWork::Role::Compute) computeByStream[trace.trackOf(own.zone)] += own.time.length();
    }

    [[nodiscard]] GpuStep measure(ProcessId rank, std::string title, TimeRange time) const {
        return {rank,
                std::move(title),
                time,
                compute.in(time),
                communication.in(time),
                compute.in(time) + communication.in(time)-kernels.in(time),
                busy.in(time)-kernels.in(time),
                time.length() - busy.in(time),
                forHost.in(time),
                forLaunch.in(time),
                forOtherStream.in(time)};
    }

    std::vector<const GpuWork*> work;
    std::map<TrackId, Nanos> computeByStream;
    Cover busy, kernels, compute, communication, forHost, forLaunch, forOtherStream;
};

/// PyTorch's NVTX ranges number each call: `aten::mul, seq = 12, op_id = 34`.
std::string_view operatorOf(std::string_view name) {
    return name.substr(0, std::min({name.find(", seq = "), name.find(", op_id = "), name.find(", sizes = ")}));
}

}  // namespace

std::vector<GpuStep> gpuSteps(const Trace& trace, const Conventions& conventions) {
    std::map<ProcessId, Rank> devices;
    for (const GpuWork& work : conventions.gpuWork) devices[work.host].add(trace, work);
    std::vector<GpuStep> steps;
    for (auto& [rank, device] : devices) {
        const auto main =
            std::ranges::max_element(device.computeByStream, {}, [](const auto& entry) { return entry.second; });
        for (const KnownWait& wait :
             conventions.waitsOn(main == device.computeByStream.end() ? TrackId::None : main->first)) {
            if (trace.track(wait.source).process != rank) device.forOtherStream.add(wait.time);
        }
        const TimeRange all{device.work.front()->time.start, device.busy.end()};
        std::ranges::stable_sort(device.work, {}, &GpuWork::launched);
        const auto set = std::ranges::find_if(conventions.frames, [&, own = rank](const auto& each) {
            return each->facts[0].thread != TrackId::None && trace.track(each->facts[0].thread).process == own;
        });
        auto next = device.work.begin();
        Nanos done = all.start;
        for (const FrameFacts& step : set == conventions.frames.end() ? std::span<const FrameFacts>() : (*set)->facts) {
            for (; next != device.work.end() && (*next)->launched < step.time.start; ++next)
                done = std::max(done, (*next)->time.end);
            const Nanos start = done;
            for (; next != device.work.end() && (*next)->launched < step.time.end; ++next)
                done = std::max(done, (*next)->time.end);
            if (done > start) steps.push_back(device.measure(rank, step.title, {start, done}));
        }
        steps.push_back(device.measure(rank, "", all));
    }
    return steps;
}

std::vector<KernelCost> kernelCosts(const Trace& trace, const Conventions& conventions) {
    std::map<SiteId, KernelCost> costs;
    std::map<std::pair<SiteId, std::string_view>, Nanos> byLauncher;
    for (const GpuWork& work : conventions.gpuWork) {
        const SiteId site = trace.zone(work.zone).facts.site;
        KernelCost& cost = costs.try_emplace(site, KernelCost{.site = site, .longest = work.zone}).first->second;
        ++cost.count;
        cost.total = addDurations(cost.total, work.time.length());
        if (work.time.length() > trace.zone(cost.longest).duration) cost.longest = work.zone;
        const std::optional<ZoneId> launcher = work.launch ? trace.parentOf(*work.launch) : std::nullopt;
        if (!launcher) continue;
        const std::string_view name = operatorOf(trace.nameOf(*launcher));
        Nanos& time = byLauncher[{site, name}];
        time = addDurations(time, work.time.length());
        if (time > cost.byLauncher) std::tie(cost.launcher, cost.byLauncher) = std::pair(name, time);
    }
    std::vector<KernelCost> list;
    list.reserve(costs.size());
    for (const auto& entry : costs) list.push_back(entry.second);
    std::ranges::stable_sort(list, std::greater(), &KernelCost::total);
    return list;
}

std::optional<Straggler> findStraggler(std::span<const GpuStep> steps) {
    std::vector<std::pair<Nanos, ProcessId>> ranks;
    for (const GpuStep& step : steps) {
        if (step.title.empty() && step.communication > 0) ranks.emplace_back(step.communication, step.rank);
    }
    if (ranks.size() < 2) return std::nullopt;
    std::ranges::sort(ranks);
    const Straggler last{ranks[0].second, ranks[0].first, ranks[(ranks.size() + 1) / 2].first};
    return last.communication < last.ofOthers - last.ofOthers / 50 ? std::optional(last) : std::nullopt;
}

}  // namespace zs
