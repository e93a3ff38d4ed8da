"""The rows of a query."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from types import SimpleNamespace
from typing import TYPE_CHECKING, Union

if TYPE_CHECKING:
    import pandas

Cell = Union[int, float, str, None]


class Row(SimpleNamespace):
    """Each column is an attribute."""


@dataclass(frozen=True)
class QueryResult:
    """What the last statement with columns gave."""

    column_names: list[str]
    rows: list[list[Cell]]

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Row]:
        return (Row(**dict(zip(self.column_names, row))) for row in self.rows)

    def as_pandas_dataframe(self) -> pandas.DataFrame:
        import pandas

        frame = pandas.DataFrame(self.rows, columns=range(len(self.column_names)))
        # With a NULL among them, pandas would make floats of integers, which rounds a timestamp.
        for index in frame.columns:
            cells = [row[index] for row in self.rows]
            if {type(cell) for cell in cells} == {int, type(None)}:
                frame[index] = pandas.array(cells, dtype="Int64")
        frame.columns = self.column_names
        return frame
