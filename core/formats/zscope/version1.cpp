// Files in use depend on every line of the shapes below.
//
// A number is a varint, zigzagged if it is signed. Text and a list are a count and then the items, and an optional
// value is a list of at most one. An array is its size in bytes and, unless that is 0, its offset.

#include "core/formats/zscope/version1.h"

#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include "core/builder/call_chains.h"
#include "core/formats/zscope/stored_rows.h"

namespace zs::zscope {
namespace version1 {

struct Section {
    ContentsReader in;
    MappedBytes arrays;
    StoredColumn& old;

    void add(StoredColumn& column, std::uint64_t number) const {
        column.arrays = arrays;
        column.numbers.push_back(number);
    }
};

/// Reads one value into its column.
using Shape = std::function<void(Section&, StoredColumn&)>;
using Field = ArrayLayout::Field;

void number(Section& section, StoredColumn& column) { section.add(column, section.in.number()); }
void integer(Section& section, StoredColumn& column) {
    section.add(column, protozero::decode_zigzag64(section.in.number()));
}

void text(Section& section, StoredColumn& column) {
    const std::string_view own = section.in.text();
    section.add(column, own.size());
    column.text += own;
}

/// Each member has the names of one column or of several in a row. One that starts with `~` is set aside.
Shape record(const std::vector<std::pair<std::string, Shape>>& members) {
    std::vector<std::pair<std::string, Shape>> all;
    for (const auto& [names, shape] : members) {
        for (const auto name : absl::StrSplit(names, ' ')) all.emplace_back(name, shape);
    }
    return [all](Section& section, StoredColumn& column) {
        for (const auto& [name, shape] : all)
            shape(section, name.starts_with('~') ? section.old[name.substr(1)] : column[name]);
    };
}

Shape list(const Shape& item) {
    return [item](Section& section, StoredColumn& column) {
        const std::size_t count = section.in.count();
        section.add(column, count);
        for (std::size_t index = 0; index < count; ++index) item(section, column);
    };
}

Shape values(const Shape& value) { return list(record({{"value", value}})); }

/// What version 2 may leave out, and version 1 always has.
Shape always(const Shape& item) {
    return [item](Section& section, StoredColumn& column) {
        section.add(column, 1);
        item(section, column);
    };
}

/// `members` are `name:width` in order, with `:width` for padding.
Shape array(std::string_view members, const std::vector<Field>& computed = {}) {
    auto layout = std::make_shared<ArrayLayout>();
    for (const auto member : absl::StrSplit(std::string(members), ' ')) {
        const std::pair<std::string, std::string> parts = absl::StrSplit(member, ':');
        const std::uint64_t width = std::stoull(parts.second);
        if (!parts.first.empty()) layout->fields.push_back({parts.first, layout->rowBytes, width});
        layout->rowBytes += width;
    }
    layout->fields.insert(layout->fields.end(), computed.begin(), computed.end());
    return [layout](Section& section, StoredColumn& column) {
        const std::uint64_t size = section.in.number();
        for (const std::uint64_t value : {size / layout->rowBytes, size, size == 0 ? 0 : section.in.number()})
            section.add(column, value);
        column.layout = layout;
    };
}

/// An optional member is its value and then a flag.
template <class T>
std::optional<T> optionalAt(const std::uint8_t* bytes) {
    return bytes[sizeof(T)] != 0 ? std::optional(fromBits<T>(numberAt(bytes, sizeof(T)))) : std::nullopt;
}

template <class T>
Field optional(const char* name, std::size_t offset) {
    return {.name = name, .compute = [offset](const std::uint8_t* row) { return toBits(optionalAt<T>(row + offset)); }};
}

struct Sections {
    Shape bytes = array(":1");
    Shape range = record({{"start end", integer}});
    Shape ident = record({{"number", integer}, {"text is_text", number}});
    Shape life = record({{"start end", values(integer)}});
    Shape lane = record(
        {{"track depth size has_notes", number},
         {"blocks", bytes},
         {"offsets", array("value:8")},
         {"level", values(array("start:8 end:8 busy:8 widest_gap:8 longest:8 longest_index:4 longest_site:4"))}});
    Shape strip = always(lane);
    Shape runs = array(
        ":32 waker:4 host:4 end_reason:4 end_state:4 blocked_in:4 cpu:2 :6 seen:1 ready_by_wakeup:1 woken_from_idle:1 "
        "wait_is_cut:1",
        {{.name = "delay", .compute = [](const std::uint8_t* row) { return numberAt(row, 8) - numberAt(row + 16, 8); }},
         optional<std::int16_t>("priority", 54),
         optional<bool>("waited_for_io", 58)});
    Shape flows = array("from.lane:4 from.index:4 to.lane:4 to.index:4 from_ts:8 to_ts:8 is_link:1 :3 label:4");
    Shape info = record({{"property", list(record({{"name value", text}}))},
                         {"~crash", list(record({{"ts", integer}, {"thread reason stack", number}}))},
                         {"clock_base ~period", integer},
                         {"whole_system", number},
                         {"symbol", list(record({{"key file line", number}}))},
                         {"source_file", list(record({{"key value", number}}))},
                         {"part", list(range)}});
    Shape process = record({{"pid", ident},
                            {"name labels", number},
                            {"sort_index", integer},
                            {"is_real command_line", number},
                            {"parent", values(number)},
                            {"uid", values(integer)},
                            {"life", life}});
    Shape track = record({{"kind process", number},
                          {"tid", ident},
                          {"name", number},
                          {"sort_index", integer},
                          {"first_lane lane_count zone_count parent", number},
                          {"messages", array("value:4")},
                          {"life", life},
                          {"~chain_count is_fiber is_main twin", number},
                          {"schedule", record({{"run", runs}, {"running ~ready", strip}})},
                          {"~samples ~waits", array("ts:8 stack:4 :4")}});
    Shape counter =
        record({{"process name unit color steps filled parent", number},
                {"cpu", values(number)},
                {"series", record({{"point", array("ts:8 value:8")}, {"level", values(array("min:8 max:8"))}})}});
    Shape statistics = array("site:4 :4 count:8 sum:8 self:8 :16 mean:8 median:8 min:8 max:8 p99:8 :16",
                             {optional<Nanos>("running", 32), optional<Nanos>("deviation", 88)});

    // The first writers ended these two sections earlier.
    static void unitNames(Section& section, StoredColumn& counters) {
        for (std::uint64_t left = counters.numbers[0]; left > 0 && (!section.in.atEnd() || left < counters.numbers[0]);
             --left)
            text(section, counters["unit_name"]);
    }
    static void nested(Section& section, StoredColumn& column) {
        if (!section.in.atEnd()) values(list(record({{"key", number}, {"time running", integer}})))(section, column);
    }

    std::vector<std::pair<std::string_view, Shape>> all{
        {"INFO",
         record({{"recorded_as", text},
                 {"bounds", range},
                 {"zone_count gpu_zone_count has_cpu_times has_schedules", number},
                 {"info", info},
                 {"problem",
                  list(record({{"~key ~key kind message", text}, {"count", number}, {"offsets", values(number)}}))}})},
        {"TEXT", record({{"string", record({{"bytes", bytes}, {"entry", array("offset:8 length:8")}})}})},
        {"SITE", record({{"site", array("name:4 function:4 file:4 line:4 color:4 kind:1 :3")},
                         {"note", array("label:4 text:4 color:4 stack:4 thread:4 :4 issued.start:8 issued.end:8")},
                         {"~stacks", array(":24")}})},
        {"ARGS", record({{"args", record({{"keys", values(number)}, {"bytes", bytes}})}})},
        {"TRAK", record({{"process", list(process)}, {"track", list(track)}})},
        {"ZONE", record({{"lane", list(lane)}})},
        {"NAME", record({{"name_index", record({{"totals", array("count:8 unfinished:8 total:8 max:8")},
                                                {"first_run", array("value:8")},
                                                {"run", array("lane:4 first:4 count:4")}})}})},
        {"MSGS", record({{"message", array("ts:8 args:8 thread:4 text:4 color:4 stack:4 category:4 kind:1 severity:1 "
                                           "from_profiler:1 tie:1")}})},
        {"CNTR", record({{"counter", list(counter)}, {"counter", unitNames}})},
        {"FLOW", record({{"flow", record({{"by_origin by_target", flows}})}})},
        {"FRAM",
         record(
             {{"frame_set", list(record({{"name", text},
                                         {"frames", strip},
                                         {"continuous first_whole end_of_whole", number},
                                         {"opening_titles", values(text)},
                                         {"number_of_first", integer}}))},
              {"frame_image",
               record({{"bytes", bytes},
                       {"entry",
                        array("shape.width:2 shape.height:2 shape.upside_down:1 :3 packed_bytes:4 :4 offset:8")}})}})},
        {"CPUS", record({{"cpu", list(record({{"slices", strip}, {"own_slices", always(record({{"value", strip}}))}}))},
                         {"system_thread", list(record({{"tid", integer},
                                                        {"pid", values(integer)},
                                                        {"name process_name track own", number},
                                                        {"running_time", integer},
                                                        {"runs migrations", number},
                                                        {"~slices", bytes}}))}})},
        {"LOCK",
         record({{"lock", list(record({{"name site shared contended event_count", number},
                                       {"user", list(record({{"thread", number}, {"states contention", strip}}))},
                                       {"acquisition", array("asked:8 obtained:8 released:8")}}))}})},
        {"HEAP",
         record(
             {{"memory_pool",
               list(record({{"name", number},
                            {"allocation",
                             array("ts:8 freed:8 address:8 size:8 stack:4 free_stack:4 thread:4 free_thread:4")}}))}})},
        {"CALL", record({{"~chains", array(":128")}, {"~origins", array(":4")}})},
        {"STAT", record({{"statistics",
                          record({{"sites", list(record({{"key", number}, {"value", statistics}}))},
                                  {"durations", list(record({{"key", number}, {"value", array("value:8 count:8")}}))},
                                  {"nested", nested}})}})},
        {"MARK", record({{"mark", list(record({{"time", range}, {"name note", text}}))}})}};
};

template <class T>
T valueAt(const std::uint8_t* row, std::size_t offset) {
    return fromBits<T>(numberAt(row + offset, sizeof(T)));
}

}  // namespace version1

Version1::Version1(const MappedFile& file, std::vector<Chunk>& chunks, StoredColumn& tables) : file_(file) {
    static const version1::Sections sections;
    for (const auto& [name, shape] : sections.all) {
        const auto isOwn = [wanted = name](const Chunk& chunk) { return std::ranges::equal(chunk.tag, wanted); };
        // Of two with one tag, the later counts.
        const auto found = std::find_if(chunks.rbegin(), chunks.rend(), isOwn);
        if (found == chunks.rend()) file.fail(0, fmt::format("it has no {} section", name));
        version1::Section section{ContentsReader(*found), found->arrays, old_};
        shape(section, tables);
        std::erase_if(chunks, isOwn);
    }
}

void Version1::finish(Trace& trace) {
    addStacks(trace);
    addSamples(trace, SampleSet::running(), old_["samples"], std::max<std::uint64_t>(old_["period"].takeNumber(), 1));
    addSamples(trace, SampleSet::waits(), old_["waits"], 1);
    addChains(trace);
    for (Cpu& cpu : trace.cpus) {
        if (cpu.own().size() == cpu.slices.size()) cpu.ownSlices.reset();
    }
    if (StoredColumn& crash = old_["crash"]; crash.takeNumber() != 0)
        trace.tables[kCrashes].append({crash["ts"].takeNumber(), crash["thread"].takeNumber(),
                                       crash["reason"].takeNumber(), crash["stack"].takeNumber()});
}

void Version1::addStacks(Trace& trace) {
    using version1::valueAt;
    const auto [rows, bytes] = old_["stacks"].takeArray();
    for (std::size_t index = 1; index < rows; ++index) {
        const std::uint8_t* const row = bytes.at(index * 24, 24);
        trace.stacks.add({valueAt<StringId>(row, 0), valueAt<StringId>(row, 4), valueAt<StringId>(row, 8),
                          valueAt<std::uint32_t>(row, 12), valueAt<StackId>(row, 16), valueAt<bool>(row, 20)});
    }
}

void Version1::addSamples(Trace& trace, const SampleSet& set, StoredColumn& arrays, std::uint64_t weight) {
    if (!arrays.layout) return;
    // A sample's own period is 0 where it has the trace's.
    const auto weightOf = [weight, isWait = set.areWaits](const std::uint8_t* row) {
        return isWait || numberAt(row + 12, 4) == 0 ? weight : numberAt(row + 12, 4);
    };
    auto layout = std::make_shared<ArrayLayout>(*arrays.layout);
    layout->fields.push_back({.name = "weight", .compute = weightOf});
    const auto id = static_cast<SampleSetId>(trace.sampleSets.size());
    for (Track& track : trace.tracks) {
        const StoredArray array = arrays.takeArray();
        if (array.rows == 0) continue;
        trace.sampleSets.resize(raw(id) + 1, set);
        const Schema& schema = schemaOf<Sample>();
        track.listFor(id).samples.map(
            std::make_shared<MappedRows>(schema, array.bytes, array.rows, decoderOf(layout, schema, array)));
    }
}

void Version1::addChains(Trace& trace) {
    using version1::valueAt;
    const auto [rows, bytes] = old_["chains"].takeArray();
    const StoredArray origins = old_["origins"].takeArray();
    std::vector<CallChain> chains;
    std::uint64_t originsLeft = origins.rows;
    for (std::size_t index = 0; index < rows; ++index) {
        const std::uint8_t* const row = bytes.at(index * 128, 128);
        const auto time = [&](std::size_t offset) { return version1::optionalAt<Nanos>(row + offset); };
        CallChain& chain = chains.emplace_back(
            CallChain{valueAt<TrackId>(row, 4),
                      {valueAt<SiteId>(row, 0), valueAt<std::uint32_t>(row, 12), numberAt(row + 16, 8), time(24),
                       time(48), time(64), time(80), time(96), valueAt<std::uint32_t>(row, 112)}});
        const std::uint64_t first = numberAt(row + 116, 4);
        const std::uint64_t count = numberAt(row + 120, 4);
        if (raw(chain.thread) >= trace.tracks.size() || raw(chain.totals.site) >= trace.sites.size() ||
            chain.totals.total.value_or(0) < 0 || count > originsLeft)
            file_.fail(0, "a chain of calls is impossible");
        originsLeft -= count;
        for (std::uint64_t origin = first; origin < first + count; ++origin)
            chain.origins.push_back(valueAt<StringId>(origins.bytes.at(origin * 4, 4), 0));
    }
    addCallChains(trace, chains);
    trace.stacks.finish();
}

}  // namespace zs::zscope
