// sched and thread_state.
#include "core/sql/catalog.h"

namespace zs::sql {
namespace {

/// Each slice of a core has two rows: the idle time before it, and itself.
class CoreRows {
public:
    explicit CoreRows(const Trace& trace) : trace_(trace) {}

    static bool isIdle(Place at) { return at.index % 2 == 0; }
    [[nodiscard]] TimeRange time(Place at) const {
        const TimeRange own = strip(at).range(slice(at));
        return !isIdle(at) ? own : TimeRange{at.index == 0 ? own.start : strip(at).range(slice(at) - 1).end, own.start};
    }
    [[nodiscard]] SystemThreadId thread(Place at) const {
        return static_cast<SystemThreadId>(strip(at).key(slice(at)));
    }
    /// Nothing where the thread's own runs were not recorded.
    [[nodiscard]] std::optional<Run> run(Place at) const {
        const TrackId track = isIdle(at) ? TrackId::None : trace_.systemThreads[raw(thread(at))].track;
        if (track == TrackId::None) return std::nullopt;
        const Schedule& schedule = trace_.track(track).schedule;
        const TimeRange own = time(at);
        for (std::size_t i = schedule.firstRunFrom(own.end); i < schedule.size(); ++i) {
            const TimeRange other = schedule.timeOf(i);
            if (other.end != own.end) break;
            if (other == own && schedule.details[i].seen <= Run::Seen::NoEnd) return schedule.details[i];
        }
        return std::nullopt;
    }
    [[nodiscard]] Nanos duration(Place at) const {
        const std::optional<Run> own = run(at);
        return own && own->seen == Run::Seen::NoEnd ? -1 : time(at).length();
    }

private:
    static ZoneIndex slice(Place at) { return static_cast<ZoneIndex>(at.index / 2); }
    [[nodiscard]] const Strip& strip(Place at) const { return trace_.cpus[at.list].slices; }

    const Trace& trace_;
};

void addSched(Catalog& catalog) {
    const CoreRows rows(catalog.trace);
    ListTable& table = catalog.list(
        "sched", sizesOf(catalog.trace.cpus, [](const Cpu& cpu) { return 2 * std::size_t{cpu.slices.size()}; }),
        [=](Place at) { return !CoreRows::isIdle(at) || rows.time(at).length() > 0; });
    const auto core = [](Place at) { return whole(at.list); };
    table.id();
    table.holdsIdsOf("sched");
    table.integer("ts", [=](Place at) { return Value(rows.time(at).start); }, Access::Ordered);
    table.integer("dur", [=](Place at) { return Value(rows.duration(at)); });
    table.integer("cpu", core, Access::Many);
    table.integer("utid",
                  [=, &catalog](Place at) { return CoreRows::isIdle(at) ? whole(0) : catalog.utid(rows.thread(at)); });
    table.text("end_state", [=, &catalog](Place at) {
        const std::optional<Run> run = rows.run(at);
        return run ? catalog.text(run->endState) : textOrNull(CoreRows::isIdle(at) ? "R" : "");
    });
    table.integer("priority", [=](Place at) {
        const std::optional<Run> run = rows.run(at);
        return run ? whole(run->priority) : Value();
    });
    table.integer("ucpu", core, Access::Many);
    table.integer("ts_end", [=](Place at) { return Value(rows.time(at).start + rows.duration(at)); });
}

/// Each run of a thread has three rows: ready, running, and the state that it was left in.
class StateRows {
public:
    enum Part : std::uint8_t { Ready, Running, Left };

    explicit StateRows(const Trace& trace) : trace_(trace) {}

    static Part part(Place at) { return static_cast<Part>(at.index % 3); }
    [[nodiscard]] const Run& run(Place at) const { return runAt(at.list, at.index / 3); }
    [[nodiscard]] const Run* next(Place at) const {
        return at.index / 3 + 1 < trace_.tracks[at.list].schedule.size() ? &runAt(at.list, at.index / 3 + 1) : nullptr;
    }

    [[nodiscard]] bool exists(Place at) const {
        const Run& own = run(at);
        if (part(at) == Left && own.waitIsCut) return false;
        if (part(at) != Ready)
            return part(at) == Running ? own.seen <= Run::Seen::NoEnd : own.endState != StringId::Empty;
        // A pre-empted thread's wait is the state that it was left in. Perfetto ends a sleep only at sched_waking.
        const bool preempted =
            at.index > 0 && trace_.strings[runAt(at.list, at.index / 3 - 1).endState].starts_with('R');
        return own.delay > 0 && !preempted && !own.readyByWakeup;
    }
    [[nodiscard]] Nanos start(Place at) const {
        const Run& own = run(at);
        return part(at) == Left ? own.time.end : part(at) == Ready && exists(at) ? own.ready() : own.time.start;
    }
    [[nodiscard]] Nanos duration(Place at) const {
        const Run& own = run(at);
        if (part(at) == Ready) return own.seen == Run::Seen::OnlyWake ? -1 : own.delay;
        if (part(at) == Running) return own.seen == Run::Seen::NoEnd ? -1 : own.time.length();
        const Place after{at.list, at.index + 1};
        // Any other state is left only by running, so a run that is missing was lost.
        const bool ends =
            next(at) != nullptr && (exists(after) || next(at)->seen <= Run::Seen::NoEnd || next(at)->endsWait);
        return ends ? start(after) - own.time.end : -1;
    }

private:
    struct Unpacked {
        std::pair<std::size_t, std::size_t> place{SIZE_MAX, 0};
        Run run;
    };

    /// A row's columns ask for its run and for those beside it many times over.
    [[nodiscard]] const Run& runAt(std::size_t track, std::size_t index) const {
        Unpacked& known = (*recent_)[index % recent_->size()];
        if (known.place != std::pair(track, index)) known = {{track, index}, trace_.tracks[track].schedule[index]};
        return known.run;
    }

    const Trace& trace_;
    std::shared_ptr<std::array<Unpacked, 4>> recent_ = std::make_shared<std::array<Unpacked, 4>>();
};

void addThreadState(Catalog& catalog) {
    using enum StateRows::Part;
    const StateRows rows(catalog.trace);
    ListTable& table = catalog.list(
        "thread_state", sizesOf(catalog.trace.tracks, [](const Track& track) { return 3 * track.schedule.size(); }),
        [=](Place at) { return rows.exists(at); });
    const auto only = [=](StateRows::Part part, auto get) {
        return [=](Place at) { return StateRows::part(at) == part ? get(rows.run(at)) : Value(); };
    };
    const auto core = only(Running, [](const Run& run) { return whole(run.cpu); });
    table.id();
    table.holdsIdsOf("thread_state");
    table.integer("ts", [=](Place at) { return Value(rows.start(at)); }, Access::Ordered);
    table.integer("dur", [=](Place at) { return Value(rows.duration(at)); });
    table.integer("cpu", core);
    table.integer("utid", [&catalog](Place at) { return catalog.utid(static_cast<TrackId>(at.list)); }, Access::Many);
    table.text("state", [=, &catalog](Place at) {
        return StateRows::part(at) == Left ? catalog.text(rows.run(at).endState)
                                           : textOrNull(StateRows::part(at) == Ready ? "R" : "Running");
    });
    table.integer("io_wait", only(Left, [](const Run& run) { return whole(run.waitedForIo); }));
    table.text("blocked_function", only(Left, [&catalog](const Run& run) { return catalog.text(run.blockedIn); }));
    table.integer("waker_utid", only(Ready, [&catalog](const Run& run) {
                      return run.wokenFromIdle ? whole(0) : catalog.utid(run.waker);
                  }));
    table.integer("ucpu", core);
    table.integer("ready_ts", [=](Place at) {
        const Run* next = StateRows::part(at) == Left ? rows.next(at) : nullptr;
        return next != nullptr && next->delay > 0 ? Value(next->ready()) : Value();
    });
    table.integer("waker_id", only(Ready, [&trace = catalog.trace, &table](const Run& run) {
                      const TrackId waker =
                          run.waker == SystemThreadId::None ? TrackId::None : trace.systemThreads[raw(run.waker)].track;
                      if (waker == TrackId::None) return Value();
                      const Schedule& schedule = trace.track(waker).schedule;
                      const std::size_t index = schedule.firstRunFrom(run.ready());
                      return index < schedule.size() && schedule.timeOf(index).contains(run.ready())
                                 ? whole(table.placeAt(raw(waker), 3 * index + Running).row)
                                 : Value();
                  }));
    table.holdsIdsOf("thread_state");
    table.integer("irq_context", only(Ready, [](const Run& run) { return whole(run.wokenInInterrupt); }));
}

}  // namespace

void addSchedulingTables(Catalog& catalog) {
    ListTable& cores = catalog.list("_busy_core", catalog.trace.cpus.size());
    cores.id("cpu");
    cores.integer("machine_id", [&trace = catalog.trace](Place at) {
        const Strip& slices = trace.cpus[at.index].slices;
        const TrackId first = slices.empty() ? TrackId::None : trace.systemThreads[slices.key(0)].track;
        return whole(first == TrackId::None ? 0 : trace.track(first).system.machine);
    });
    addSched(catalog);
    addThreadState(catalog);
}

}  // namespace zs::sql
