#pragma once

#include <span>
#include <vector>

#include "core/model/trace.h"

namespace zs {

/// One point of a flow, before it is known which zone it belongs to.
struct FlowPoint {
    enum class Role : std::uint8_t {
        Start,
        Step,
        End,
        Last,  ///< An end after which the key is free for another flow.
    };
    enum class Binding : std::uint8_t {
        Enclosing,  ///< The innermost zone that holds `time`; or an earlier instant of that very time.
        Instant,  ///< The last instant before it in the file, which has the same track and time.
        Next,  ///< The first zone to start at or after `time`.
        Own,  ///< The zone of `site` that starts at `time`.
    };

    std::uint64_t key = 0;
    Nanos time = 0;
    std::uint64_t offset = 0;
    TrackId track{};
    SiteId site{};
    Role role = Role::Start;
    Binding binding = Binding::Enclosing;
    bool isLink = false;  ///< As in Flow.
    bool mayBeAlone = false;  ///< The format writes such an end whether or not anything started.
    bool keyIsId = false;  ///< The key is the file's own number, and no hash.
    Tie tie;  ///< For Enclosing.
    std::uint8_t namesakes = 0;  ///< For Own: how many zones of its site began before it, at that very time.
    MessageIndex messagesBefore = 0;  ///< How many the builder had been given by then; 0 if no instant may take it.
    SiteId label{};  ///< As in Flow.
    ArgsId args{};  ///< For Own: if given, the zone's, which tells it from others that start with it.
};

/// Links the points of each key in time order, and fills `trace.flows`. The lanes must be built, and the
/// messages sorted: `arrivals` has the number of each before that, or is empty if none moved.
void bindFlows(std::span<const FlowPoint> points, std::span<const MessageIndex> arrivals, Trace& trace);

}  // namespace zs
