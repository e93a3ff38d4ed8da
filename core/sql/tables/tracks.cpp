// track, and the more specific tables that hold the same rows.
#include <array>

#include "core/sql/catalog.h"
#include "core/sql/language/definition.h"

namespace zs::sql {
namespace {

struct TrackRow {
    std::string_view table;  ///< The most specific that holds it; empty if none does.
    std::string_view kind;
    std::string_view type;  ///< In Perfetto's words since v49.
    Value name;
    Value parent;
    Value utid, upid, cpu;
    Value unit;
    SystemFacts system;
};

TrackRow rowOf(const Catalog& catalog, TrackId self, TrackId parent, ProcessId process,
               std::optional<std::uint16_t> cpu, const SystemFacts& system, bool isCounter) {
    constexpr std::array<std::string_view, 10> kTables{
        "thread_track",         "process_track",         "cpu_track",         "gpu_track",         "track",
        "thread_counter_track", "process_counter_track", "cpu_counter_track", "gpu_counter_track", "counter_track"};
    TrackRow row{.type = catalog.trace.strings[system.type],
                 .parent = parent == TrackId::None ? Value() : whole(raw(parent)),
                 .utid = catalog.utid(self),
                 .cpu = whole(cpu),
                 .system = system};
    if (isNull(row.utid)) row.upid = catalog.upid(process);
    const std::size_t place = cpu                            ? 2
                              : !isNull(row.utid)            ? 0
                              : !isNull(row.upid)            ? 1
                              : row.type.starts_with("gpu_") ? 3
                                                             : 4;
    row.table = kTables[place + (isCounter ? 5 : 0)];
    if (!isNull(row.upid)) row.system.machine = catalog.trace.process(process).machine;
    return row;
}

std::vector<TrackRow> trackRows(const Catalog& catalog) {
    constexpr std::array<std::string_view, 8> kKinds{"thread", "async",           "gpu",          "sections", "",
                                                     "custom", "expected_frames", "actual_frames"};
    constexpr std::array<std::string_view, 8> kTypes{"thread_execution",
                                                     "atrace_async_slice",
                                                     "gpu_render_stage",
                                                     "sections",
                                                     "",
                                                     "",
                                                     "android_expected_frame_timeline",
                                                     "android_actual_frame_timeline"};
    constexpr std::array<std::string_view, 7> kUnits{"", "bytes", "%", "W", "ns", "kHz", ""};
    const Trace& trace = catalog.trace;
    const bool isJson = trace.recordedAs == "chrome-json";
    std::vector<TrackRow> rows;
    std::vector<bool> isParent(trace.tracks.size());
    const auto noteParent = [&](TrackId parent) {
        if (parent != TrackId::None) isParent[raw(parent)] = true;
    };
    for (const Track& track : trace.tracks) noteParent(track.parent);
    for (const Counter& counter : trace.counters) noteParent(counter.parent);

    for (std::uint32_t index = 0; index < trace.tracks.size(); ++index) {
        const Track& track = trace.tracks[index];
        TrackRow& row = rows.emplace_back(
            rowOf(catalog, TrackId{index}, track.parent, track.process, track.cpu, track.system, false));
        row.kind = kKinds[raw(track.kind)];
        if (row.type.empty())
            row.type =
                isJson && track.kind == TrackKind::Async ? "legacy_async_process_slice" : kTypes[raw(track.kind)];
        if (row.type.empty())
            row.type = !isNull(row.utid)   ? "thread_track_event"
                       : !isNull(row.upid) ? "process_track_event"
                                           : "global_track_event";
        if (track.kind != TrackKind::Thread) row.name = catalog.text(track.name);
        if (track.kind == TrackKind::Sampled || (track.zoneCount == 0 && track.messages.empty() && !isParent[index]))
            row.table = {};
    }
    for (const Counter& counter : trace.counters) {
        TrackRow& row = rows.emplace_back(
            rowOf(catalog, counter.parent, counter.parent, counter.process, counter.cpu, counter.system, true));
        row.kind = "counter";
        if (row.type.empty())
            row.type = counter.isCoreState() ? counter.unit == CounterUnit::IdleState ? "cpu_idle" : "cpu_frequency"
                       : isJson              ? "json_counter"
                                             : "atrace_counter";
        row.name = catalog.text(counter.name);
        row.unit = textOrNull(counter.unitName.empty() ? kUnits[raw(counter.unit)] : counter.unitName);
    }
    return rows;
}

std::vector<NamedArg> dimensionsOf(const Catalog& catalog, const TrackRow& row) {
    std::vector<NamedArg> args = catalog.listOf(row.system.args);
    for (const auto& [key, value] : {std::pair("utid", row.utid), {"upid", row.upid}, {"cpu", row.cpu}}) {
        if (const auto number = integerIn(value);
            number && catalog.isForLibrary && !row.table.empty() && std::ranges::count(args, key, &NamedArg::key) == 0)
            args.push_back({key, ArgValue::ofInt(*number)});
    }
    return args;
}

}  // namespace

void addTrackTables(Catalog& catalog) {
    const auto rows = std::make_shared<const std::vector<TrackRow>>(trackRows(catalog));
    const std::uint64_t firstSet = catalog.addArgSets(
        rows->size(), [&catalog, rows](std::size_t index) { return dimensionsOf(catalog, (*rows)[index]); });
    const auto field = [&](auto TrackRow::* member) {
        return [rows, member](Place at) { return Value((*rows)[at.index].*member); };
    };
    const auto argument = [&](std::string_view key) {
        return [&catalog, rows, key](Place at) {
            const std::vector<NamedArg> args = catalog.listOf((*rows)[at.index].system.args);
            const auto found = std::ranges::find(args, key, &NamedArg::key);
            return found != args.end() ? catalog.valueOf(found->value) : Value();
        };
    };
    const auto add = [&](std::string_view name, bool withKinds) {
        // A table's name is the end of the names of the more specific ones.
        ListTable& table = catalog.list(std::string(withKinds ? kTwin : "").append(name), rows->size(),
                                        [rows, name](Place at) { return (*rows)[at.index].table.ends_with(name); });
        table.id();
        table.text("name", field(&TrackRow::name));
        table.text("type", field(withKinds ? &TrackRow::type : &TrackRow::table));
        table.integer("parent_id", field(&TrackRow::parent));
        table.text("kind", field(&TrackRow::kind));
        table.integer("track_group_id", [](Place) { return Value(); });  // those of a group are one track here
        if (name.ends_with("counter_track")) table.text("unit", field(&TrackRow::unit));
        if (name.starts_with("thread")) table.integer("utid", field(&TrackRow::utid));
        if (name.starts_with("process")) table.integer("upid", field(&TrackRow::upid));
        if (name.starts_with("cpu")) table.integer("cpu", field(&TrackRow::cpu));
        for (const char* column : {"dimension_arg_set_id", "source_arg_set_id"})
            table.integer(column, [firstSet](Place at) { return whole(firstSet + at.index); });
        table.integer("machine_id", [rows](Place at) { return whole((*rows)[at.index].system.machine); });
        if (name.ends_with("counter_track") || name == "gpu_track") table.text("description", argument("description"));
        if (name == "gpu_track") table.text("scope", field(&TrackRow::type));
        if (name != "gpu_counter_track") return;
        table.integer("gpu_id", argument("gpu"));
        table.integer("ugpu", argument("ugpu"));
    };
    for (const std::string_view name : kTrackTables) {
        add(name, false);
        add(name, true);
    }
}

}  // namespace zs::sql
