INCLUDE PERFETTO MODULE linux.cpu.utilization.general;

CREATE PERFETTO FUNCTION cpu_utilization_per_period(period DURATION)
RETURNS TABLE(ts TIMESTAMP, utilization DOUBLE, unnormalized_utilization DOUBLE) AS
SELECT * FROM _utilization!(_runs, $period);

CREATE PERFETTO TABLE cpu_utilization_per_second AS SELECT * FROM cpu_utilization_per_period(1000000000);
CREATE PERFETTO TABLE cpu_cycles AS SELECT _cycles!() FROM _runs_at_rates;
CREATE PERFETTO TABLE cpu_cycles_per_cpu AS SELECT cpu AS ucpu, cpu, _cycles!() FROM _runs_at_rates GROUP BY cpu;
