#include "ui/spot_facts.h"

#include "core/analysis/locks.h"
#include "core/analysis/neighbours.h"
#include "core/analysis/stacks.h"
#include "core/analysis/zone_contents.h"
#include "core/model/labels.h"
#include "ui/widgets/text.h"
#include "ui/zone_look.h"

namespace zs::ui {
namespace {

using Way = SpotFacts::Way;

class FactFinder {
public:
    FactFinder(const Trace& trace, const Spot& spot)
        : trace_(trace), spot_(spot), time_(timeOf(trace, spot).value_or(TimeRange())) {}

    SpotFacts find() && {
        facts_.tint = color::kText;
        if (spot_.thread != TrackId::None) facts_.subtitle = trackTitle(trace_, spot_.thread);
        if (time_.length() > 0) add(tr("Time"), durationText(time_.length()));
        add(time_.length() > 0 ? tr("Start") : tr("At"), timeText(time_.start));
        switch (spot_.kind) {
            case Spot::Kind::Running: run(); break;
            case Spot::Kind::CoreSlice: coreSlice(); break;
            case Spot::Kind::CounterPoint: counterPoint(); break;
            case Spot::Kind::Sample: sample(); break;
            case Spot::Kind::Lock: lock(); break;
            case Spot::Kind::Flow: flow(); break;
            default: gap();
        }
        zoneAround(spot_.thread);
        return std::move(facts_);
    }

private:
    void add(std::string_view label, std::string_view value, std::optional<Place> link = {}, Way way = Way::Aside,
             std::string remark = {}) {
        facts_.lines.push_back({std::string(label), std::string(value), std::move(remark), link, way});
    }

    void zoneAround(TrackId thread) {
        if (thread == TrackId::None) return;
        if (const std::optional<ZoneId> zone = trace_.innermostAt(thread, time_.start + time_.length() / 2))
            add(tr("In"), trace_.nameOf(*zone), FlowEnd(*zone));
    }

    void waker(const Run& run) {
        if (run.waker != SystemThreadId::None)
            add(tr("Woken by"), systemThreadTitle(trace_, run.waker), runAt(trace_, run.waker, run.ready()), Way::Back);
        else if (run.wokenFromIdle) add(tr("Woken by"), tr("a timer or an interrupt"));
    }

    void run() {
        const Track& thread = trace_.track(spot_.thread);
        const Run run = thread.schedule[spot_.index];
        facts_.title = tr("Running");
        facts_.tint = readable(color::kRunning);
        if (!thread.isFiber)
            add(tr("Core"), std::to_string(run.cpu), coreSliceAt(trace_, run.cpu, run.time.start), Way::On);
        if (run.priority) add(tr("Priority"), std::to_string(*run.priority));
        if (run.host != TrackId::None)
            add(tr("On thread"), trackTitle(trace_, run.host), stateAt(trace_, run.host, run.time.start));
        waker(run);
        if (run.endReason != StringId::Empty)
            add(tr("Then"), trace_.strings[run.endReason], neighbourOf(trace_, spot_, true));
    }

    void gap() {
        const Track& thread = trace_.track(spot_.thread);
        const Schedule& runs = thread.schedule;
        const bool isReady = spot_.kind == Spot::Kind::Ready;
        facts_.title = isReady ? tr("Ready, waiting for a core") : tr("Waiting");
        if (isReady) facts_.tint = readable(color::kReady);
        if (spot_.index > 0) {
            const Run last = runs[spot_.index - 1];
            if (last.endReason != StringId::Empty) add(tr("Reason"), trace_.strings[last.endReason]);
            if (!isReady && last.blockedIn != StringId::Empty) add(tr("Blocked in"), trace_.strings[last.blockedIn]);
            if (!isReady && last.waitedForIo) add(tr("On I/O"), *last.waitedForIo ? tr("yes") : tr("no"));
            facts_.stack = waitStackAfter(trace_, thread, spot_.index - 1);
            const bool wasPreempted = isReady && last.time.end == time_.start && !thread.isFiber;
            if (const auto slice = wasPreempted ? coreSliceAt(trace_, last.cpu, time_.start + 1) : std::nullopt)
                add(tr("Pre-empted by"), systemThreadTitle(trace_, threadOf(*slice)), slice, Way::Back);
        }
        if (spot_.index == runs.size()) return;
        const Run next = runs[spot_.index];
        waker(next);
        if (next.seen == Run::Seen::OnlyWake || thread.isFiber) return;
        if (const auto slice = isReady ? coreSliceAt(trace_, next.cpu, time_.end - 1) : std::nullopt)
            add(tr("Behind"), systemThreadTitle(trace_, threadOf(*slice)), slice, Way::Back);
        add(tr("Core"),
            spot_.index > 0 ? fmt::format("{} → {}", runs[spot_.index - 1].cpu, next.cpu) : std::to_string(next.cpu),
            coreSliceAt(trace_, next.cpu, next.time.start), Way::On);
    }

    [[nodiscard]] SystemThreadId threadOf(const Spot& slice) const {
        return SystemThreadId{trace_.cpus[slice.subject].slices.key(static_cast<ZoneIndex>(slice.index))};
    }

    void coreSlice() {
        const SystemThread& thread = trace_.systemThreads[raw(threadOf(spot_))];
        facts_.title = systemThreadTitle(trace_, threadOf(spot_));
        facts_.subtitle = fmt::format("{} · tid {}{}",
                                      trace_.info.wholeSystem && thread.track != TrackId::None
                                          ? processName(trace_, trace_.track(thread.track).process)
                                      : thread.own ? tr("This program")
                                                   : tr("Another program"),
                                      thread.tid, thread.pid ? fmt::format(" · pid {}", *thread.pid) : "");
        add(tr("Core"), std::to_string(spot_.subject));
        add(tr("In all"), durationText(thread.runningTime), {}, Way::Aside,
            tr.counted(thread.runs, "run") + ", " + tr.counted(thread.migrations, "migration"));
        if (thread.track == TrackId::None) return;
        add(tr("Thread"), trackName(trace_, thread.track),
            stateAt(trace_, thread.track, time_.start + time_.length() / 2), Way::Back);
        zoneAround(thread.track);
    }

    void counterPoint() {
        const Counter& counter = trace_.counters[spot_.subject];
        const auto valueAt = [&](std::size_t index) {
            return counterValueText(counter, counter.points[index].value, timeStyle.unit);
        };
        facts_.title = trace_.strings[counter.name];
        if (counter.cpu) facts_.subtitle = tr("Core {}", *counter.cpu);
        facts_.lines.insert(facts_.lines.begin(), {tr("Value"), valueAt(spot_.index)});
        if (const std::optional<Spot> last = neighbourOf(trace_, spot_, false))
            add(tr("Before"), valueAt(last->index), last, Way::Back,
                tr("{} earlier", durationText(time_.start - counter.points[last->index].time)));
        if (const std::optional<Spot> next = neighbourOf(trace_, spot_, true))
            add(tr("After"), valueAt(next->index), next, Way::On,
                tr("{} later", durationText(counter.points[next->index].time - time_.start)));
        else add(tr("After"), tr("no more points"));
        zoneAround(counter.parent);
    }

    void sample() {
        facts_.title = tr("Stack sample");
        facts_.stack = trace_.timedSamples(trace_.track(spot_.thread))->samples[spot_.index].stack;
    }

    void lock() {
        const Lock& lock = trace_.locks[spot_.subject];
        const auto state = static_cast<LockState>(
            lockStatesOf(trace_, spot_.subject, spot_.thread)->key(static_cast<ZoneIndex>(spot_.index)));
        const bool blocks = state == LockState::Blocking;
        facts_.title = state == LockState::Waiting ? tr("Waiting")
                       : blocks                    ? tr("Holding and blocking")
                                                   : tr("Holding");
        facts_.tint = readable(lockColor(state));
        add(tr("Lock"), trace_.strings[lock.name]);
        if (const Site& site = trace_.site(lock.site); site.file != StringId::Empty)
            add(tr("Location"), sourceLocation(trace_, site.file, site.line));
        if (state == LockState::Holding) return;
        // Holders may take turns during one wait.
        std::set<TrackId> seen;
        for (const Nanos time : {time_.start + time_.length() / 2, time_.start, std::max(time_.start, time_.end - 1)}) {
            for (const TrackId other : lockUsersAt(lock, time, blocks)) {
                if (other == spot_.thread || !seen.insert(other).second) continue;
                add(blocks ? tr("Blocks") : tr("Blocked by"), trackTitle(trace_, other),
                    lockStateAt(trace_, spot_.subject, other, time), blocks ? Way::On : Way::Back);
            }
        }
        if (seen.empty() && !blocks) add(tr("Blocked by"), tr("nobody; the thread has yet to take it"));
    }

    void flow() {
        const Flow flow = trace_.flows[spot_.index];
        facts_.title = tr("Flow");
        facts_.tint = color::kFlow;
        facts_.subtitle = trace_.name(flow.label);
        add(tr("From"), trace_.nameOf(flow.from), flow.from, Way::Back, trackName(trace_, trace_.trackOf(flow.from)));
        add(tr("To"), trace_.nameOf(flow.to), flow.to, Way::On, trackName(trace_, trace_.trackOf(flow.to)));
    }

    const Trace& trace_;
    const Spot spot_;
    const TimeRange time_;
    SpotFacts facts_;
};

}  // namespace

std::optional<Place> SpotFacts::along(bool forward) const {
    const auto found = std::ranges::find(lines, forward ? Way::On : Way::Back, &Line::way);
    return found == lines.end() ? std::nullopt : found->link;
}

std::string SpotFacts::asText() const {
    std::string out = title + "\n" + (subtitle.empty() ? "" : subtitle + "\n");
    for (const Line& line : lines)
        out += fmt::format("{}: {}{}{}\n", line.label, line.value, line.remark.empty() ? "" : ", ", line.remark);
    return out;
}

SpotFacts factsOf(const Trace& trace, const Spot& spot) { return FactFinder(trace, spot).find(); }

SpotFacts factsOf(const Trace& trace, MessageIndex index) {
    constexpr std::size_t kMostFlows = 200;
    const Message message = trace.messages[index];
    SpotFacts facts{.title = std::string(trace.strings[message.text]),
                    .tint = messageColor(message),
                    .subtitle = trackTitle(trace, message.thread),
                    .lines = {{tr("At"), timeText(message.time)}},
                    .stack = withoutProfilerFrames(trace, message.stack)};
    if (const std::optional<ZoneId> zone = trace.innermostAt(message.thread, message.time))
        facts.lines.push_back({tr("In"), std::string(trace.nameOf(*zone)), {}, FlowEnd(*zone)});
    const FlowEnd own = FlowEnd::ofInstant(index);
    for (const Flow& flow : flowChain(trace, own, kMostFlows)) {
        if (flow.from != own && flow.to != own) continue;
        const bool leaves = flow.from == own;
        const FlowEnd other = leaves ? flow.to : flow.from;
        facts.lines.push_back({leaves ? tr("To") : tr("From"), std::string(trace.nameOf(other)),
                               trackName(trace, trace.trackOf(other)), other, leaves ? Way::On : Way::Back});
    }
    for (const Arg& arg : trace.args.list(message.args))
        facts.lines.push_back({std::string(shortKey(trace.strings[arg.key])), arg.value.toString(trace.strings)});
    return facts;
}

void drawSpotTooltip(const Context& context, const Spot& spot) {
    const SpotFacts facts = factsOf(context.trace, spot);
    text(facts.title, facts.tint, Face::Bold);
    if (!facts.subtitle.empty()) text(facts.subtitle, color::kMuted);
    for (const SpotFacts::Line& line : facts.lines) figure(line.label, line.value, line.remark);
    drawTooltipStack(context, facts.stack);
}

ImU32 lockColor(LockState state) {
    const std::array tints{color::kCanvas, color::kRunning, color::kLate, color::kError};
    return mix(tints.at(raw(state)), color::kCanvas, 80);
}

}  // namespace zs::ui
