#pragma once

#include "core/formats/perfetto/frame_timeline.h"
#include "core/formats/perfetto/ftrace.h"
#include "core/formats/perfetto/gpu.h"
#include "core/formats/perfetto/packet.h"
#include "core/formats/perfetto/readings.h"
#include "core/formats/perfetto/samples.h"
#include "core/formats/perfetto/track_events.h"

namespace zs::perfetto {

/// Keeps each sequence's state, and hands each packet to the reader of its kind.
class Packets {
public:
    explicit Packets(TraceBuilder& builder) : context_(builder) {}

    void read(const Packet& packet);
    /// Throws Error if none of them was a packet of Perfetto's.
    void finish(const std::stop_token& stop);

private:
    /// One writer's packets from the first whose clock no snapshot has linked to the trace's yet.
    struct Held {
        std::uint32_t clock = 0;
        std::vector<std::pair<std::string, std::uint64_t>> packets;  ///< With their offsets.
    };
    using Writer = std::pair<std::uint64_t, std::uint32_t>;  // machine and sequence

    /// `isEntered` if its sequence has taken in its state already.
    void take(const Packet& packet, bool isEntered);
    // These two return false if the packet cannot be understood.
    bool chooseSequence(const Packet& packet);
    bool enter(const Packet& packet);
    /// Reads the held packets whose clocks are linked by now, or all of them.
    void release(bool all);
    void readDefaults(std::string_view defaults);
    void readData(const Field& data);

    Context context_;
    absl::node_hash_map<Writer, Sequence> sequences_;
    std::array<std::pair<Writer, Sequence*>, 256> recent_{};  // saves most searches of those
    std::map<Writer, Held> held_;
    std::size_t heldBytes_ = 0;
    bool holds_ = true;  // until too much has waited in vain
    bool sawPacket_ = false;
    std::optional<bool> areAllEmpty_;  // that is the smallest trace, for SQL that needs none
    std::string config_;
    Tracks tracks_{context_};
    TrackEvents trackEvents_{context_, tracks_};
    Ftrace ftrace_{context_};
    FrameTimeline frames_{context_};
    Samples samples_{context_};
    Readings readings_{context_};
    Gpu gpu_{context_};
    std::uint32_t snapshots_ = 0;
};

}  // namespace zs::perfetto
