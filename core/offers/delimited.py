"""Delimited text, a block at a time.

Arrow parses regular blocks. It is fast, but it merges rows at an unclosed quote and cannot name a line, so from the
first irregular block on, Python's strict reader takes over.
"""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.csv

from ..batches import lazily
from ..errors import OffermapError
from . import limits
from .cells import TEXT, text_table
from .delimiter import find_delimiter
from .header import HEAD_ROWS, Header, find_header
from .source import NoOffersError, Part

BLOCK_BYTES = 1 << 21
_HEAD_BYTES = 1 << 18
_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_QUOTE = ord('"')


@dataclass(frozen=True)
class _Layout:
    delimiter: str
    spaced: bool  # a space follows each delimiter
    header: Header
    lines_above: int
    bytes_above: int


def read_delimited(stream: BinaryIO) -> Iterator[Part]:
    """The rows of a UTF-8 stream, as text."""
    csv.field_size_limit(limits.MAX_CELL_CHARACTERS)
    blocks = _blocks(stream)
    first = next(blocks, b"")
    layout = _find_layout(first[:_HEAD_BYTES])
    yield Part(text_table([], layout.header.names), layout.header.notices)
    lines_above = layout.lines_above
    blocks = chain([first[layout.bytes_above :]], blocks)
    parsed = lazily(lambda block: (block, _regular_table(block, layout)), blocks)
    for block, table in parsed:
        if table is None:
            rest = chain([block], (later for later, _ in parsed))
            yield from _irregular_parts(_lines(rest), layout, lines_above)
            return
        yield Part(table)
        lines_above += _count(block, "\n")


def _count(block: bytes, character: str) -> int:
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord(character)))


def _blocks(stream: BinaryIO) -> Iterator[bytes]:
    """Whole lines, ending outside quotes unless that is too far away."""
    while block := stream.read(BLOCK_BYTES):
        lines = [block, stream.readline()]
        quotes, room = _count(block, '"') + lines[1].count(b'"'), BLOCK_BYTES
        while quotes % 2 and room > 0 and (line := stream.readline()):
            lines.append(line)
            quotes, room = quotes + line.count(b'"'), room - len(line)
        yield b"".join(lines)


def _lines(blocks: Iterable[bytes]) -> Iterator[bytes]:
    return chain.from_iterable(block.splitlines(keepends=True) for block in blocks)


def _find_layout(head: bytes) -> _Layout:
    raw = head.splitlines(keepends=True)
    lines = [line.decode(errors="replace") for line in raw]
    hint = _HINT.fullmatch(lines[0]) if lines else None
    start = 1 if hint else 0
    delimiter = hint[1] if hint and hint[1].isascii() and hint[1] not in '"\r' else find_delimiter(lines[start:])

    def parse(spaced: bool) -> tuple[Header, list[int]]:
        reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=spaced)
        rows, ends = [], [start]
        for row in islice((row for row in reader if any(map(str.strip, row))), HEAD_ROWS):
            rows.append(row)
            ends.append(start + reader.line_num)
        if not rows:
            raise NoOffersError("It is empty. Export the offers again.")
        return find_header(rows), ends

    header, ends = parse(spaced=False)
    spaced = len(header.names) > 1 and all(name.startswith(" ") for name in header.names[1:])
    if spaced:
        header, ends = parse(spaced=True)
    above = ends[header.body]
    layout = _Layout(delimiter, spaced, header, above, sum(map(len, raw[:above])))
    for _ in _checked_rows(iter(raw[start:above]), layout, start, width=None):
        pass  # an unclosed quote up here would swallow offers too
    return layout


def _regular_table(block: bytes, layout: _Layout) -> pa.Table | None:
    """The block's rows, if quotes only ever enclose whole cells and every row has the header's width."""
    data = np.frombuffer(block, np.uint8)
    quotes = np.flatnonzero(data == _QUOTE)
    # At either end of the block, clipping makes a quote its own neighbour, which passes.
    neighbours = data.take(np.concatenate([quotes[::2] - 1, quotes[1::2] + 1]), mode="clip")
    if layout.spaced or len(quotes) % 2 or not np.isin(neighbours, list(f'"\r\n{layout.delimiter}'.encode())).all():
        return None
    try:
        return pyarrow.csv.read_csv(
            pa.BufferReader(block),
            pyarrow.csv.ReadOptions(column_names=layout.header.names, use_threads=False, block_size=len(block) + 1),
            pyarrow.csv.ParseOptions(delimiter=layout.delimiter, newlines_in_values=True),
            pyarrow.csv.ConvertOptions(default_column_type=TEXT),
        )
    except pa.ArrowInvalid:
        return None


def _irregular_parts(lines: Iterator[bytes], layout: _Layout, lines_above: int) -> Iterator[Part]:
    names = layout.header.names
    rows: list[list[str]] = []
    size = short = first_short = 0
    for line, row in _checked_rows(lines, layout, lines_above, len(names)):
        if len(row) < len(names) and any(map(str.strip, row)):
            short, first_short = short + 1, first_short or line
        rows.append(row + [""] * (len(names) - len(row)))
        size += sum(map(len, row)) + len(names)
        if size > BLOCK_BYTES:
            yield Part(text_table(rows, names))
            rows, size = [], 0
    notice = (
        f"Rows with fewer cells than the header: {short:,}, first on line {first_short:,}. They were "
        "kept, with empty cells at the end. If an offer was cut in two there, put its text in quotes."
    )
    yield Part(text_table(rows, names), (notice,) if short else ())


def _checked_rows(
    lines: Iterator[bytes], layout: _Layout, lines_above: int, width: int | None
) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number of its first line."""
    record: list[str] = []

    def decoded() -> Iterator[str]:
        for line in lines:
            record.append(line.decode())
            yield record[-1]

    reader = csv.reader(decoded(), delimiter=layout.delimiter, skipinitialspace=layout.spaced, strict=True)
    line = lines_above + 1
    while True:
        try:
            row = next(reader)
        except StopIteration:
            return
        except UnicodeDecodeError as error:
            raise OffermapError(
                f"Line {line + len(record):,} is not in the same encoding as the rest. "
                "Name the file's encoding, or save it as CSV UTF-8."
            ) from error
        except csv.Error:
            row = _quotation_row(record, layout.delimiter, line, width)
        if width and any(map(str.strip, row[width:])):
            raise OffermapError(
                f"Line {line:,} has {len(row)} fields, but the header has {width}. "
                f"Put quotes around any text that holds “{layout.delimiter}”, or export the file again."
            )
        yield line, row[:width]
        line += len(record)
        record.clear()


def _quotation_row(record: list[str], delimiter: str, line: int, width: int | None) -> list[str]:
    """A line whose cell merely opens with a quotation, as in `"Senior" developer`. Anything else is refused."""
    row = record[0].rstrip("\r\n").split(delimiter)
    if len(record) == 1 and width in (None, len(row)) and not any(c.startswith('"') and c.count('"') % 2 for c in row):
        return row
    raise OffermapError(
        f"A quote in the row that starts on line {line:,} is never closed, or is out of place. "
        'Close it, and write each quote inside a text twice ("").'
    )
