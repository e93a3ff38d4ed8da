-- Perfetto's views of slices, which every script has without an INCLUDE.

CREATE VIEW slices AS SELECT * FROM slice;
CREATE VIEW instant AS SELECT ts, track_id, name, arg_set_id FROM slice WHERE dur = 0;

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
FROM slice s JOIN process_track t ON t.id = s.track_id JOIN process USING(upid);

CREATE PERFETTO MACRO _frames_of_kind(kind Expr) RETURNS TableOrSubquery AS (
  SELECT s.id, s.ts, s.dur, s.track_id, s.category, s.name, s.depth, s.parent_id, s.arg_set_id, t.upid,
    EXTRACT_ARG(s.arg_set_id, 'Display frame token') AS display_frame_token,
    EXTRACT_ARG(s.arg_set_id, 'Surface frame token') AS surface_frame_token,
    EXTRACT_ARG(s.arg_set_id, 'Layer name') AS layer_name
  FROM process_track t CROSS JOIN slice s ON s.track_id = t.id WHERE t.kind = $kind);

CREATE VIEW expected_frame_timeline_slice AS SELECT * FROM _frames_of_kind!('expected_frames');

CREATE VIEW actual_frame_timeline_slice AS
SELECT *,
  EXTRACT_ARG(arg_set_id, 'Present type') AS present_type,
  EXTRACT_ARG(arg_set_id, 'On time finish') AS on_time_finish,
  EXTRACT_ARG(arg_set_id, 'GPU composition') AS gpu_composition,
  EXTRACT_ARG(arg_set_id, 'Jank type') AS jank_type,
  EXTRACT_ARG(arg_set_id, 'Jank severity type') AS jank_severity_type,
  EXTRACT_ARG(arg_set_id, 'Prediction type') AS prediction_type,
  EXTRACT_ARG(arg_set_id, 'Jank tag') AS jank_tag,
  EXTRACT_ARG(arg_set_id, 'Jank score') AS jank_score
FROM _frames_of_kind!('actual_frames');

CREATE VIEW gpu_slice AS
SELECT s.id, s.ts, s.dur, s.track_id, s.category, s.name, s.depth, s.parent_id, s.arg_set_id,
  EXTRACT_ARG(s.arg_set_id, 'context_id') AS context_id,
  EXTRACT_ARG(s.arg_set_id, 'render_target') AS render_target,
  EXTRACT_ARG(s.arg_set_id, 'render_pass') AS render_pass,
  EXTRACT_ARG(s.arg_set_id, 'command_buffer') AS command_buffer,
  EXTRACT_ARG(s.arg_set_id, 'submission_id') AS submission_id,
  EXTRACT_ARG(s.arg_set_id, 'hw_queue_id') AS hw_queue_id
FROM gpu_track t CROSS JOIN slice s ON s.track_id = t.id;

CREATE PERFETTO FUNCTION slice_is_ancestor(above LONG, below LONG) RETURNS BOOL AS
SELECT $above IN (SELECT id FROM ancestor_slice($below));

-- What a module sees of these. It may use the name of a column of ours for one of its own.
CREATE VIEW _twin_thread_slice AS
SELECT id, ts, dur, category, name, track_id, track_name,
  utid, thread_name, tid, is_main_thread, upid, process_name, pid,
  depth, parent_id, arg_set_id, thread_ts, thread_dur
FROM thread_slice;

CREATE VIEW _twin_process_slice AS
SELECT id, ts, dur, category, name, track_id, track_name,
  upid, process_name, pid,
  depth, parent_id, arg_set_id, thread_ts, thread_dur
FROM process_slice;

CREATE VIEW _twin_thread_or_process_slice AS
SELECT id, ts, dur, category, name, track_id, track_name,
  utid, thread_name, tid, upid, process_name, pid,
  depth, parent_id, arg_set_id, thread_ts, thread_dur
FROM thread_or_process_slice;

-- A state is drawn as a zone of that name.
CREATE VIEW state_track AS SELECT * FROM _twin_track WHERE type = 'state_track_event';
CREATE VIEW thread_state_track AS SELECT * FROM _twin_thread_track WHERE type = 'state_track_event';
CREATE VIEW process_state_track AS SELECT * FROM _twin_process_track WHERE type = 'state_track_event';

CREATE VIEW state AS
SELECT row_number() OVER (ORDER BY ts, s.id) - 1 AS id, ts, dur, track_id, category, s.name AS value, arg_set_id
FROM state_track t CROSS JOIN slice s ON s.track_id = t.id;
