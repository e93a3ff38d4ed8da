// What PyTorch's profiler, Kineto, writes: work on a GPU's streams, the calls that launch it, and those that wait for
// it.
#include <absl/container/flat_hash_map.h>

#include "core/analysis/conventions/producers.h"
#include "core/analysis/find.h"
#include "core/analysis/gpu_steps.h"
#include "core/analysis/launches.h"
#include "core/analysis/scan.h"

namespace zs::conventions {
namespace {

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

bool isAmong(std::string_view text, std::initializer_list<std::string_view> all) {
    return std::ranges::find(all, text) != all.end();
}

GpuWork::Role roleOf(std::string_view name, std::string_view category) {
    if (name.starts_with("nccl") || name.starts_with("rccl") || name.starts_with("hccl") || has(name, "ncclKernel") ||
        has(name, "ncclDevKernel"))
        return GpuWork::Role::Communication;
    return has(category, "emcpy") || has(category, "emset") || name.starts_with("dma") ? GpuWork::Role::Copy
                                                                                       : GpuWork::Role::Compute;
}

/// Each rank counts its launches from 1, and a merge puts the file's name after that of each process.
std::string_view fileOf(const Trace& trace, ZoneId zone) {
    const std::string_view name = trace.strings[trace.process(processOf(trace, zone)).name];
    return name.substr(std::min(name.rfind(" ["), name.size()));
}

/// Fills in the GPU's work, and returns the calls that may wait for it.
std::vector<ZoneId> addWork(const Trace& trace, StringId correlation, Conventions& out, const std::stop_token& stop) {
    // Where a file has several programs, each device says whose it is.
    const auto keyOf = [&](ZoneId zone, std::optional<ProcessId> program) {
        return std::tuple(fileOf(trace, zone), program,
                          trace.args.find(trace.zone(zone).facts.args, correlation).value_or(ArgValue()).bits);
    };
    absl::flat_hash_map<decltype(keyOf({}, {})), ZoneId> launches;
    std::vector<ZoneId> waiters;
    scanZones(trace, allBlocks(trace), kAllTime, stop, [&](ZoneId id, const ZoneBlock& zones, ZoneIndex i) {
        if (zones.args(i) == ArgsId::None || zones.unfinished(i)) return;
        const Zone zone = zones.zone(i);
        const std::string_view category = trace.strings[zone.facts.category];
        const std::string_view name = trace.name(zone.facts.site);
        if (isAmong(category,
                    {"kernel", "Kernel", "gpu_memcpy", "Memcpy", "gpu_memset", "Memset", "mtia_ccp_events"})) {
            out.gpuWork.push_back(
                {id, zone.range(), roleOf(name, category), processOf(trace, id), std::nullopt, zone.start});
        } else if (category.ends_with("_runtime") || isAmong(category, {"Runtime", "cuda_driver"})) {
            for (const auto& key : {keyOf(id, std::nullopt), keyOf(id, processOf(trace, id))}) {
                if (std::get<2>(key) != 0) launches.emplace(key, id);
            }
            if (has(name, "Synchronize") || has(name, "Memcpy")) waiters.push_back(id);
        }
    });
    std::map<ProcessId, ProcessId> hosts;
    for (GpuWork& work : out.gpuWork) {
        const auto launch = launches.find(keyOf(work.zone, trace.process(work.host).parent));
        if (launch == launches.end()) continue;
        work.launch = launch->second;
        work.launched = trace.zone(launch->second).start;
        hosts.emplace(work.host, processOf(trace, launch->second));
        out.links.push_back({launch->second, work.zone});
    }
    for (GpuWork& work : out.gpuWork) work.host = hosts.contains(work.host) ? hosts[work.host] : work.host;
    std::ranges::stable_sort(out.gpuWork, {}, [](const GpuWork& work) { return work.time.start; });
    return waiters;
}

/// A stream stands still until the host launches more, or until another stream is done. A call that synchronises
/// returns when the last of the work that was launched before it ends.
void addGpuWaits(const Trace& trace, const std::vector<ZoneId>& waiters, Conventions& out) {
    struct Done {
        const GpuWork* work;
        Nanos busySince;  // when its stream last had to wait for the host
    };
    std::map<ProcessId, std::multimap<Nanos, Done>> byEnd;
    std::map<TrackId, Done> last;
    const auto lastEndingIn = [&](ProcessId host, TimeRange time, auto wanted) -> const Done* {
        const std::multimap<Nanos, Done>& ends = byEnd[host];
        for (auto each = std::reverse_iterator(ends.upper_bound(time.end));
             each != ends.rend() && each->first > time.start; ++each) {
            if (wanted(*each->second.work)) return &each->second;
        }
        return nullptr;
    };
    for (const GpuWork& work : out.gpuWork) {
        const TrackId stream = trace.trackOf(work.zone);
        const auto before = last.find(stream);
        const TimeRange gap{before == last.end() ? trace.bounds.start : before->second.work->time.end, work.time.start};
        const bool isStarved = work.launched > gap.start || before == last.end();
        const auto isEarlier = [&](const GpuWork& other) { return other.launched <= work.launched; };
        const Done* const other = gap.end - std::max(gap.start, work.launched) < kLaunchDelay
                                      ? nullptr
                                      : lastEndingIn(work.host, {gap.end - kLaunchDelay, gap.end}, isEarlier);
        if (other != nullptr)
            out.waits.push_back(
                {stream, {gap.start, other->work->time.end}, trace.trackOf(other->work->zone), other->busySince});
        else if (isStarved && work.launch)
            out.waits.push_back(
                {stream, {gap.start, std::min(work.launched, gap.end)}, trace.trackOf(*work.launch), gap.start});
        const Done done{&work, isStarved ? work.time.start : before->second.busySince};
        last.insert_or_assign(stream, done);
        byEnd[work.host].emplace(work.time.end, done);
    }
    for (const ZoneId call : waiters) {
        constexpr Nanos kClockError = 5'000;
        const TimeRange time = trace.zone(call).range();
        const bool isCopy = has(trace.nameOf(call), "Memcpy");
        const auto isAwaited = [&](const GpuWork& work) {
            return isCopy ? work.launch == call : work.launched <= time.start;
        };
        const Done* const done = lastEndingIn(processOf(trace, call), {time.start, time.end + kClockError}, isAwaited);
        if (done != nullptr)
            out.waits.push_back({trace.trackOf(call), time.cutTo({time.start, done->work->time.end}),
                                 trace.trackOf(done->work->zone), done->busySince});
    }
}

/// The backward pass runs on a thread of its own, while its caller stands still.
void addBackwardWaits(const Trace& trace, Conventions& out) {
    for (const auto& [thread, caller] : callersOfBackward(trace)) {
        const Lane& steps = trace.lanes[trace.track(thread).firstLane];
        const std::size_t first = out.waits.size();
        for (ZoneIndex index = 0; index < steps.size(); ++index) {
            const TimeRange time = steps.zone(index).range();
            const Nanos stillSince = trace.lastEdgeBefore(caller, time.end);
            if (out.waits.size() > first && stillSince <= out.waits.back().time.start)
                out.waits.back().time.end = time.end;
            else if (stillSince <= time.start) out.waits.push_back({caller, time, thread, time.start});
        }
    }
}

}  // namespace

void addPyTorch(const Trace& trace, Conventions& out, const std::stop_token& stop) {
    const std::optional<StringId> correlation = findArgKey(trace, "correlation");
    if (!correlation) return;
    addGpuWaits(trace, addWork(trace, *correlation, out, stop), out);
    addBackwardWaits(trace, out);
}

}  // namespace zs::conventions
