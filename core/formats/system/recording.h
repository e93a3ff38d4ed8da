#pragma once

#include <functional>

#include "core/formats/system/markers.h"
#include "core/formats/system/named_events.h"
#include "core/formats/system/scheduler.h"

namespace zs::system {

struct BinderTransaction {
    std::int64_t id = 0;
    std::int64_t node = 0;
    std::int64_t process = 0;
    std::int64_t code = 0;
    std::int64_t flags = 0;
    bool isReply = false;
};

/// A recording of a whole Linux or Android system. Its readers add events in any order; what they mean is worked
/// out at the end, in time order.
class Recording {
public:
    Recording(TraceBuilder& builder, Ties ties) : builder_(builder), tasks_(builder), log_(ties) {}

    /// Says which machine the following events are from; 0 is the one that records. False if there are too many.
    [[nodiscard]] bool setMachine(std::uint64_t id);
    /// Where the first packet names its machine, that is the one that records.
    void setFirstMachine(std::uint64_t id) { machines_[0].id = id; }
    /// A pid or tid of that machine, for Tasks. The functions that take an event do this themselves.
    std::int64_t idOf(std::int64_t id) { return machine_ == 0 || id <= 0 ? id : tasks_.alias(machine_, id); }

    /// A core may have up to 4 `part`s, each in time order by itself.
    void add(const Event& event, std::size_t part = 0);
    /// Says what the event's thread is called and, unless `pid` is kUnknownId, which process it is in.
    void identify(Event event, std::string_view name, std::int64_t pid);
    void addMarker(Event event, std::string_view text);
    /// One of Kind::Kernel or Kind::Reading, for the rules.
    void addNamed(Event event, StringId name, std::span<const Arg> fields);
    [[nodiscard]] std::uint8_t machine() const { return static_cast<std::uint8_t>(machine_); }
    void addBinder(Event event, const BinderTransaction& transaction);
    /// Calls `work` when the replay has come to `time`, so that it finds the threads and processes of that moment.
    void at(Nanos time, std::function<void(Tasks&)> work) { deferred_.emplace_back(time, std::move(work)); }

    /// Replays all that was added, with `shift` added to the events' times.
    void replay(const std::stop_token& stop, Nanos shift = 0);
    /// Only during and after the replay, but for Tasks::alias().
    Tasks& tasks() { return tasks_; }

private:
    void apply(const Event& event, Scheduler& scheduler, Markers& markers, NamedEvents& others);
    void addCorePoint(const Event& event);
    /// Until the replay, a core's number has that of its machine in its high bits.
    [[nodiscard]] std::uint16_t firstCoreOf(std::uint16_t cpu) const { return machines_[cpu / kMaxCores].firstCore; }

    struct Machine {
        std::uint64_t id = 0;
        std::int64_t cores = 0;
        std::uint16_t firstCore = 0;  ///< Each machine's cores are numbered on from the last one's.
    };

    TraceBuilder& builder_;
    Tasks tasks_;
    EventLog log_;
    std::vector<Machine> machines_{{}};
    std::size_t machine_ = 0;  // during the replay, that of the event at hand
    BigVector<std::pair<Nanos, std::function<void(Tasks&)>>> deferred_;
    absl::flat_hash_map<std::int64_t, std::pair<std::string_view, std::int64_t>> identified_;
    absl::flat_hash_map<std::pair<Event::Kind, std::int64_t>, CounterId> coreCounters_;
};

}  // namespace zs::system
