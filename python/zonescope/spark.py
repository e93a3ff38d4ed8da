"""One query over many traces, on Spark."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import partial

from pyspark import StorageLevel
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.types import DoubleType, LongType, StringType, StructField, StructType

from .processor import TraceProcessor, TraceProcessorConfig, TraceProcessorException
from .result import Cell, QueryResult

# Each of these can hold a value of those before it.
_TYPES = (int, float, str)
_SPARK_TYPES = (LongType(), DoubleType(), StringType())
_Answer = tuple[str, str, QueryResult]  # the path, an error or nothing, and the rows


def _ask(sql: str, config: TraceProcessorConfig, path: str) -> _Answer:
    try:
        with TraceProcessor(path, config) as processor:
            return path, "", processor.query(sql)
    except TraceProcessorException as error:
        return path, str(error), QueryResult([], [])


def _shape(answer: _Answer) -> tuple[str, list[str], list[int]]:
    _, error, result = answer
    return error, result.column_names, [
        max((_TYPES.index(type(cell)) for row in result.rows if (cell := row[index]) is not None), default=0)
        for index in range(len(result.column_names))
    ]


def _rows(names: list[str], types: list[int], answer: _Answer) -> list[list[Cell]]:
    path, error, result = answer
    if error or result.column_names != names:
        return [[path, error or "it gives other columns than the first trace", *[None] * len(names)]]
    return [
        [path, None, *(None if cell is None else _TYPES[kind](cell) for cell, kind in zip(row, types))]
        for row in result.rows
    ]


def query_traces(
    spark: SparkSession,
    paths: Iterable[str | os.PathLike[str]],
    sql: str,
    config: TraceProcessorConfig = TraceProcessorConfig(),
) -> DataFrame:
    """Gives `trace`, `trace_error` and the query's columns. A trace that fails has one row, with its error.

    Each worker needs the program and this package, and must see the files under the same paths.
    """
    files = [os.path.abspath(path) for path in paths]
    answers = spark.sparkContext.parallelize(files, max(len(files), 1)).map(partial(_ask, sql, config))
    # SQL's columns have no fixed types, so the rows are kept while those are worked out.
    shapes = answers.persist(StorageLevel.MEMORY_AND_DISK).map(_shape).collect()
    good = [shape for shape in shapes if not shape[0]]
    if shapes and not good:
        raise TraceProcessorException(f"the query failed on every trace; on the first: {shapes[0][0]}")
    names = good[0][1] if good else []
    types = [max(kinds) for kinds in zip(*(own for _, columns, own in good if columns == names))]
    fields = [StructField(name, StringType()) for name in ("trace", "trace_error")]
    fields += [StructField(name, _SPARK_TYPES[kind]) for name, kind in zip(names, types)]
    return spark.createDataFrame(answers.flatMap(partial(_rows, names, types)), StructType(fields))
