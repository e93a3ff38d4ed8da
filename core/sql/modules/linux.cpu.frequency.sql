INCLUDE PERFETTO MODULE counters.intervals;

-- `freq` is in kHz.
CREATE PERFETTO TABLE cpu_frequency_counters AS
SELECT held.id, track_id, ts, dur, cast_int!(value) AS freq, cpu AS ucpu, cpu
FROM counter_leading_intervals!((
  SELECT * FROM counter WHERE track_id IN (SELECT id FROM cpu_counter_track WHERE name = 'cpufreq'))) held
JOIN cpu_counter_track core ON core.id = track_id;
