#pragma once

#include <functional>

#include "core/formats/system/markers.h"
#include "core/formats/system/scheduler.h"

namespace zs::system {

inline constexpr std::int64_t kMaxCores = 4096;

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

    /// A core may have up to 4 `part`s, each in time order by itself.
    void add(const Event& event, std::size_t part = 0);
    /// Says what the event's thread is called and, unless `pid` is kUnknownId, which process it is in.
    void identify(Event event, std::string_view name, std::int64_t pid);
    void addMarker(Event event, std::string_view text);
    void addBinder(Event event, const BinderTransaction& transaction);
    /// Calls `work` when the replay has come to `time`, so that it finds the threads and processes of that moment.
    void at(Nanos time, std::function<void(Tasks&)> work) { deferred_.emplace_back(time, std::move(work)); }

    /// Replays all that was added, with `shift` added to the events' times.
    void replay(const std::stop_token& stop, Nanos shift = 0);
    /// Only during and after the replay.
    Tasks& tasks() { return tasks_; }

private:
    void apply(const Event& event, Scheduler& scheduler, Markers& markers);
    void addCorePoint(const Event& event);

    TraceBuilder& builder_;
    Tasks tasks_;
    EventLog log_;
    std::vector<std::pair<Nanos, std::function<void(Tasks&)>>> deferred_;
    absl::flat_hash_map<std::int64_t, std::pair<std::string_view, std::int64_t>> identified_;
    absl::flat_hash_map<std::pair<Event::Kind, std::int64_t>, CounterId> coreCounters_;
};

}  // namespace zs::system
