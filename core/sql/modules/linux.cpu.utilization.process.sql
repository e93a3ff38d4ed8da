INCLUDE PERFETTO MODULE linux.cpu.utilization.general;

CREATE PERFETTO FUNCTION cpu_process_utilization_per_period(period DURATION, upid LONG)
RETURNS TABLE(ts TIMESTAMP, utilization DOUBLE, unnormalized_utilization DOUBLE) AS
SELECT * FROM _utilization!((SELECT ts, dur FROM _runs JOIN thread USING(utid) WHERE upid = $upid), $period);

CREATE PERFETTO FUNCTION cpu_process_utilization_per_second(upid LONG)
RETURNS TABLE(ts TIMESTAMP, utilization DOUBLE, unnormalized_utilization DOUBLE) AS
SELECT * FROM cpu_process_utilization_per_period(1000000000, $upid);

CREATE PERFETTO TABLE cpu_cycles_per_process AS
SELECT upid, _cycles!() FROM _runs_at_rates JOIN thread USING(utid) WHERE upid IS NOT NULL GROUP BY upid;
