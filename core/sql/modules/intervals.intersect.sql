CREATE PERFETTO MACRO _named_and_given(name ColumnName, unused ColumnName) RETURNS Expr AS
__intrinsic_stringify!($name), $name;
CREATE PERFETTO MACRO _renamed(old ColumnName, new ColumnName) RETURNS Expr AS $old AS $new;
CREATE PERFETTO MACRO _only_first(kept Expr, unused Expr) RETURNS Expr AS $kept;

CREATE PERFETTO MACRO _gathered(source TableOrSubquery, keys ColumnNameList) RETURNS TableOrSubquery AS (
  SELECT __intrinsic_interval_tree_intervals_agg(
    id, ts, dur __intrinsic_token_apply_prefix!(_named_and_given, $keys, $keys))
  FROM (SELECT * FROM $source ORDER BY ts));

-- Where up to six tables of id, ts and dur all overlap: ts, dur, an `id_N` for each, and up to four `keys` that match.
CREATE PERFETTO MACRO _interval_intersect(sources _TableNameList, keys ColumnNameList) RETURNS TableOrSubquery AS (
  SELECT c0 AS ts, c1 AS dur,
    __intrinsic_token_apply!(
      _only_first, (c2 AS id_0, c3 AS id_1, c4 AS id_2, c5 AS id_3, c6 AS id_4, c7 AS id_5), $sources)
    __intrinsic_token_apply_prefix!(_renamed, (c17, c18, c19, c20), $keys)
  FROM __intrinsic_table_ptr(__intrinsic_interval_intersect(
    __intrinsic_token_apply!(_gathered, $sources, ($keys, $keys, $keys, $keys, $keys, $keys)), '')));

-- The rows of `source`, cut to one interval.
CREATE PERFETTO MACRO _interval_intersect_single(start Expr, length Expr, source TableOrSubquery)
RETURNS TableOrSubquery AS (
  SELECT id_1 AS id, ts, dur FROM _interval_intersect!(((SELECT 0 AS id, $start AS ts, $length AS dur), $source), ()));
