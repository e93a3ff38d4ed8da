CREATE PERFETTO VIEW android_binder_metrics_by_process AS
SELECT process_name, pid, name AS slice_name, count() AS event_count
FROM thread_slice WHERE name GLOB 'binder*' AND upid IS NOT NULL GROUP BY process_name, name;

-- The zones in which a server names the method, and the instants at which it takes a one-way call.
CREATE PERFETTO TABLE _served AS
SELECT id, parent_id, ts, dur, name, lead(id) OVER (PARTITION BY track_id ORDER BY ts) AS next_id
FROM slice WHERE name GLOB 'AIDL::*[Ss]erver' OR name GLOB 'HIDL::*server' OR name = 'binder async rcv';

CREATE PERFETTO FUNCTION _oom_score_at(upid LONG, ts TIMESTAMP) RETURNS LONG AS
SELECT cast_int!(value) FROM counter
WHERE track_id = (SELECT id FROM process_counter_track WHERE upid = $upid AND name = 'oom_score_adj') AND ts <= $ts
ORDER BY ts DESC LIMIT 1;

-- Each call whose two ends were both recorded whole.
CREATE PERFETTO TABLE android_binder_txns AS
SELECT method.name AS aidl_name, str_split(method.name, '::', 2) AS interface,
  str_split(method.name, '::', 3) AS method_name, method.ts AS aidl_ts, method.dur AS aidl_dur,
  c.id AS binder_txn_id, c.process_name AS client_process, c.thread_name AS client_thread, c.upid AS client_upid,
  c.utid AS client_utid, c.tid AS client_tid, c.pid AS client_pid, c.is_main_thread, c.ts AS client_ts,
  c.dur AS client_dur,
  s.id AS binder_reply_id, s.process_name AS server_process, s.thread_name AS server_thread, s.upid AS server_upid,
  s.utid AS server_utid, s.tid AS server_tid, s.pid AS server_pid, s.ts AS server_ts, s.dur AS server_dur,
  _oom_score_at(c.upid, c.ts) AS client_oom_score, _oom_score_at(s.upid, s.ts) AS server_oom_score,
  c.name = 'binder transaction' AS is_sync
FROM flow CROSS JOIN thread_slice c ON c.id = slice_out CROSS JOIN thread_slice s ON s.id = slice_in
LEFT JOIN _served method ON method.name != 'binder async rcv' AND method.id = iif(c.name = 'binder transaction',
  (SELECT id FROM _served WHERE parent_id = s.id ORDER BY name), (SELECT next_id FROM _served WHERE id = s.id))
WHERE c.name IN ('binder transaction', 'binder transaction async') AND s.dur BETWEEN 0 AND c.dur
  AND c.upid IS NOT NULL AND s.upid IS NOT NULL
ORDER BY c.id;
