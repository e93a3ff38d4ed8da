#include "ui/timeline/outline_order.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/analysis/work.h"
#include "core/base/natural_order.h"
#include "core/model/labels.h"
#include "core/model/tables/wide_instants.h"

namespace zs::ui {
namespace {

/// What has less than this share of the work of the busiest of its kind is quiet.
constexpr double kQuietShare = 0.02;
/// Nor may one process fill the screen with threads that have less than this share of the whole trace's busiest.
constexpr double kMinorShare = 0.25;
constexpr std::size_t kFewThreads = 3;

Nanos runningTimeOf(const Track& thread) { return thread.schedule.runningTime(kAllTime).value_or(0); }

int emptinessOf(const Track& thread) { return thread.zoneCount > 0 ? 0 : thread.messages.empty() ? 2 : 1; }

bool isMainThread(const Trace& trace, const Track& thread) {
    // Writers that have no real ids count from 0 or 1, and then an equal pid means nothing.
    return thread.isMain || (thread.tid == trace.process(thread.process).pid && thread.tid.number > 1);
}

/// Sorts by `keyOf`, which is called once for each.
template <class Id, class KeyOf>
void sortBy(std::vector<Id>& ids, KeyOf keyOf) {
    if (ids.size() < 2) return;
    std::vector<std::pair<decltype(keyOf(ids[0])), Id>> keyed;
    keyed.reserve(ids.size());
    for (const Id id : ids) keyed.emplace_back(keyOf(id), id);
    std::ranges::stable_sort(keyed, {}, [](const auto& each) -> const auto& { return each.first; });
    for (std::size_t place = 0; place < ids.size(); ++place) ids[place] = keyed[place].second;
}

/// What decides the place of a thread or a process.
struct Standing {
    std::string name;
    double work = 0;
    std::int64_t sortIndex = 0;
    int emptiness = 0;
    int role = 0;  ///< Of equals in the file's order, the lowest comes first.
    bool mayBeQuiet = true;
};

/// Puts `ids` in order, and takes out the quiet ones if they are enough to be worth a row. `numbers` is by id.
/// After the first few, what has less work than `minor` is quiet too.
template <class Id, class StandingOf>
std::vector<Id> arrange(std::vector<Id>& ids, std::vector<std::uint32_t>& numbers, double minor,
                        StandingOf standingOf) {
    absl::flat_hash_map<Id, Standing> standings;
    absl::flat_hash_map<std::string, std::uint32_t> namesakes;
    absl::flat_hash_map<std::string, double> workOfFamily;  // numbered workers stay together, in their own order
    double most = 0;
    for (const Id id : ids) {
        const Standing& own = standings[id] = standingOf(id);
        numbers[static_cast<std::size_t>(id)] = ++namesakes[own.name];
        double& family = workOfFamily[withoutNumbers(own.name)];
        family = std::max(family, own.work);
        most = std::max(most, own.work);
    }
    sortBy(ids, [&](Id id) {
        const Standing& own = standings[id];
        // The Trace Event Format has equal sort indexes go by name.
        const bool byName = own.sortIndex != 0;
        const double family = workOfFamily[withoutNumbers(own.name)];
        const auto level = [&](double work) { return byName ? 0 : -std::floor(2 * std::log2(work + 1e-12)); };
        return std::tuple(own.emptiness, own.sortIndex, byName ? 0 : own.role,
                          level(family < 5 * own.work ? family : own.work), naturalKey(own.name), level(own.work));
    });
    for (std::size_t place = 0; place < ids.size(); ++place) {
        Standing& own = standings[ids[place]];
        own.mayBeQuiet = own.mayBeQuiet && own.work < std::max(kQuietShare * most, place < kFewThreads ? 0 : minor);
    }
    const auto isQuiet = [&](Id id) { return standings[id].mayBeQuiet; };
    std::vector<Id> quiet;
    std::ranges::copy_if(ids, std::back_inserter(quiet), isQuiet);
    if (quiet.size() < 3 || ids.size() <= 6) return {};
    std::erase_if(ids, isQuiet);
    return quiet;
}

class TrackSorter {
public:
    TrackSorter(const Trace& trace, const std::vector<double>& work, std::vector<std::uint32_t>& numbers)
        : trace_(trace),
          work_(work),
          numbers_(numbers),
          minor_(trace.processes.size() > 1 && !work.empty() ? kMinorShare * std::ranges::max(work) : 0) {}

    void sort(OutlineContents& contents) const {
        sortBy(contents.others, [&](TrackId id) {
            return std::pair(trace_.track(id).sortIndex, naturalKey(trace_.strings[trace_.track(id).name]));
        });
        sortBy(contents.counters,
               [&](std::uint32_t id) { return naturalKey(trace_.strings[trace_.counters[id].name]); });
        std::vector<TrackId> threads;
        const auto isThread = [&](TrackId id) { return trace_.track(id).kind == TrackKind::Thread; };
        std::ranges::copy_if(contents.tracks, std::back_inserter(threads), isThread);
        std::erase_if(contents.tracks, isThread);
        contents.threads = threads.size();
        sortBy(threads, [&](TrackId id) { return orderOfNamesakes(trace_.track(id)); });
        contents.quiet = arrange(threads, numbers_, minor_, [&](TrackId id) { return standingOf(id); });

        std::ranges::stable_sort(contents.tracks, {}, [&](TrackId id) {
            return std::pair(trace_.track(id).kind != TrackKind::Sections, trace_.track(id).kind);
        });
        const auto rest = std::ranges::find_if(threads, [&](TrackId id) { return roleOf(id) == kOtherThread; });
        const auto afterSections = std::ranges::find_if(
            contents.tracks, [&](TrackId id) { return trace_.track(id).kind != TrackKind::Sections; });
        contents.tracks.insert(afterSections, threads.begin(), rest);
        contents.tracks.insert(contents.tracks.end(), rest, threads.end());
    }

private:
    static constexpr int kOtherThread = 2;

    [[nodiscard]] std::tuple<int, std::int64_t, bool, Nanos, bool, std::int64_t, std::string_view> orderOfNamesakes(
        const Track& thread) const {
        const int emptiness = emptinessOf(thread);
        return {emptiness,
                thread.sortIndex,
                !isMainThread(trace_, thread),
                emptiness > 0 ? -runningTimeOf(thread) : 0,
                thread.tid.isText,
                thread.tid.number,
                trace_.strings[thread.tid.text]};
    }

    /// 0 for a main thread, and 1 for one that renders.
    [[nodiscard]] int roleOf(TrackId id) const {
        const std::string name = absl::AsciiStrToLower(std::string(trace_.strings[trace_.track(id).name]));
        if (isMainThread(trace_, trace_.track(id)) || name.ends_with("main") || name == "main thread" ||
            name == "mainthread" || name == "gamethread")
            return 0;
        return name.starts_with("render") ? 1 : kOtherThread;
    }

    [[nodiscard]] Standing standingOf(TrackId id) const {
        const Track& thread = trace_.track(id);
        const int role = roleOf(id);
        // With no zones, a row has little to show even if the thread ran.
        const double work = work_[raw(id)] / (thread.zoneCount > 0 ? 1 : 8);
        return {trackName(trace_, id), work, thread.sortIndex,
                emptinessOf(thread),   role, role > 0 || thread.zoneCount == 0};
    }

    const Trace& trace_;
    const std::vector<double>& work_;
    std::vector<std::uint32_t>& numbers_;
    double minor_;
};

}  // namespace

OutlineOrder::OutlineOrder(const Trace& trace, bool byWork)
    : processes(trace.processes.size()),
      ofProcess(trace.processes.size()),
      ofTrack(trace.tracks.size()),
      numberOfProcess(trace.processes.size(), 1),
      numberOfTrack(trace.tracks.size(), 1) {
    std::vector<double> work = byWork ? workByTrack(trace) : std::vector<double>(trace.tracks.size());
    const auto holder = [&](ProcessId process, TrackId parent) -> OutlineContents& {
        return parent == TrackId::None ? ofProcess[raw(process)] : ofTrack[raw(parent)];
    };
    for (std::uint32_t index = 0; index < trace.counters.size(); ++index) {
        const Counter& counter = trace.counters[index];
        if (!counter.isCoreState()) holder(counter.process, counter.parent).counters.push_back(index);
    }
    for (std::uint32_t index = 0; index < trace.tracks.size(); ++index) {
        const Track& track = trace.tracks[index];
        if (track.kind == TrackKind::Sampled) continue;
        OutlineContents& contents = holder(track.process, track.parent);
        const bool isOther = track.kind == TrackKind::Async || track.kind == TrackKind::Custom;
        (isOther ? contents.others : contents.tracks).push_back(TrackId{index});
        OutlineContents& process = ofProcess[raw(track.process)];
        process.zones += track.zoneCount;
        process.running = addDurations(process.running, runningTimeOf(track));
        process.work += work[index];
        if (track.parent != TrackId::None) work[raw(track.parent)] += work[index];
    }

    // A recording of a whole system lists thousands of threads that did nothing, and an instant of the whole trace
    // names a thread only because its format must.
    std::vector<std::size_t> globalInstants(trace.tracks.size());
    for (const WideInstant& instant : trace.tables[kWideInstants])
        globalInstants[raw(instant.thread)] += instant.isGlobal ? 1 : 0;
    const auto didNothing = [&](TrackId id) {
        const Track& track = trace.track(id);
        return track.kind == TrackKind::Thread && (trace.info.wholeSystem || globalInstants[raw(id)] > 0) &&
               track.zoneCount == 0 && track.messages.size() == globalInstants[raw(id)] && track.schedule.empty() &&
               track.samples.empty() && ofTrack[raw(id)].empty();
    };
    const TrackSorter sorter(trace, work, numberOfTrack);
    for (OutlineContents& contents : ofProcess) {
        std::erase_if(contents.tracks, didNothing);
        sorter.sort(contents);
    }
    for (OutlineContents& contents : ofTrack) {
        if (!contents.empty()) sorter.sort(contents);
    }

    std::iota(processes.begin(), processes.end(), 0);
    std::erase_if(processes, [&](std::uint32_t index) { return ofProcess[index].empty(); });
    sortBy(processes, [&](std::uint32_t index) {
        const Process& process = trace.processes[index];
        return std::tuple(process.sortIndex, ofProcess[index].zones == 0, !process.isReal, -ofProcess[index].running,
                          process.pid.isText, process.pid.number);
    });
    quietProcesses = arrange(processes, numberOfProcess, 0, [&](std::uint32_t index) {
        const Process& process = trace.processes[index];
        const OutlineContents& contents = ofProcess[index];
        return Standing{processName(trace, ProcessId{index}),
                        contents.work / (contents.zones > 0 ? 1 : 8),
                        process.sortIndex,
                        0,
                        (contents.zones == 0 ? 2 : 0) + (process.isReal || trace.zoneCount == 0 ? 0 : 1),
                        process.isReal};
    });
}

}  // namespace zs::ui
