-- Each value of a table of id, ts, track_id and value, with how long it held. Most repeats of a value are left out.
CREATE PERFETTO MACRO counter_leading_intervals(points TableOrSubquery) RETURNS TableOrSubquery AS (
  SELECT id, ts, lead(ts, 1, trace_end()) OVER own - ts AS dur, track_id, value, lead(value) OVER own AS next_value,
    value - lag(value) OVER own AS delta_value
  FROM (
    SELECT id, ts, track_id, value * 1.0 AS value,
      value = lag(value) OVER own AND value = lag(value, 2) OVER own AND value = lead(value, 1, value) OVER own AS repeats
    FROM $points WINDOW own AS (PARTITION BY track_id ORDER BY ts, id))
  WHERE repeats IS NOT 1 WINDOW own AS (PARTITION BY track_id ORDER BY ts, id));
