"""Find the character that parts the cells of delimited text."""

import csv
from collections import Counter
from itertools import islice

from .header import DEEPEST_HEADER, HEAD_ROWS
from .names import roles_named

_DELIMITERS = ",;\t|"
_ONE_COLUMN = "\x1f"  # a delimiter that text does not hold
# A comma is punctuation if it gives fewer rows of one width than this, and nearly always has a space after it.
_REGULAR, _SPACED = 0.9, 0.95
_LONGEST_NAME = 60  # characters; a row with a longer cell was not cut at its real delimiter, or is no header


def find_delimiter(lines: list[str]) -> str:
    """The delimiter that gives rows of one width under known names."""
    text = "".join(lines)

    def merit(delimiter: str) -> tuple[float, int]:
        rows = list(islice(filter(None, csv.reader(lines, delimiter=delimiter, skipinitialspace=True)), HEAD_ROWS))
        if not rows:
            return 0, 0
        if delimiter == _ONE_COLUMN:
            is_name = roles_named(rows[0]) and not set(rows[0][0]) & set(_DELIMITERS)
            return (1 if is_name else 0.5), 0
        width, count = Counter(map(len, rows)).most_common(1)[0]
        named = any(roles_named(row) > 1 for row in rows[:DEEPEST_HEADER] if max(map(len, row)) < _LONGEST_NAME)
        opens_with_name = len(rows[0]) > 1 and roles_named(rows[0]) > 0
        is_punctuation = count < _REGULAR * len(rows) and text.count(f"{delimiter} ") > _SPACED * text.count(delimiter)
        regularity = 0 if width == 1 or is_punctuation else count / len(rows)
        return regularity + named + opens_with_name / 2, width

    return max(_DELIMITERS + _ONE_COLUMN, key=merit)
