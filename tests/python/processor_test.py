"""Drives the real program, which ZONESCOPE names."""

import math
import os
import tempfile
import unittest
from pathlib import Path

from zonescope import TraceProcessor, TraceProcessorConfig, TraceProcessorException

CONFIG = TraceProcessorConfig(bin_path=os.environ["ZONESCOPE"])
EVENT = '{"ph":"X","pid":1,"tid":1,"ts":%d,"dur":%d,"name":"%s"}'


def write_trace(path, *zones):
    path.write_text("[" + ",".join(EVENT % zone for zone in zones) + "]", encoding="utf-8")
    return path


class ProcessorTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.trace = write_trace(self.folder / "a b.json", (1, 2, "绘制"), (5, 7, "two\\nlines"))

    def test_rows_have_their_columns_and_types(self):
        with TraceProcessor(trace=self.trace, config=CONFIG) as processor:
            result = processor.query("SELECT name, dur FROM slice ORDER BY ts")
            self.assertEqual([(row.name, row.dur) for row in result], [("绘制", 2000), ("two\nlines", 7000)])
            odd = processor.query("SELECT NULL, 2.0, 9007199254740993, 1e999, -1e999")
            self.assertEqual(repr(odd.rows), repr([[None, 2.0, 9007199254740993, math.inf, -math.inf]]))

    def test_tables_outlast_a_query_and_an_error(self):
        with TraceProcessor(self.trace, CONFIG) as processor:
            made = processor.query("CREATE PERFETTO TABLE long AS SELECT * FROM slice WHERE dur > 3000")
            self.assertEqual(len(made), 0)
            with self.assertRaisesRegex(TraceProcessorException, "line 2: no such table: nothing"):
                processor.query("SELECT 1;\nSELECT * FROM nothing_here")
            self.assertEqual(processor.query("SELECT 5; SELECT count() FROM long").rows, [[1]])
        with self.assertRaisesRegex(TraceProcessorException, "closed"):
            processor.query("SELECT 1")

    def test_modules_come_from_the_config(self):
        (self.folder / "mine.sql").write_text("CREATE PERFETTO VIEW answer AS SELECT 42;")
        with TraceProcessor(self.trace, TraceProcessorConfig(CONFIG.bin_path, [self.folder])) as processor:
            self.assertEqual(processor.query("INCLUDE PERFETTO MODULE mine; SELECT * FROM answer").rows, [[42]])

    def test_a_failure_names_its_cause(self):
        with self.assertRaisesRegex(TraceProcessorException, "cannot open .*missing.json"):
            TraceProcessor(self.folder / "missing.json", CONFIG)
        with self.assertRaisesRegex(TraceProcessorException, "bin_path"):
            TraceProcessor(self.trace, TraceProcessorConfig(self.folder / "no program"))

    def test_damage_is_told(self):
        self.trace.write_bytes(self.trace.read_bytes()[:-9])
        with TraceProcessor(self.trace, CONFIG) as processor:
            self.assertEqual(processor.query("SELECT count() FROM slice").rows, [[1]])
            self.assertEqual(len(processor.warnings), 1)


if __name__ == "__main__":
    unittest.main()
