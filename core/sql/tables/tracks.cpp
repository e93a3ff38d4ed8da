// track, and the more specific tables that hold the same rows.
#include <array>

#include "core/sql/catalog.h"

namespace zs::sql {
namespace {

struct TrackRow {
    std::string_view type;  ///< Empty if it is in no table.
    std::string_view kind;
    Value name;
    Value parent;
    Value owner;  ///< The utid, upid or cpu that its type has.
    Value unit;
};

using Rows = std::vector<TrackRow>;

Rows trackRows(const Catalog& catalog) {
    constexpr std::array<std::string_view, 8> kKinds{"thread", "async",           "gpu",          "sections", "",
                                                     "custom", "expected_frames", "actual_frames"};
    constexpr std::array<std::string_view, 7> kUnits{"", "bytes", "%", "W", "ns", "kHz", ""};
    const Trace& trace = catalog.trace;
    Rows rows;
    const auto add = [&](std::array<std::string_view, 3> types, TrackId self, TrackId parent,
                         ProcessId process) -> TrackRow& {
        const Value utid = catalog.utid(self);
        const Value upid = catalog.upid(process);
        return rows.emplace_back(TrackRow{.type = types[!isNull(utid)   ? 0
                                                        : !isNull(upid) ? 1
                                                                        : 2],
                                          .parent = parent == TrackId::None ? Value() : whole(raw(parent)),
                                          .owner = !isNull(utid) ? utid : upid});
    };
    std::vector<bool> isParent(trace.tracks.size());
    const auto noteParent = [&](TrackId parent) {
        if (parent != TrackId::None) isParent[raw(parent)] = true;
    };
    for (const Track& track : trace.tracks) noteParent(track.parent);
    for (const Counter& counter : trace.counters) noteParent(counter.parent);

    for (std::uint32_t index = 0; index < trace.tracks.size(); ++index) {
        const Track& track = trace.tracks[index];
        TrackRow& row = add({"thread_track", "process_track", "track"}, TrackId{index}, track.parent, track.process);
        row.kind = kKinds[raw(track.kind)];
        if (track.kind != TrackKind::Thread) row.name = catalog.text(track.name);
        if (track.kind == TrackKind::Sampled || (track.zoneCount == 0 && track.messages.empty() && !isParent[index]))
            row.type = {};
    }
    for (const Counter& counter : trace.counters) {
        TrackRow& row = add({"thread_counter_track", "process_counter_track", "counter_track"}, counter.parent,
                            counter.parent, counter.process);
        row.kind = "counter";
        row.name = catalog.text(counter.name);
        row.unit = textOrNull(counter.unitName.empty() ? kUnits[raw(counter.unit)] : counter.unitName);
        if (!counter.cpu) continue;
        row.type = "cpu_counter_track";
        row.owner = whole(counter.cpu);
    }
    return rows;
}

}  // namespace

void addTrackTables(Catalog& catalog) {
    const auto rows = std::make_shared<const Rows>(trackRows(catalog));
    // A table's name is the end of the names of the more specific ones.
    for (const auto& [name, owner] : {std::pair<std::string_view, std::string_view>("track", ""),
                                      {"thread_track", "utid"},
                                      {"process_track", "upid"},
                                      {"counter_track", ""},
                                      {"thread_counter_track", "utid"},
                                      {"process_counter_track", "upid"},
                                      {"cpu_counter_track", "cpu"}}) {
        ListTable& table = catalog.list(name, rows->size(),
                                        [rows, own = name](Place at) { return (*rows)[at.index].type.ends_with(own); });
        const auto field = [&](auto TrackRow::* member) {
            return [rows, member](Place at) { return Value((*rows)[at.index].*member); };
        };
        table.id();
        table.text("name", field(&TrackRow::name));
        table.text("type", field(&TrackRow::type));
        table.integer("parent_id", field(&TrackRow::parent));
        table.text("kind", field(&TrackRow::kind));
        if (name.ends_with("counter_track")) table.text("unit", field(&TrackRow::unit));
        if (!owner.empty()) table.integer(owner, field(&TrackRow::owner));
    }
}

}  // namespace zs::sql
