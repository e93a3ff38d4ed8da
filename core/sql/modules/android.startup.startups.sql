-- Since Android 13 a launch has a number, and an instant tells how it ended: `launchingActivity#7:completed-cold:app`.
-- Before, a zone names the package, and since Android 10 an earlier one marks the intent.
CREATE PERFETTO TABLE _launches AS
WITH numbered AS (
  SELECT cast_int!(str_split(span.name, '#', 1)) AS startup_id, span.ts, span.ts + span.dur AS ts_end,
    str_split(done.name, ':', 2) AS package, str_split(str_split(done.name, ':', 1), '-', 1) AS said
  FROM slice span
  JOIN (SELECT DISTINCT name FROM slice WHERE name GLOB 'launchingActivity#*:completed*:*') done
    ON str_split(done.name, ':', 0) = span.name
  WHERE span.name GLOB 'launchingActivity#*' AND span.dur > 0 AND done.name NOT GLOB '*:completed-same-process:*'),
named AS (
  SELECT ts, ts + dur AS ts_end, substr(name, 12) AS package, lag(ts) OVER (ORDER BY ts) AS earlier
  FROM slice WHERE name GLOB 'launching: *' AND dur > 0)
SELECT * FROM numbered
UNION ALL
SELECT row_number() OVER (ORDER BY ts) - 1,
  ifnull((
    SELECT max(intent.ts) FROM slice intent
    WHERE name = 'MetricsLogger:launchObserverNotifyIntentStarted'
      AND intent.ts BETWEEN ifnull(earlier, trace_start()) AND named.ts), ts),
  ts_end, package, NULL
FROM named WHERE NOT EXISTS (SELECT 1 FROM numbered);

-- The app's process is the one whose main thread resumed an activity. What else it had to do tells the type.
CREATE PERFETTO TABLE android_startup_processes AS
SELECT startup_id, upid, pid,
  ifnull(said, CASE
    WHEN NOT max(s.name = 'activityStart') THEN 'hot' WHEN max(s.name = 'bindApplication') THEN 'cold' ELSE 'warm'
  END) AS startup_type
FROM _launches l JOIN thread_slice s ON s.ts >= l.ts AND s.ts < l.ts_end
WHERE s.name IN ('bindApplication', 'activityStart', 'activityResume') AND is_main_thread
  AND package = str_split(process_name, ':', 0)
GROUP BY startup_id, upid HAVING max(s.name = 'activityResume');

CREATE PERFETTO VIEW android_startups AS
SELECT startup_id, ts, ts_end, ts_end - ts AS dur, package,
  ifnull(said, (SELECT max(startup_type) FROM android_startup_processes p WHERE p.startup_id = l.startup_id))
    AS startup_type
FROM _launches l ORDER BY startup_id;

CREATE PERFETTO VIEW android_startup_threads AS
SELECT startup_id, ts, ts_end - ts AS dur, upid, pid, utid, tid, name AS thread_name, is_main_thread
FROM _launches JOIN android_startup_processes USING(startup_id) JOIN thread USING(upid);

CREATE PERFETTO VIEW android_thread_slices_for_all_startups AS
SELECT t.ts AS startup_ts, t.ts + t.dur AS startup_ts_end, startup_id, utid, t.tid, t.thread_name, t.is_main_thread,
  arg_set_id, id AS slice_id, name AS slice_name, s.ts AS slice_ts, s.dur AS slice_dur
FROM android_startup_threads t JOIN thread_slice s USING(utid) WHERE s.ts - t.ts BETWEEN 0 AND t.dur;

CREATE PERFETTO FUNCTION android_sum_dur_for_startup_and_slice(startup LONG, pattern STRING) RETURNS DURATION AS
SELECT sum(slice_dur) FROM android_thread_slices_for_all_startups
WHERE slice_name GLOB $pattern AND startup_id = $startup;
