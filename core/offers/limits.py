"""Limits on what is read, far above real use. Past them, input is refused before it costs time or memory."""

import zipfile

from ..errors import OffermapError

MAX_TABLE_BYTES = 8 * 10**9  # delimited text and Parquet, which take about their own size in memory
MAX_DOCUMENT_BYTES = 4 * 10**9  # JSON, XML and workbooks, which take several times their size
MAX_UNPACKED_BYTES = 4 * 10**9
MAX_NESTING = 50
MAX_COLUMNS = 16_384
MAX_SHEET_CELLS = 200_000_000  # in the rectangle that a sheet spans, filled or not
MAX_CELL_CHARACTERS = 50_000_000
MAX_LABELS = 2_000


def check_size(size: int, limit: int, subject: str) -> None:
    """Refuse `size` bytes past `limit`. `subject` opens the sentence, as in "It holds"."""
    if size > limit:
        raise OffermapError(
            f"{subject} {size / 1e9:,.1f} GB, and the limit is {limit / 1e9:g} GB. Use a part of the offers."
        )


def check_unpacked_size(archive: zipfile.ZipFile) -> None:
    """Refuse an archive by the sizes that it declares, before unpacking any of it."""
    check_size(sum(member.file_size for member in archive.infolist()), MAX_UNPACKED_BYTES, "The file unpacks to")


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise OffermapError(f"The table has more than {MAX_COLUMNS:,} columns. Give it one offer a row.")


def too_deep() -> OffermapError:
    return OffermapError(f"It is nested more than {MAX_NESTING} levels deep. Export the offers as a plain list.")
