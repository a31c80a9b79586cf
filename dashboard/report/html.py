"""The report as one HTML file, with no script and no outside link. Its charts are plain HTML and SVG."""

import math
from pathlib import Path
from typing import Any

import jinja2

from offermap.dashboard.report.content import Report
from offermap.dashboard.report.exhibits import Exhibit
from offermap.dashboard.report.page_fit import is_paired, print_size
from offermap.dashboard.report.theme import COLOURS, LINE_COLOURS

SHARE_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.25)  # between the rules of a line chart
MOST_RULES, MOST_PERIOD_NAMES = 4, 4


def report_html(report: Report) -> str:
    """A summary that prints on two pages, then each cluster's profile."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        say=report.words.say,
        percent=report.words.percent,
        plot=_plot,
        colours=COLOURS,
        line_colours=LINE_COLOURS,
    )
    return environment.get_template("report.html").render(
        report=report, size=print_size(report), paired=is_paired(report)
    )


def _plot(exhibit: Exhibit) -> dict[str, Any]:
    """Where a line chart's rules, period names and points lie, in percent from its top left corner."""
    highest = max((share for line in exhibit.lines.values() for share in line if share), default=1)
    step = next(step for step in SHARE_STEPS if highest <= MOST_RULES * step)
    rules = [step * number for number in range(math.ceil(highest / step) + 1)]
    count = len(exhibit.periods)

    def x(period: int) -> float:
        return round(100 * (period + 0.5) / count, 2)

    def y(share: float) -> float:
        return round(100 * (1 - share / rules[-1]), 2)

    named = range(0, count, math.ceil(count / MOST_PERIOD_NAMES))
    return {
        "rules": [(share, y(share)) for share in rules],
        "periods": [(exhibit.periods[period], x(period)) for period in named],
        "lines": [
            [None if share is None else (x(period), y(share)) for period, share in enumerate(line)]
            for line in exhibit.lines.values()
        ],
    }
