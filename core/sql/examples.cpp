#include "core/sql/examples.h"

#include <fmt/core.h>

#include <array>

#include "core/base/language.h"
#include "core/sql/slice_ids.h"

namespace zs::sql {
namespace {

bool hasZones(const Trace& trace) { return trace.zoneCount > 0; }
bool hasCores(const Trace& trace) { return !trace.cpus.empty(); }

constexpr std::array kExamples{
    Example{translatable("Where the time went"), R"(SELECT name, count(*) AS count,
  sum(self_dur) AS self_dur,
  median(dur) AS median_dur,
  percentile(dur, 99) AS p99_dur
FROM slice WHERE dur > 0
GROUP BY name ORDER BY self_dur DESC)",
            hasZones},
    Example{translatable("The longest slices"), R"(SELECT id, ts, dur, name, thread_name, process_name
FROM thread_slice
ORDER BY dur DESC LIMIT 100)",
            hasZones},
    Example{translatable("Inside the longest slice"), R"(SELECT id, ts, dur, depth, name
FROM descendant_slice((
  SELECT id FROM thread_slice ORDER BY dur DESC LIMIT 1))
ORDER BY ts)",
            hasZones},
    Example{translatable("Arguments in use"), R"(SELECT flat_key, value_type, count(*) AS count,
  max(display_value) AS example
FROM args GROUP BY 1, 2 ORDER BY count DESC)",
            [](const Trace& trace) { return !trace.args.keys().empty(); }},
    Example{translatable("Counters"), R"(SELECT track_id, name, count(*) AS points,
  min(value), avg(value), max(value)
FROM counters GROUP BY track_id)",
            [](const Trace& trace) { return !trace.counters.empty(); }},
    Example{translatable("CPU time by process"), R"(SELECT process.name, pid, sum(dur) AS cpu_dur
FROM sched JOIN thread USING(utid)
LEFT JOIN process USING(upid)
WHERE utid != 0 AND dur > 0
GROUP BY upid ORDER BY cpu_dur DESC)",
            hasCores},
    Example{translatable("The longest waits for a core"), R"(SELECT ts, dur, utid, thread.name
FROM thread_state JOIN thread USING(utid)
WHERE state IN ('R', 'R+')
ORDER BY dur DESC LIMIT 100)",
            hasCores},
    Example{translatable("Thread states inside slices"), R"(CREATE OR REPLACE PERFETTO VIEW top AS
  SELECT ts, dur, utid, name FROM thread_slice WHERE depth = 0;
CREATE OR REPLACE PERFETTO VIEW states AS
  SELECT ts, dur, utid, state FROM thread_state;
CREATE VIRTUAL TABLE IF NOT EXISTS top_states USING
  SPAN_JOIN(top PARTITIONED utid, states PARTITIONED utid);
SELECT name, state, sum(dur) AS total_dur FROM top_states
GROUP BY name, state ORDER BY total_dur DESC)",
            [](const Trace& trace) { return hasZones(trace) && trace.hasSchedules; }},
    Example{translatable("Janky frames"), R"(SELECT f.id, ts, dur, process.name, jank_type
FROM actual_frame_timeline_slice f JOIN process USING(upid)
WHERE jank_type != 'None' ORDER BY dur DESC)",
            [](const Trace& trace) { return std::ranges::any_of(trace.tracks, &Track::isFrameTimeline); }},
    Example{translatable("The slowest frames"), R"(SELECT ts, dur, name FROM frame
WHERE is_whole ORDER BY dur DESC LIMIT 100)",
            [](const Trace& trace) { return !trace.frameSets.empty(); }},
    Example{translatable("Waits for locks"), R"(SELECT ts, dur, lock_event.name, utid, thread.name AS thread
FROM lock_event JOIN thread USING(utid)
WHERE state = 'waiting' ORDER BY dur DESC LIMIT 100)",
            [](const Trace& trace) { return !trace.locks.empty(); }},
    Example{translatable("Memory never freed"), R"(SELECT stack, count(*) AS count, sum(size) AS bytes
FROM allocation WHERE dur = -1
GROUP BY stack ORDER BY bytes DESC)",
            [](const Trace& trace) { return !trace.memoryPools.empty(); }},
    Example{translatable("The hottest functions"), R"(SELECT function, image, count(*) AS samples
FROM sample WHERE NOT is_wait
GROUP BY 1, 2 ORDER BY samples DESC)",
            [](const Trace& trace) { return trace.sampleCount() > 0; }},
    Example{translatable("Call chains"), R"(SELECT name, depth, runs, total_dur, self_dur, refs
FROM call_chain ORDER BY self_dur DESC)",
            [](const Trace& trace) { return trace.callChainCount() > 0; }},
    Example{translatable("What could not be read"), "SELECT name, value, description FROM stats",
            [](const Trace&) { return true; }},
};

}  // namespace

std::span<const Example> examples() { return kExamples; }

std::string queryAbout(const Trace& trace, ZoneId zone) {
    return fmt::format(R"(SELECT id, ts, dur, self_dur, name,
  id = {0} AS this_one
FROM slice WHERE name =
  (SELECT name FROM slice WHERE id = {0})
ORDER BY dur DESC)",
                       SliceIds(trace).of(zone));
}

}  // namespace zs::sql
