"""The size of type at which the summary fills its two printed pages without running over.

CSS cannot shrink a page to fit, and the report has no script, so heights are estimated here. They are in rem, and
follow templates/report.css.
"""

import math
from unicodedata import east_asian_width

from offermap.dashboard.report.content import Report
from offermap.dashboard.report.exhibits import Exhibit

PAGE_WIDTH, PAGE_HEIGHT = 510, 715  # points within the margins: the width of A4, and the height of Letter
SIZES = (10, 9.6, 9.2, 8.8, 8.4, 8, 7.5, 7, 6.5)  # points
MOST_UNPAIRED = 3  # more exhibits than this stand two abreast
LINE, SMALL = 1.35, 0.92
FIRST_PAGE_FRAME, SECOND_PAGE_FRAME = 17, 3.2  # the headings, the key figures and their margins
FINDING_GAP, COLUMN_GAP, ROW_GAP = 0.95, 2.6, 1.7
BAR, BESIDE_A_NAME, PLOT = 1.5, 7, 9.5


def print_size(report: Report) -> float:
    """The largest of `SIZES` at which each page of the summary fits."""
    for size in SIZES:
        width = PAGE_WIDTH / size
        if max(_first_page(report, width), _second_page(report, width)) <= PAGE_HEIGHT / size:
            break
    return size


def is_paired(report: Report) -> bool:
    return len(set(report.exhibits) - {"clusters"}) > MOST_UNPAIRED


def _first_page(report: Report, width: float) -> float:
    heading = _height(report.source, width) + _height(report.conditions, width)
    findings = sum(
        _height(statement.headline, 0.93 * (width - 2)) + _height(statement.detail, width - 2) + FINDING_GAP
        for statement in report.statements
    )
    clusters = _exhibit(report.exhibits["clusters"], width) if "clusters" in report.exhibits else 0
    return FIRST_PAGE_FRAME + heading + findings + clusters


def _second_page(report: Report, width: float) -> float:
    abreast = 2 if is_paired(report) else 1
    column = (width - COLUMN_GAP) / 2 if abreast == 2 else width
    heights = [_exhibit(exhibit, column) for topic, exhibit in report.exhibits.items() if topic != "clusters"]
    notes_width = column if len(heights) % abreast else width
    heights.append(3.3 + sum(_height(note, notes_width - 2.4, 0.82) + 0.2 for note in report.notes))
    rows = [max(heights[start : start + abreast]) for start in range(0, len(heights), abreast)]
    return SECOND_PAGE_FRAME + sum(rows) + ROW_GAP * (len(rows) - 1)


def _exhibit(exhibit: Exhibit, width: float) -> float:
    heading = 2 + _height(exhibit.caption, width, 0.82)
    figures = max((text_width(bar.figure + bar.note) for bar in exhibit.bars), default=0)
    bars = sum(max(BAR, _height(bar.name, width - BESIDE_A_NAME - figures, SMALL)) for bar in exhibit.bars)
    lines = PLOT * bool(exhibit.lines) + sum(_height(name, width, 0.82) for name in exhibit.lines)
    return heading + bars + lines + sum(_height(item, width, SMALL) + 0.8 for item in exhibit.items)


def _height(text: str, width: float, size: float = 1) -> float:
    return math.ceil(size * text_width(text) / width) * size * LINE


def text_width(text: str) -> float:
    """In ems. It is a little more than in Arial, since a line breaks before its end."""
    return sum(1 if east_asian_width(letter) in "WF" else 0.74 if letter.isupper() else 0.5 for letter in text)
