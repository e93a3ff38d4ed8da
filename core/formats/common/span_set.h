#pragma once

#include <set>

#include "core/formats/common/events.h"

namespace zs {

/// A span of distributed tracing, as a reader met it.
struct RawSpan {
    struct Event {
        Nanos time = kBadTime;
        StringId name{};
        std::vector<Arg> args;
    };
    struct Reference {
        std::string trace;
        std::string span;
    };

    std::string trace;
    std::string id;
    std::string parent;
    StringId name{};
    TimeRange time{kBadTime, kBadTime};
    std::vector<Arg> args;
    std::vector<Event> events;
    std::vector<Reference> links;
    bool isError = false;
    bool isShared = false;  ///< It is the server's half of a call, and has the id of the client's half.
};

/// Makes each service a process. A span nests in its parent if that is of its service and has room for it; otherwise it
/// starts a tree on the first of the service's rows that is free, with a flow from its parent.
class SpanSet {
public:
    explicit SpanSet(TraceBuilder& builder);

    /// A file may describe a service after its spans. Services of one name are one.
    std::size_t addService();
    void describe(std::size_t service, StringId name, std::span<const Arg> attributes = {});
    /// An empty span to fill in, which keeps the memory of the one before.
    RawSpan& begin();
    /// Adds that span.
    void add(std::size_t service);
    void finish(const std::stop_token& stop);

private:
    static constexpr std::uint32_t kNone = UINT32_MAX;
    struct Kept {
        TimeRange time;
        std::array<std::uint64_t, 3> parentKeys{};  // the first that is there counts
        ZoneFacts facts;
        std::uint32_t service = 0;
        std::uint32_t parent = kNone;
        std::uint32_t firstChild = kNone;  // of those that nest in it
        std::uint32_t lastChild = kNone;
        std::uint32_t next = kNone;
        TrackId track = TrackId::None;
    };
    struct KeptEvent {
        std::uint32_t span;
        Nanos time;
        StringId name;
        ArgsId args;
    };

    void findParents();
    [[nodiscard]] BigVector<std::uint32_t> inOrder() const;
    BigVector<std::uint32_t> nest();
    void writeRow(TrackId track, std::span<const std::uint32_t> roots);
    void addFlow(std::uint32_t from, std::uint32_t to, bool isLink);

    TraceBuilder& builder_;
    StringId traceKey_, spanKey_, parentKey_, errorKey_, unknownService_;
    RawSpan span_;
    std::string lastTrace_;
    StringId lastTraceId_{};
    BigVector<StringId> services_;
    std::set<StringId> described_;
    Column<Kept> spans_;
    BigMap<std::uint64_t, std::uint32_t> places_;
    BigVector<KeptEvent> events_;
    BigVector<std::pair<std::uint32_t, std::uint64_t>> links_;
    std::uint64_t flows_ = 0;
};

}  // namespace zs
