-- How many intervals of each group are open from each `ts` on.
CREATE PERFETTO MACRO intervals_overlap_count_by_group(
  source TableOrSubquery, start ColumnName, length ColumnName, label ColumnName) RETURNS TableOrSubquery AS (
  SELECT _at AS ts, sum(sum(_step)) OVER (PARTITION BY _label ORDER BY _at) AS value, _label AS group_name
  FROM (
    SELECT $start + iif(_step < 0, $length, 0) AS _at, _step, $label AS _label
    FROM $source CROSS JOIN (SELECT 1 AS _step UNION ALL SELECT -1) WHERE _step > 0 OR $length != -1)
  GROUP BY _label, _at ORDER BY _at);

CREATE PERFETTO MACRO intervals_overlap_count(source TableOrSubquery, start ColumnName, length ColumnName)
RETURNS TableOrSubquery AS (SELECT ts, value FROM intervals_overlap_count_by_group!($source, $start, $length, 0));

-- Joins the intervals that are at most `gap` apart.
CREATE PERFETTO MACRO interval_merge_overlapping(source TableOrSubquery, gap Expr) RETURNS TableOrSubquery AS (
  SELECT min(ts) AS ts, max(ts + dur) - min(ts) AS dur
  FROM (
    SELECT ts, dur, count() FILTER (WHERE ts > reached + $gap) OVER (ORDER BY ts) AS stretch
    FROM (
      SELECT ts, dur, max(ts + dur) OVER (ORDER BY ts GROUPS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS reached
      FROM $source WHERE dur >= 0))
  GROUP BY stretch HAVING max(ts + dur) + $gap > min(ts));
