CREATE PERFETTO VIEW sched_with_thread_process AS
SELECT s.id, s.ts, s.dur, utid, t.name AS thread_name, upid, p.name AS process_name, s.cpu, s.end_state, s.priority
FROM sched s JOIN thread t USING(utid) LEFT JOIN process p USING(upid);
