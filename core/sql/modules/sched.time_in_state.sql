CREATE PERFETTO TABLE sched_time_in_state_for_thread AS
SELECT utid, sum(spent) OVER own AS total_runtime, state, spent AS time_in_state,
  100 * spent / sum(spent) OVER own AS percentage_in_state
FROM (SELECT utid, state, sum(max(dur, 0)) AS spent FROM thread_state GROUP BY utid, state)
WINDOW own AS (PARTITION BY utid);

CREATE PERFETTO FUNCTION sched_time_in_state_and_cpu_for_thread_in_interval(ts TIMESTAMP, dur DURATION, utid LONG)
RETURNS TABLE(state STRING, io_wait BOOL, cpu LONG, blocked_function STRING, dur DURATION) AS
SELECT state, io_wait, cpu, blocked_function, sum(min(ts + dur, $ts + $dur) - max(ts, $ts)) AS dur
FROM thread_state WHERE utid = $utid AND dur > 0 AND ts < $ts + $dur AND ts + dur > $ts
GROUP BY state, io_wait, cpu, blocked_function ORDER BY 5 DESC;

CREATE PERFETTO FUNCTION sched_time_in_state_for_thread_in_interval(ts TIMESTAMP, dur DURATION, utid LONG)
RETURNS TABLE(state STRING, io_wait BOOL, blocked_function STRING, dur DURATION) AS
SELECT state, io_wait, blocked_function, sum(dur) AS dur
FROM sched_time_in_state_and_cpu_for_thread_in_interval($ts, $dur, $utid)
GROUP BY state, io_wait, blocked_function ORDER BY 4 DESC;
