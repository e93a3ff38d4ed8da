-- Perfetto's views of stacks and samples, which every script has.

CREATE VIEW stack_profile_mapping AS
SELECT id, build_id, path AS name FROM module UNION ALL SELECT 0, NULL, NULL;

CREATE VIEW stack_profile_frame AS
SELECT id, function AS name, module_id AS mapping, address AS rel_pc, iif(line > 0, id, NULL) AS symbol_set_id,
  NULL AS deobfuscated_name
FROM stack_frame;

CREATE VIEW stack_profile_symbol AS
SELECT id, id AS symbol_set_id, function AS name, file AS source_file, line AS line_number, is_inlined AS inlined
FROM stack_frame WHERE line > 0;

CREATE VIEW cpu_profile_stack_sample AS
SELECT id, ts, stack_id AS callsite_id, utid FROM sample WHERE ts IS NOT NULL AND NOT is_wait;

CREATE VIEW perf_sample AS
SELECT id, ts, utid, cpu, stack_id AS callsite_id, set_id AS perf_session_id FROM sample WHERE ts IS NOT NULL;

CREATE VIEW stack_sample AS
SELECT sample.id, ts, name AS source, utid AS task_context_id, cpu AS execution_context_id, stack_id AS callsite_id,
  set_id AS session_id
FROM sample_set CROSS JOIN sample ON set_id = sample_set.id WHERE has_times;

CREATE VIEW stack_sample_session AS
SELECT id, name AS source, iif(name GLOB '*cycles', 'cycles', unit) AS timebase_unit FROM sample_set WHERE has_times;

CREATE VIEW stack_sample_task_context AS SELECT utid AS id, upid, utid, NULL AS async_context_id FROM thread;
CREATE VIEW stack_sample_execution_context AS
SELECT DISTINCT cpu AS id, cpu AS ucpu, NULL AS cpu_mode FROM sample WHERE cpu IS NOT NULL;

-- As of the last dump: a row for what was allocated, and one with negative figures for what was freed.
CREATE VIEW heap_profile_allocation AS
WITH totals AS (
  SELECT min(sample.id) AS id, upid, stack_id,
    ifnull(nullif(rtrim(substr(s.name, 1, max(instr(s.name, 'alloc_'), instr(s.name, 'inuse_')) - 1)), ''), 'libc.malloc') AS heap,
    total(weight) FILTER (WHERE s.name GLOB '*alloc_space') AS bytes,
    total(weight) FILTER (WHERE s.name GLOB '*alloc_objects') AS blocks,
    total(weight) FILTER (WHERE s.name GLOB '*inuse_space') AS kept_bytes,
    total(weight) FILTER (WHERE s.name GLOB '*inuse_objects') AS kept_blocks
  FROM sample_set s CROSS JOIN sample ON set_id = s.id JOIN thread USING(utid)
  WHERE s.name GLOB '*_space' OR s.name GLOB '*_objects' GROUP BY upid, heap, stack_id)
SELECT 2 * id AS id, trace_end() AS ts, upid, heap AS heap_name, stack_id AS callsite_id, cast_int!(blocks) AS count,
  cast_int!(bytes) AS size
FROM totals
UNION ALL
SELECT 2 * id + 1, trace_end(), upid, heap, stack_id, cast_int!(kept_blocks - blocks), cast_int!(kept_bytes - bytes)
FROM totals WHERE kept_bytes != bytes;

CREATE PERFETTO FUNCTION experimental_ancestor_stack_profile_callsite(callsite LONG)
RETURNS TABLE(id LONG, depth LONG, parent_id LONG, frame_id LONG) AS
WITH RECURSIVE above AS (
  SELECT id, depth, parent_id, frame_id FROM stack_profile_callsite WHERE id = $callsite
  UNION ALL
  SELECT c.id, c.depth, c.parent_id, c.frame_id FROM above JOIN stack_profile_callsite c ON c.id = above.parent_id)
SELECT * FROM above ORDER BY depth;
