#pragma once

#include "core/formats/perfetto/frame_timeline.h"
#include "core/formats/perfetto/ftrace.h"
#include "core/formats/perfetto/samples.h"
#include "core/formats/perfetto/track_events.h"

namespace zs::perfetto {

/// Keeps each sequence's state, and hands each packet to the reader of its kind.
class Packets {
public:
    struct Compressed {
        std::string_view bytes;
    };

    explicit Packets(TraceBuilder& builder) : context_(builder) {}

    /// Returns the further packets that this one holds, if any.
    Compressed read(std::string_view packet, std::uint64_t offset);
    void finish(const std::stop_token& stop);

private:
    struct Header;

    /// False if the packet cannot be understood.
    bool enter(const Header& header);
    void readDefaults(std::string_view defaults);
    void readData(const Field& data);
    void readSystemInfo(std::string_view info);

    Context context_;
    absl::node_hash_map<std::uint32_t, Sequence> sequences_;
    std::vector<Field> data_;
    Tracks tracks_{context_};
    TrackEvents trackEvents_{context_, tracks_};
    Ftrace ftrace_{context_};
    FrameTimeline frames_{context_};
    Samples samples_{context_};
};

}  // namespace zs::perfetto
