-- What the other modules of this package share.
INCLUDE PERFETTO MODULE linux.cpu.frequency;

CREATE PERFETTO VIEW _runs AS SELECT ts, dur, cpu, utid FROM sched WHERE utid != 0 AND dur >= 0;
CREATE PERFETTO VIEW _rates AS SELECT ts, dur, cpu, freq FROM cpu_frequency_counters;
CREATE VIRTUAL TABLE _runs_at_rates USING SPAN_LEFT_JOIN(_runs PARTITIONED cpu, _rates PARTITIONED cpu);

-- The columns of a table of cycles, over a group of rows of _runs_at_rates.
CREATE PERFETTO MACRO _cycles() RETURNS Expr AS
sum(dur * freq / 1000) AS millicycles, sum(dur * freq / 1000) / 1000000000 AS megacycles, sum(dur) AS runtime,
min(freq) AS min_freq, max(freq) AS max_freq, sum(dur * freq / 1000) / (sum(dur) / 1000) AS avg_freq;

-- How busy `runs` kept the cores in each period: as a share of all of them, and as a number of cores.
CREATE PERFETTO MACRO _utilization(runs TableOrSubquery, period Expr) RETURNS TableOrSubquery AS (
  WITH RECURSIVE piece(start, stop) AS (
    SELECT ts, ts + dur FROM $runs
    UNION ALL
    SELECT (start / $period + 1) * $period, stop FROM piece WHERE stop > (start / $period + 1) * $period)
  SELECT ts, cores / (SELECT max(cpu) + 1 FROM _busy_core) AS utilization, cores AS unnormalized_utilization
  FROM (
    SELECT start / $period * $period AS ts, total(min(stop, (start / $period + 1) * $period) - start) / $period AS cores
    FROM piece GROUP BY 1));
