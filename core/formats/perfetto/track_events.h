#pragma once

#include "core/formats/perfetto/event_args.h"
#include "core/formats/perfetto/tracks.h"

namespace zs::perfetto {

/// Reads the events of Perfetto's SDK, and those that Chrome converts from its JSON phases.
class TrackEvents {
public:
    TrackEvents(Context& context, Tracks& tracks) : context_(context), tracks_(tracks), args_(context) {}

    void read(std::string_view bytes);
    /// Once the tracks are settled.
    void finish();

private:
    struct Event {
        char phase = 0;  ///< As in Chrome's JSON.
        bool lacksBase = false;  ///< Its time counts from one that is not in the file.
        std::optional<std::uint64_t> trackUuid;
        std::optional<std::uint64_t> micros;
        std::optional<std::int64_t> instructions;
        std::optional<double> value;
        std::string_view legacy;
        std::string_view log;
        Location source;
        StringId name{};
        StringId category{};
        Nanos time = 0;
        Nanos cpuTime = kUnknownTime;
        FileTrack* track = nullptr;
    };
    /// Values for further counters, and their tracks if the event names them.
    struct Extras {
        std::vector<std::uint64_t> tracks;
        std::vector<double> values;
    };
    using Legacy = std::array<Field, pb::LegacyEvent::TidOverride + 1>;
    struct LegacyPoint {
        FileTrack* track;
        StringId name;
        SeriesPoint point;
    };

    void readField(const Field& field, Event& event);
    void addCategory(Event& event, StringId category);
    FileTrack& trackOf(const Event& event, const Legacy* legacy);
    /// The track that says which process an event is from.
    [[nodiscard]] const FileTrack& originOf(const Event& event) const;
    void addLog(const Event& event);
    void addMetadata(const Event& event);
    SiteId siteOf(const Event& event);
    void addPoint(FileTrack& track, Event& event, double value);
    void addExtras(Event& event, const Extras& extras, std::span<const std::uint64_t> usual);
    void add(Event& event, const Legacy* legacy);
    void addLegacy(const Event& event, const Legacy& legacy);
    void addZone(const Event& event, StagedEvent::Kind kind, Nanos duration = 0);
    void addInstant(const Event& event);
    void addFlowPoint(const Event& event, std::uint64_t key, FlowPoint::Role role, FlowPoint::Binding binding);
    ZoneFacts factsOf(const Event& event, bool isEnd);

    Context& context_;
    Tracks& tracks_;
    // Of the event that is being read.
    EventArgs args_;
    std::array<Extras, 2> extras_;  // integers, then reals
    std::vector<std::pair<std::uint64_t, FlowPoint::Role>> flows_;
    // Until finish(), these hold the index of a FileTrack in the place of a track or a process.
    BigDeque<Message> messages_;
    BigDeque<FlowPoint> flowPoints_;
    BigDeque<std::pair<AsyncEdge, bool>> asyncEdges_;  // and whether it belongs to its process
    BigDeque<LegacyPoint> legacyPoints_;
};

}  // namespace zs::perfetto
