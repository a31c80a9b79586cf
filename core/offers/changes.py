"""The cells that a format cannot hold as they are, and what the user is told of them."""

from dataclasses import dataclass

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..batches import in_threads
from .cells import CELL, TEXT, as_text
from .frames import to_arrow
from .xlsx_sheet import EXCEL_CELL, EXCEL_LINKS

_FORMULA = r"^(?:[\t\r]|\s*[=+\-@＝＋－＠])"
_NUMBER = r"^[+-]?[$€£]?[.,]?\d[\d.,]*(?:[eE][+-]?\d+| ?[%€])?$"


@dataclass
class ExportChanges:
    """Counts the cells that change in a file with this suffix, over all the frames that are written to it."""

    suffix: str
    formulas: int = 0
    long_texts: int = 0
    links: int = 0

    def count(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Add a frame's cells to the counts, and hand it on."""
        columns = to_arrow(frame).columns
        if self.suffix.lower() == ".csv":
            self.formulas += sum(map(_count, in_threads(_is_formula, columns)))
        if self.suffix.lower() == ".xlsx":
            lengths = (pc.utf8_length(column) for column in columns if column.type == TEXT)
            self.long_texts += sum(_count(pc.greater(length, EXCEL_CELL)) for length in lengths)
        links = (pc.struct_field(column, "link") for column in columns if column.type == CELL)
        self.links += sum(pc.count(column).as_py() for column in links)
        return frame

    @property
    def notices(self) -> list[str]:
        """A sentence for each kind of change."""
        notices = []
        if self.formulas:
            notices.append(
                f"An apostrophe was put before {self.formulas:,} of the cells, which start with =, +, - or @, so that "
                "no spreadsheet runs them. An .xlsx file holds them unchanged."
            )
        if self.long_texts:
            notices.append(
                f"Excel cannot hold {self.long_texts:,} of the texts in one cell, so they continue in a next column."
            )
        if self.links and self.suffix.lower() != ".xlsx":
            notices.append(f"{self.links:,} of the cells have links, which only an .xlsx file keeps.")
        elif self.links > EXCEL_LINKS:
            notices.append(f"Excel holds {EXCEL_LINKS:,} links in a sheet. The others are written as their text.")
        return notices


def export_notices(frame: pd.DataFrame, suffix: str) -> list[str]:
    """What a file with this suffix cannot hold as it is."""
    changes = ExportChanges(suffix)
    changes.count(frame)
    return changes.notices


def _is_formula(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Which cells a spreadsheet would run, if they came from a CSV file."""
    if _is_number(column.type):
        return pa.chunked_array([pa.repeat(False, len(column))])
    text = as_text(column)
    risky = pc.match_substring_regex(text, _FORMULA)
    if not pc.any(risky).as_py():
        return risky
    return pc.and_not(risky, pc.match_substring_regex(text, _NUMBER))


def defused(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """The column's text, with an apostrophe before each cell that a spreadsheet would run."""
    text, risky = as_text(column), _is_formula(column)
    return pc.if_else(risky, pc.binary_replace_slice(text, 0, 0, "'"), text) if pc.any(risky).as_py() else text


def _is_number(kind: pa.DataType) -> bool:
    return pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_duration(kind)


def _count(flags: pa.ChunkedArray) -> int:
    return pc.sum(flags).as_py() or 0
