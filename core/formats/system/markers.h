#pragma once

#include <absl/container/flat_hash_set.h>

#include "core/formats/system/event_log.h"
#include "core/formats/system/tasks.h"

namespace zs::system {

/// Fills in `event` from what a program wrote to trace_marker. Text that is no atrace marker becomes a message.
void parseMarker(std::string_view text, TraceBuilder& builder, Event& event);

/// Turns markers and binder transactions, in time order, into zones, counters, messages and flows.
class Markers {
public:
    Markers(TraceBuilder& builder, Tasks& tasks) : builder_(builder), tasks_(tasks) {}

    void marker(const Event& event);
    void binder(const Event& event);

private:
    struct Transaction {
        Event::Kind kind;
        FlowPoint origin;
        ArgsId args;
    };

    void stage(Task& task, StagedEvent::Kind kind, const Event& event, const ZoneFacts& facts = {});
    ProcessId processOf(const Event& event, const Task& task);
    void binderReceived(const Event& event, Task& task);
    void binderCode(const Event& event, Task& task);
    /// Starts a zone, and returns where a flow would attach to it.
    FlowPoint binderZone(Task& task, const Event& event, std::string_view name, bool lasts, ArgsId args);
    void endBinderZone(Task& task, const Event& event, ArgsId args);

    TraceBuilder& builder_;
    Tasks& tasks_;
    absl::flat_hash_map<std::int64_t, Transaction> transactions_;
    absl::flat_hash_set<std::uint64_t> openCookies_;
    std::uint64_t flowCount_ = 0;
};

}  // namespace zs::system
