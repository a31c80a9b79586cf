"""Limits on what is read, far above real use. Past them, input is refused before it costs time or memory."""

from ..errors import OffermapError

MAX_TABLE_BYTES = 8 * 10**9  # delimited text and Parquet, which take about their own size in memory
MAX_DOCUMENT_BYTES = 4 * 10**9  # JSON, XML and workbooks, which take several times their size
MAX_UNPACKED_BYTES = 4 * 10**9
# An archive packs text by 3 to 30 times, and a format that stores a repeated text once by a few hundred at most.
MAX_COMPRESSION, MAX_EXPANSION = 100, 500
FREE_BYTES = 5 * 10**8  # up to this size, a file may be packed by any amount
MAX_ARCHIVE_DEPTH = 3
MAX_FILES = 200_000  # in a folder or an archive
MAX_NESTING = 50
MAX_COLUMNS = 16_384  # a spreadsheet's
MAX_SHEET_CELLS = 200_000_000  # in the rectangle that a sheet spans, filled or not
# An empty cell takes as much memory as a filled one, so a large rectangle must be partly filled.
MIN_FILLED_SHARE, FREE_CELLS = 0.05, 30_000_000
MAX_CELL_CHARACTERS = 50_000_000
MAX_LABELS = 2_000  # a column with more is no scheme of categories


def check_size(size: int, limit: int, subject: str) -> None:
    """Refuse `size` bytes past `limit`. `subject` opens the sentence, as in "It holds"."""
    if size > limit:
        raise OffermapError(
            f"{subject} {size / 1e9:,.1f} GB, and the limit is {limit / 1e9:g} GB. Use a part of the offers."
        )


def check_expansion(size: int, stored: int, limit: int, ratio: int = MAX_EXPANSION) -> None:
    """Refuse a file of `stored` bytes that unpacks to `size`, if that is past `limit` or far more than offers do."""
    check_size(size, limit, "It unpacks to at least")
    if size > max(FREE_BYTES, ratio * stored):
        raise OffermapError(
            f"It unpacks to at least {size / 1e9:,.1f} GB, over {ratio} times its size, which is the limit. "
            "If it really holds offers, export them as CSV."
        )


def is_too_sparse(cells: int, filled: int) -> bool:
    """Whether a rectangle of `cells` is too large to load for the few that are `filled`."""
    return cells > MAX_SHEET_CELLS or (cells > FREE_CELLS and filled < MIN_FILLED_SHARE * cells)


def check_columns(count: int) -> None:
    """Refuse a table wider than a spreadsheet."""
    if count > MAX_COLUMNS:
        raise OffermapError(f"The table has more than {MAX_COLUMNS:,} columns. Give it one offer a row.")


def too_deep() -> OffermapError:
    """The refusal of a document nested past the limit."""
    return OffermapError(f"It is nested more than {MAX_NESTING} levels deep. Export the offers as a plain list.")
