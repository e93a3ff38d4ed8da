-- Since Android 12, the zones of one frame end in its number.
CREATE PERFETTO MACRO _numbered(pattern Expr) RETURNS TableOrSubquery AS (
  SELECT id, cast_int!(str_split(name, ' ', 1)) AS frame_id, utid, upid, ts FROM thread_slice
  WHERE name GLOB $pattern AND frame_id NOT IN (0, -1));

CREATE PERFETTO TABLE android_frames_choreographer_do_frame AS
SELECT id, frame_id, utid AS ui_thread_utid, upid, ts FROM _numbered!('Choreographer#doFrame*');

CREATE PERFETTO TABLE android_frames_draw_frame AS
SELECT id, frame_id, utid AS render_thread_utid, upid FROM _numbered!('DrawFrame*');

-- Before that, a drawing belongs to the frame that began last.
CREATE PERFETTO TABLE _frame_pairs AS
SELECT frame_id, upid, ui.id AS do_frame_id, draw.id AS draw_frame_id, ui_thread_utid, render_thread_utid
FROM android_frames_choreographer_do_frame ui JOIN android_frames_draw_frame draw USING(frame_id, upid)
UNION ALL
SELECT row_number() OVER (ORDER BY ui.ts, draw.ts), upid, ui.id, draw.id, ui.utid, draw.utid
FROM (
  SELECT id, ts, utid, upid, lead(ts, 1, trace_end()) OVER (PARTITION BY upid ORDER BY ts) AS next
  FROM thread_slice WHERE name = 'Choreographer#doFrame' AND is_main_thread) ui
JOIN thread_slice draw USING(upid) WHERE draw.name = 'DrawFrame' AND draw.ts >= ui.ts AND draw.ts < next;

CREATE PERFETTO MACRO _by_frame(timeline TableOrSubquery) RETURNS TableOrSubquery AS (
  SELECT upid, cast_int!(name) AS frame_id, min(id) AS id, min(ts) AS ts, max(dur) AS dur, count() AS layers
  FROM $timeline GROUP BY 1, 2);

-- A frame's time is the compositor's where it gives one, and else from doFrame to the end of the drawing.
CREATE PERFETTO TABLE android_frames AS
SELECT frame_id, ifnull(actual.ts, min(ui.ts)) AS ts, ifnull(actual.dur, max(draw.ts + draw.dur - ui.ts)) AS dur,
  min(do_frame_id) AS do_frame_id, min(draw_frame_id) AS draw_frame_id, actual.id AS actual_frame_timeline_id,
  expected.id AS expected_frame_timeline_id, render_thread_utid, ui_thread_utid,
  ifnull(actual.layers, 0) AS actual_frame_timeline_count, 1 AS expected_frame_timeline_count,
  count(DISTINCT draw_frame_id) AS draw_frame_count, upid, process.name AS process_name
FROM _frame_pairs JOIN process USING(upid)
JOIN slice ui ON ui.id = do_frame_id JOIN slice draw ON draw.id = draw_frame_id
LEFT JOIN _by_frame!(actual_frame_timeline_slice) actual USING(upid, frame_id)
LEFT JOIN _by_frame!(expected_frame_timeline_slice) expected USING(upid, frame_id)
GROUP BY frame_id, upid;
