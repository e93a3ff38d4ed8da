#pragma once

#include <absl/container/flat_hash_set.h>
#include <absl/container/node_hash_map.h>

#include "core/formats/system/event_log.h"
#include "core/formats/system/rules.h"
#include "core/formats/system/tasks.h"

namespace zs::system {

/// Turns events with named fields, in time order, into the zones and counters that the rules ask for.
class NamedEvents {
public:
    NamedEvents(TraceBuilder& builder, Tasks& tasks);

    /// `firstCore` is the number that the machine's core 0 has in the trace.
    void apply(const Event& event, std::uint8_t machine, std::uint16_t firstCore);
    /// A marker is written inside a system call, which must end first or the marker's zone would not nest.
    void beforeMarker(const Event& event);
    void finish();

private:
    /// A counter, or the zones of one type on one track.
    struct Target {
        std::optional<CounterId> counter;
        std::optional<std::size_t> processPoints;
        TrackId track = TrackId::None;
        StrandId strand{};
        std::size_t open = 0;
        std::size_t repeats = 0;
        bool wasCut = false;
        std::optional<double> last;
        absl::flat_hash_set<std::uint64_t> started;
    };
    /// A thread's process may be known only later.
    struct ProcessPoints {
        Counter counter;
        SystemThreadId thread;
        BigVector<SeriesPoint> points;
    };

    [[nodiscard]] bool applies(const Rule& rule) const;
    void follow(const Rule& rule);
    void addPoint(const Rule& rule, Target& target, SystemThreadId thread, const std::string& name);
    void addZone(const Rule& rule, Target& target);
    void makeTrack(const Rule& rule, Target& target, SystemThreadId thread, const std::string& name);
    void stage(Target& target, StagedEvent::Kind kind, const ZoneFacts& facts = {}, Nanos duration = 0);

    [[nodiscard]] const ArgValue* field(std::string_view name) const;
    [[nodiscard]] std::int64_t number(std::string_view name) const;
    [[nodiscard]] std::string filled(std::string_view pattern) const;
    [[nodiscard]] std::vector<Arg> dimensionsOf(const Rule& rule) const;
    /// None if the rule needs one and the event has none.
    SystemThreadId threadOf(const Rule& rule);

    TraceBuilder& builder_;
    Trace& trace_;
    Tasks& tasks_;
    absl::flat_hash_map<StringId, std::vector<const Rule*>> rules_;  // of the events met so far
    std::map<std::uint8_t, std::string_view> processors_;  // by machine
    absl::node_hash_map<std::uint64_t, Target> targets_;
    std::deque<ProcessPoints> processPoints_;
    absl::flat_hash_map<SystemThreadId, Target*> systemCalls_;
    absl::flat_hash_map<std::pair<std::uint8_t, std::int64_t>, SystemThreadId> memoryOwners_;

    // Of the event at hand.
    Event event_;
    std::vector<Arg> fields_;
    std::vector<std::string_view> fieldNames_;
    std::uint8_t machine_ = 0;
    std::uint16_t firstCore_ = 0;
    std::uint16_t core_ = 0;
};

}  // namespace zs::system
