"""Needs PySpark, Java and pandas; scripts/test-spark runs it."""

import tempfile
import unittest
from pathlib import Path

from processor_test import CONFIG, write_trace
from pyspark.sql import SparkSession
from zonescope import TraceProcessor, TraceProcessorException
from zonescope.spark import query_traces


class SparkTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.traces = [write_trace(self.folder / f"{n}.json", *[(9 * i, n, "a") for i in range(n)]) for n in (1, 2, 3)]

    def test_traces_become_one_frame(self):
        builder = SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false")
        spark = self.enterContext(builder.config("spark.driver.host", "127.0.0.1").getOrCreate())
        sql = "SELECT name, sum(dur) AS total, iif(count() = 2, 0.5, 1) AS mixed FROM slice GROUP BY name"
        frame = query_traces(spark, [*self.traces, self.folder / "missing.json"], sql, CONFIG)
        self.assertEqual(frame.dtypes[2:], [("name", "string"), ("total", "bigint"), ("mixed", "double")])
        *good, bad = frame.orderBy("trace").collect()
        self.assertEqual([(Path(row.trace).stem, row.total, row.mixed) for row in good],
                         [("1", 1000, 1.0), ("2", 4000, 0.5), ("3", 9000, 1.0)])
        self.assertIn("cannot open", bad.trace_error)
        with self.assertRaisesRegex(TraceProcessorException, "no such column"):
            query_traces(spark, self.traces, "SELECT nothing_here FROM slice", CONFIG)

    def test_pandas_keeps_whole_numbers_beside_a_null(self):
        with TraceProcessor(self.traces[0], CONFIG) as processor:
            frame = processor.query("SELECT 9007199254740993 AS ts, 'a' AS b UNION ALL SELECT NULL, 'c'")
            table = frame.as_pandas_dataframe()
            self.assertEqual((int(table.ts[0]), list(table.b)), (9007199254740993, ["a", "c"]))
            self.assertEqual(list(processor.query("SELECT 1 AS n WHERE 0").as_pandas_dataframe().columns), ["n"])


if __name__ == "__main__":
    unittest.main()
