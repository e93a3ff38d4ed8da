#include "core/formats/system/recording.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/prefetch.h"

namespace zs::system {

bool Recording::setMachine(std::uint64_t id) {
    const auto index = static_cast<std::size_t>(std::ranges::find(machines_, id, &Machine::id) - machines_.begin());
    if (index >= kMostMachines) return false;
    if (index == machines_.size()) machines_.push_back({id});
    machine_ = index;
    return true;
}

void Recording::add(const Event& event, std::size_t part) {
    using enum Event::Kind;
    const bool namesCore = event.kind == Frequency || event.kind == Idle;
    if (namesCore && (event.subject < 0 || event.subject >= kMaxCores))
        return builder_.trace().problems.report(problem::kBadValue, event.offset, "the number of a core");
    Machine& machine = machines_[machine_];
    machine.cores = std::max({machine.cores, std::int64_t{event.cpu} + 1, namesCore ? event.subject + 1 : 0});
    const auto log = [&](const Event& own) {
        if (own.kind == NewTask || own.kind == Free) identified_.erase(own.subject);
        log_.add(std::size_t{own.cpu} * 4 + part, own);
    };
    if (machine_ == 0) return log(event);
    Event moved = event;
    moved.cpu += static_cast<std::uint16_t>(machine_ * kMaxCores);
    moved.tid = idOf(event.tid);
    if (!namesCore) moved.subject = idOf(event.subject);
    log(moved);
}

void Recording::identify(Event event, std::string_view name, std::int64_t pid) {
    if (event.tid <= 0) return;
    const auto [known, isNew] = identified_.try_emplace(idOf(event.tid));
    if (!isNew && known->second == std::pair(name, pid)) return;
    event.kind = Event::Kind::Identify;
    event.subject = pid;
    event.name = builder_.internBytes(name, event.offset);
    known->second = {builder_.trace().strings[event.name], pid};
    add(event);
}

void Recording::addMarker(Event event, std::string_view text) {
    if (text.starts_with("trace_event_clock_sync:")) return;
    parseMarker(text, builder_, event);
    // Android writes some facts about the whole device as markers.
    const std::string_view name = builder_.trace().strings[event.name];
    const auto addReading = [&](std::string_view kind, std::string_view key, ArgValue value) {
        Event reading = event;
        reading.kind = Event::Kind::Reading;
        addNamed(
            reading, builder_.intern(kind),
            std::array{Arg{builder_.intern(key), value}, Arg{builder_.intern("name"), ArgValue::ofText(event.name)}});
    };
    const double value = std::bit_cast<double>(event.value);
    if (event.kind == Event::Kind::Counter && (name == "ScreenState" || name.starts_with("battery_stats.")))
        return addReading(name == "ScreenState" ? "screen_state" : "battery_stats", "value", ArgValue::ofReal(value));
    if (event.kind == Event::Kind::Counter && name == "kill_one_process" && value > 0 && value < INT32_MAX)
        addReading("android_lmk", "pid", ArgValue::ofInt(static_cast<std::int64_t>(value)));
    if (event.kind == Event::Kind::Begin && name.starts_with("lmk,"))
        addReading("android_lmk", "pid",
                   ArgValue::ofInt(parseWhole<std::int64_t>(name.substr(4, name.find(',', 4) - 4)).value_or(0)));
    add(event);
}

void Recording::addNamed(Event event, StringId name, std::span<const Arg> fields) {
    event.name = name;
    event.subject = 0;
    event.value = static_cast<std::int64_t>(builder_.trace().args.add(fields));
    add(event, event.kind == Event::Kind::Reading ? 3 : 0);
}

void Recording::addBinder(Event event, const BinderTransaction& transaction) {
    constexpr std::int64_t kOneWay = 1;
    const auto hex = [&](std::int64_t value) {
        return ArgValue::ofText(builder_.intern(fmt::format("0x{:02x}", value)));
    };
    const std::array<Arg, 7> args{{{builder_.intern("transaction id"), ArgValue::ofInt(transaction.id)},
                                   {builder_.intern("destination node"), ArgValue::ofInt(transaction.node)},
                                   {builder_.intern("destination process"), ArgValue::ofInt(transaction.process)},
                                   {builder_.intern("reply transaction?"), ArgValue::ofBool(transaction.isReply)},
                                   {builder_.intern("flags"), hex(transaction.flags)},
                                   {builder_.intern("code"), hex(transaction.code)},
                                   {builder_.intern("calling tid"), ArgValue::ofInt(event.tid)}}};
    event.kind = transaction.isReply                  ? Event::Kind::BinderReply
                 : (transaction.flags & kOneWay) != 0 ? Event::Kind::BinderOneWay
                                                      : Event::Kind::BinderCall;
    event.subject = transaction.id;
    event.value = static_cast<std::int64_t>(builder_.trace().args.add(args));
    add(event);
}

void Recording::replay(const std::stop_token& stop, Nanos shift) {
    tasks_.adoptExisting();
    for (std::size_t index = 1; index < machines_.size(); ++index)
        machines_[index].firstCore =
            static_cast<std::uint16_t>(machines_[index - 1].firstCore + machines_[index - 1].cores);
    Scheduler scheduler(builder_, tasks_);
    Markers markers(builder_, tasks_);
    NamedEvents named(builder_, tasks_);
    stableSortBy(deferred_, [](const auto& entry) { return entry.first; });
    auto next = deferred_.begin();
    const auto catchUp = [&](Nanos time) {
        for (; next != deferred_.end() && next->first <= time; ++next) {
            throwIfStopped(stop);
            std::exchange(next->second, nullptr)(tasks_);
        }
    };
    const auto shifted = [&](Nanos time) { return std::clamp(time + shift, -kTimeLimit, kTimeLimit); };
    const auto nextDeferred = [&, ahead = deferred_.cbegin()](Nanos time) mutable {
        while (ahead != deferred_.cend() && ahead->first <= shifted(time)) ++ahead;
        return ahead == deferred_.cend() ? kTimeLimit : ahead->first;
    };
    const auto take = [&](Event event) {
        event.time = shifted(event.time);
        machine_ = event.cpu / kMaxCores;
        if (event.cpu >= kMaxCores) {
            if (event.kind == Event::Kind::Frequency || event.kind == Event::Kind::Idle)
                event.subject += firstCoreOf(event.cpu);
            event.cpu = static_cast<std::uint16_t>(firstCoreOf(event.cpu) + event.cpu % kMaxCores);
        }
        catchUp(event.time);
        apply(event, scheduler, markers, named);
    };
    log_.drain(nextDeferred, [&](std::span<const Event> events) {
        throwIfStopped(stop);
        for (const Event& event : events) {
            prefetchAfter(&event);
            take(event);
        }
    });
    catchUp(kTimeLimit);
    deferred_.clear();
    tasks_.finish();
    named.finish();
    scheduler.finish();
}

void Recording::apply(const Event& event, Scheduler& scheduler, Markers& markers, NamedEvents& others) {
    constexpr std::int64_t kCloneThread = 0x10000;
    const auto named = [&](SystemThreadId id) {
        tasks_.name(id, event.name, Source::Kernel);
        return id;
    };
    if (event.kind != Event::Kind::Identify) builder_.cover(event.time, event.time);
    switch (event.kind) {
        case Event::Kind::Identify:
            named(event.subject > 0 ? tasks_.thread(event.tid, event.subject, Source::Kernel)
                                    : tasks_.thread(event.tid));
            return;
        case Event::Kind::Switch: return scheduler.switchTo(event);
        case Event::Kind::Waking:
        case Event::Kind::Wakeup:
            if (event.subject > 0) scheduler.wake(event, named(tasks_.thread(event.subject)));
            return;
        case Event::Kind::State: return scheduler.changeState(event);
        case Event::Kind::Blocked: return scheduler.blocked(event);
        case Event::Kind::NewTask:
            if (event.subject > 0)
                scheduler.wake(event,
                               named(tasks_.spawn(event.tid > 0 ? tasks_.thread(event.tid) : SystemThreadId::None,
                                                  event.subject, (event.value & kCloneThread) != 0, event.time)));
            return;
        case Event::Kind::Rename: named(tasks_.thread(event.subject)); return;
        case Event::Kind::Free: return tasks_.end(event.subject, event.time);
        case Event::Kind::Frequency:
        case Event::Kind::Idle: return addCorePoint(event);
        case Event::Kind::BinderCall:
        case Event::Kind::BinderOneWay:
        case Event::Kind::BinderReply:
        case Event::Kind::BinderCode:
        case Event::Kind::BinderReceived: return markers.binder(event);
        case Event::Kind::Kernel:
        case Event::Kind::Reading: return others.apply(event, machine(), machines_[machine_].firstCore);
        case Event::Kind::Begin:
        case Event::Kind::End: others.beforeMarker(event); [[fallthrough]];
        default: return markers.marker(event);
    }
}

void Recording::addCorePoint(const Event& event) {
    const bool isIdle = event.kind == Event::Kind::Idle;
    const auto [entry, isNew] = coreCounters_.try_emplace({event.kind, event.subject});
    if (isNew) {
        entry->second = builder_.addCounter({.process = tasks_.noProcess(),
                                             .name = builder_.intern(isIdle ? "cpuidle" : "cpufreq"),
                                             .unit = isIdle ? CounterUnit::IdleState : CounterUnit::Kilohertz,
                                             .cpu = static_cast<std::uint16_t>(event.subject),
                                             .system = {.machine = machine()}});
    }
    // The kernel writes -1, for leaving the idle state, as an unsigned number.
    const std::int64_t value = isIdle ? static_cast<std::int32_t>(event.value) : event.value;
    builder_.addCounterPoint(entry->second, {event.time, static_cast<double>(value)});
}

}  // namespace zs::system
