#include "core/sql/catalog.h"

#include <fmt/core.h>

#include <ranges>

namespace zs::sql {

Catalog::Catalog(const Trace& source) : trace(source), slices(source) {
    for (const auto add : {addSliceTables, addArgTable, addTrackTables, addThreadTables, addSchedulingTables,
                           addEventTables, addSampleTables, addDeclaredTables})
        add(*this);
}

Value Catalog::utid(TrackId track) const {
    const TrackId thread = trace.owningThread(track);
    return thread == TrackId::None ? Value() : whole(raw(thread) + 1);
}

Value Catalog::utid(SystemThreadId thread) const {
    if (thread == SystemThreadId::None) return {};
    const TrackId track = trace.systemThreads[raw(thread)].track;
    return track != TrackId::None ? utid(track) : whole(1 + trace.tracks.size() + raw(thread));
}

Value Catalog::stack(StackId id) const {
    const std::vector<StackFrame> frames = trace.stacks.unwind(id);
    std::string folded;
    for (auto frame = frames.rbegin(); frame != frames.rend(); ++frame)
        folded.append(frame == frames.rbegin() ? "" : ";").append(trace.strings[frame->function]);
    return frames.empty() ? Value() : Value(std::move(folded));
}

std::string viewDefinitions() {
    const auto frameView = [](std::string_view name, std::string_view track, std::string_view more) {
        return fmt::format(R"(
CREATE VIEW {} AS
SELECT s.id, s.ts, s.dur, s.track_id, s.category, s.name, s.depth, s.parent_id, s.arg_set_id, t.upid,
  EXTRACT_ARG(s.arg_set_id, 'Display frame token') AS display_frame_token,
  EXTRACT_ARG(s.arg_set_id, 'Surface frame token') AS surface_frame_token,
  EXTRACT_ARG(s.arg_set_id, 'Layer name') AS layer_name{}
FROM process_track t CROSS JOIN slice s ON s.track_id = t.id WHERE t.kind = '{}';)",
                           name, more, track);
    };
    return R"(
CREATE VIEW counters AS
SELECT c.id, c.ts, c.track_id, c.value, t.name, t.unit FROM counter c JOIN counter_track t ON t.id = c.track_id;
CREATE VIEW sched_slice AS SELECT * FROM sched;
CREATE VIEW slices AS SELECT * FROM slice;
CREATE VIEW thread_slice AS
SELECT s.*, t.name AS track_name, thread.utid, thread.name AS thread_name, thread.tid, thread.is_main_thread,
  process.upid, process.name AS process_name, process.pid
FROM slice s JOIN thread_track t ON t.id = s.track_id JOIN thread USING(utid) LEFT JOIN process USING(upid);
CREATE VIEW process_slice AS
SELECT s.*, t.name AS track_name, process.upid, process.name AS process_name, process.pid
FROM slice s JOIN process_track t ON t.id = s.track_id JOIN process USING(upid);
CREATE VIEW thread_or_process_slice AS
SELECT * FROM thread_slice UNION ALL
SELECT s.*, t.name, NULL, NULL, NULL, NULL, process.upid, process.name, process.pid
FROM slice s JOIN process_track t ON t.id = s.track_id JOIN process USING(upid);)" +
           frameView("expected_frame_timeline_slice", "expected_frames", "") +
           frameView("actual_frame_timeline_slice", "actual_frames", R"(,
  EXTRACT_ARG(s.arg_set_id, 'Present type') AS present_type,
  EXTRACT_ARG(s.arg_set_id, 'On time finish') AS on_time_finish,
  EXTRACT_ARG(s.arg_set_id, 'GPU composition') AS gpu_composition,
  EXTRACT_ARG(s.arg_set_id, 'Jank type') AS jank_type,
  EXTRACT_ARG(s.arg_set_id, 'Jank severity type') AS jank_severity_type,
  EXTRACT_ARG(s.arg_set_id, 'Prediction type') AS prediction_type,
  EXTRACT_ARG(s.arg_set_id, 'Jank tag') AS jank_tag)");
}

}  // namespace zs::sql
