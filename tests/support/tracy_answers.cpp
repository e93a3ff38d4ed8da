#include "tests/support/tracy_answers.h"

#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "core/analysis/find.h"
#include "core/analysis/memory.h"
#include "core/analysis/samples.h"
#include "core/analysis/statistics.h"
#include "core/model/labels.h"

namespace zs::test {
namespace {

using nlohmann::json;

/// Every key of `ours` that Tracy's answer has too.
void checkSame(const json& ours, const json& expected) {
    for (const auto& entry : ours.items()) {
        INFO(entry.key(), " of ", expected.dump().substr(0, 120));
        if (expected.contains(entry.key()) || !entry.key().starts_with("running"))
            CHECK(entry.value() == expected.at(entry.key()));
    }
}

template <class Items, class Predicate>
const auto& only(const Items& items, Predicate matches) {
    REQUIRE(std::ranges::count_if(items, matches) == 1);
    return *std::ranges::find_if(items, matches);
}

std::uint32_t depthOf(const Trace& trace, const Track& track) {
    return track.laneCount == 0 ? 0 : trace.lanes[track.firstLane + track.laneCount - 1].depth() + 1;
}

void checkThreads(const Trace& trace, const json& expected) {
    CHECK(trace.threadCount() == expected["threads"].size());
    for (const json& thread : expected["threads"]) {
        const Track& track = only(trace.tracks, [&](const Track& own) {
            return own.kind == TrackKind::Thread && own.tid.number == thread["tid"];
        });
        const auto samples = [&](bool waits) {
            const SampleList* const list = trace.timedSamples(track, waits);
            return list != nullptr ? list->samples.size() : 0;
        };
        json ours{{"name", trace.strings[track.name]},
                  {"fiber", track.isFiber},
                  {"zones", track.zoneCount},
                  {"max_depth", depthOf(trace, track)},
                  {"messages", track.messages.size()},
                  {"samples", samples(false) + samples(true)},
                  {"context_switch_samples", samples(true)},
                  {"context_switches", track.schedule.size()}};
        // Tracy leaves a run that never ended out of a thread's total; and 0.12.2 gets a fiber's wrong.
        Nanos running = 0;
        for (std::size_t index = 0; index < track.schedule.size(); ++index) {
            const Run run = track.schedule[index];
            running += run.time.end == trace.bounds.end && run.endReason == StringId::Empty ? 0 : run.time.length();
        }
        if (thread.value("running_ns", Nanos{0}) <= trace.bounds.end) ours["running_ns"] = running;
        else CHECK((running > 1'000'000 && running < 10'000'000));
        checkSame(ours, thread);
    }
}

void checkZones(const Trace& trace, const json& expected) {
    const Statistics statistics = computeStatistics(trace);
    CHECK(statistics.sites.size() == expected["zones"].size());
    for (const json& zone : expected["zones"]) {
        const SiteStatistics& row = only(statistics.sites, [&](const SiteStatistics& own) {
            return trace.name(own.site) == zone["name"].get<std::string>();
        });
        // Tracy counts recursion at each level.
        const Distribution running = findZones(trace, {{row.site}, Metric::Running}).values;
        checkSame({{"count", row.count},
                   {"total_ns", row.sum},
                   {"self_ns", row.self},
                   {"min_ns", row.min},
                   {"max_ns", row.max},
                   {"running_ns", row.running ? running.total() : -1},
                   {"running_count", running.size()}},
                  zone);
    }
}

void checkZoneDetails(const Trace& trace, const json& expected) {
    std::map<std::string, int> counts{{"unfinished", 0}};
    std::map<std::string, int> labels;
    std::map<Nanos, json> texts;
    json firstStack;
    for (const ZoneId id : allZones(trace)) {
        const Zone zone = trace.zone(id);
        const ZoneNote& note = trace.note(zone.facts.note);
        if (trace.site(zone.facts.site).kind != SiteKind::Cpu) continue;
        counts["unfinished"] += zone.unfinished ? 1 : 0;
        counts["with_text"] += note.text != StringId::Empty ? 1 : 0;
        counts["with_name"] += note.label != SiteId::None ? 1 : 0;
        counts["with_color"] += note.color ? 1 : 0;
        counts["with_callstack"] += note.stack != StackId::None ? 1 : 0;
        if (note.label != SiteId::None) ++labels[std::string(trace.name(note.label))];
        if (note.text != StringId::Empty)
            texts[zone.start] = {{"zone", zoneLabel(trace, zone.facts.site, zone.facts.note)},
                                 {"text", trace.strings[note.text]}};
        if (!firstStack.is_null()) continue;
        for (const StackFrame& frame : trace.stacks.unwind(note.stack))
            firstStack.push_back(trace.strings[frame.function]);
    }
    checkSame(counts, expected);
    CHECK(json(labels) == expected["custom_names"]);
    CHECK(firstStack == expected["first_callstack"]["frames"]);
    for (const json& text : expected["first_texts"]) checkSame(texts.at(text["start"]), text);
}

void checkMessages(const Trace& trace, const json& expected) {
    CHECK(trace.messages.size() == expected["count"]);
    for (std::size_t index = 0; index < expected["first"].size(); ++index) {
        const Message& message = trace.messages[index];
        const std::string hex = message.color.hex();
        checkSame({{"time", message.time},
                   {"text", trace.strings[message.text]},
                   {"tid", trace.track(message.thread).tid.number},
                   {"color", message.color ? "FF" + hex.substr(4) + hex.substr(2, 2) + hex.substr(0, 2) : "FFFFFFFF"},
                   {"severity", raw(message.severity)},
                   {"source", message.fromProfiler ? 1 : 0},
                   {"callstack", message.stack != StackId::None}},
                  expected["first"][index]);
    }
}

void checkFrames(const Trace& trace, const json& expected) {
    REQUIRE(trace.frameSets.size() == expected["frame_sets"].size());
    for (std::size_t index = 0; index < trace.frameSets.size(); ++index) {
        const FrameSet& set = trace.frameSets[index];
        const ZoneIndex worst = set.worst().value();
        checkSame({{"name", set.name},
                   {"continuous", set.continuous},
                   {"count", set.frames.size()},
                   {"first_begin", set.frames.range(0).start},
                   {"last_begin", set.frames.range(set.frames.size() - 1).start},
                   {"longest_index", worst},
                   {"longest_ns", set.frames.range(worst).length()}},
                  expected["frame_sets"][index]);
    }
    CHECK(trace.frameImages.size() == expected["frame_images"].size());
    for (const json& image : expected["frame_images"]) {
        const std::uint32_t index = trace.frameSets[0].frames.key(image["frame_index"]) - 1;
        REQUIRE(index < trace.frameImages.size());
        std::uint32_t hash = 2166136261;
        for (const char byte : trace.frameImages.blocks(index))
            hash = (hash ^ static_cast<std::uint8_t>(byte)) * 16777619;
        const FrameImages::Shape shape = trace.frameImages.shape(index);
        checkSame({{"width", shape.width},
                   {"height", shape.height},
                   {"flip", shape.upsideDown},
                   {"dxt1_fnv1a", fmt::format("{:08X}", hash)}},
                  image);
    }
}

void checkPlots(const Trace& trace, const json& expected) {
    CHECK(trace.counters.size() == expected.size());
    for (const json& plot : expected) {
        std::string name = plot["name"];
        if (plot["type"] == "cpu_usage") name = "System CPU load";
        if (plot["type"] == "memory") name.insert(0, name.empty() ? "Memory usage" : "Memory usage: ");
        const Counter& counter =
            only(trace.counters, [&](const Counter& own) { return trace.strings[own.name] == name; });
        const ValueRange range = counter.points.extremes(0, counter.points.size());
        checkSame({{"format", std::array{"number", "memory", "percentage"}.at(raw(counter.unit))},
                   {"points", counter.points.size()},
                   {"min", range.min},
                   {"max", range.max}},
                  plot);
        if (plot["type"] != "user") continue;
        double sum = 0;
        for (std::size_t index = 0; index < counter.points.size(); ++index) sum += counter.points[index].value;
        checkSame(
            {{"sum", sum}, {"steps", counter.steps}, {"fill", counter.filled}, {"color", "00" + counter.color.hex()}},
            plot);
    }
}

void checkLocksAndMemory(const Trace& trace, const json& expected) {
    CHECK(trace.locks.size() == expected["locks"].size());
    for (const json& entry : expected["locks"]) {
        const Lock& lock = only(
            trace.locks, [&](const Lock& own) { return trace.strings[own.name] == entry["name"].get<std::string>(); });
        checkSame({{"shared", lock.shared},
                   {"events", lock.eventCount},
                   {"threads", lock.users.size()},
                   {"contended", lock.contended}},
                  entry);
    }
    REQUIRE(trace.memoryPools.size() == expected["memory_pools"].size());
    for (std::size_t pool = 0; pool < trace.memoryPools.size(); ++pool) {
        const Allocations all = findAllocations(trace, {pool, Lifetime::MadeDuring});
        const Allocations leaked = findAllocations(trace, {pool, Lifetime::Leaked});
        checkSame({{"name", trace.strings[trace.memoryPools[pool].name]},
                   {"allocs", all.indices.size()},
                   {"frees", all.indices.size() - leaked.indices.size()},
                   {"allocated_bytes", all.bytes},
                   {"leaked_allocs", leaked.indices.size()},
                   {"leaked_bytes", leaked.bytes}},
                  expected["memory_pools"][pool]);
    }
}

void checkGpuAndSections(const Trace& trace, const json& expected) {
    const json& context = expected["gpu_contexts"].at(0);
    const Track& gpu = only(trace.tracks, [](const Track& track) { return track.kind == TrackKind::Gpu; });
    checkSame({{"name", trace.strings[gpu.name]},
               {"zone_count", trace.gpuZoneCount},
               {"max_depth", depthOf(trace, gpu)},
               {"first_gpu_start", trace.lanes[gpu.firstLane].zone(0).start}},
              context);
    std::set<json> zones;
    for (const SiteStatistics& row : computeStatistics(trace, kAllTime, SiteKind::Gpu).sites) {
        zones.insert(json{{"name", trace.name(row.site)}, {"count", row.count}, {"gpu_total_ns", row.sum}});
    }
    CHECK(zones == context["zones"].get<std::set<json>>());

    json sections = json::array();
    for (const ZoneId id : allZones(trace)) {
        const Zone zone = trace.zone(id);
        if (trace.site(zone.facts.site).kind == SiteKind::Section)
            sections.push_back(
                {{"category", 0}, {"text", trace.name(zone.facts.site)}, {"start", zone.start}, {"end", zone.end()}});
    }
    CHECK(sections == expected.value("sections", json::array()));
}

void checkScheduling(const Trace& trace, const json& expected) {
    json perCpu = json::array();
    for (const Cpu& cpu : trace.cpus) perCpu.push_back(cpu.slices.size());
    checkSame({{"cpu_regions", trace.cpuSliceCount()}, {"per_cpu", perCpu}}, expected["context_switches"]);
    for (const json& entry : expected.value("cpu_threads", json::array())) {
        const SystemThread& thread =
            only(trace.systemThreads, [&](const SystemThread& own) { return own.tid == entry["tid"]; });
        checkSame({{"pid", thread.pid.value_or(0)},
                   {"process", trace.strings[thread.processName]},
                   {"thread", trace.strings[thread.name]},
                   {"running_ns", thread.runningTime},
                   {"regions", thread.runs},
                   {"migrations", thread.migrations}},
                  entry);
    }

    const std::vector<SampledFunction> functions = sampledFunctions(trace, trace.mainSamples().value_or(SampleSetId()));
    std::uint64_t running = 0;
    for (const SampledFunction& function : functions) running += function.self;
    checkSame({{"count", trace.sampleCount()}, {"not_context_switch", running}}, expected["samples"]);
    if (running > 0)
        CHECK(weightsOf(trace, trace.mainSamples().value()) ==
              std::set{expected["samples"]["period_ns"].get<std::int64_t>()});
    for (const json& leaf : expected["samples"]["top_leaf_frames"]) {
        CHECK(only(functions, [&](const SampledFunction& own) {
                  return trace.strings[own.frame.function] == leaf["name"].get<std::string>();
              }).self == leaf["count"]);
    }
}

}  // namespace

void checkTracyAnswers(const Trace& trace, const std::filesystem::path& answers, bool hasSources) {
    json expected = json::parse(readFile(answers));
    if (!hasSources) expected["source_files"] = json::array();
    CHECK(problemCounts(trace).empty());
    json appInfo;
    for (const auto& [name, value] : trace.info.properties) {
        if (name == "Program says") appInfo.push_back(value);
    }
    std::set<std::string> sources;
    for (const auto& source : trace.info.sourceFiles) sources.emplace(trace.strings[source.first]);
    checkSame({{"program", processName(trace, {})},
               {"pid", trace.processes[0].pid.number},
               {"first_time", trace.bounds.start},
               {"last_time", trace.bounds.end},
               {"total_zones", trace.zoneCount},
               {"app_info", appInfo},
               {"source_files", sources}},
              expected);
    checkThreads(trace, expected);
    checkZones(trace, expected);
    checkZoneDetails(trace, expected["zone_extras"]);
    checkMessages(trace, expected["messages"]);
    checkFrames(trace, expected);
    checkPlots(trace, expected["plots"]);
    checkLocksAndMemory(trace, expected);
    checkGpuAndSections(trace, expected);
    checkScheduling(trace, expected);
}

}  // namespace zs::test
