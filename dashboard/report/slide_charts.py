"""Exhibits as PowerPoint's own charts, whose data a reader can edit."""

import math
from typing import Any

import pandas as pd
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE, XL_LABEL_POSITION, XL_LEGEND_POSITION, XL_MARKER_STYLE, XL_TICK_MARK
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Inches, Pt

from offermap.core.offers import workbook_bytes
from offermap.dashboard.report.exhibits import Exhibit
from offermap.dashboard.report.page_fit import text_width
from offermap.dashboard.report.wording import Wording

Box = tuple[float, float, float, float]  # left, top, width and height, in inches
TALLEST_BAR = 0.6  # inches, with its gap
EM = 0.17  # inches in one em of a chart's type
MOST_PERIOD_NAMES = 8
# The deck's theme gives these slots the report's colours.
LINE_SLOTS = (MSO_THEME_COLOR.ACCENT_1, MSO_THEME_COLOR.ACCENT_2, MSO_THEME_COLOR.ACCENT_3)
TONES = {"accent": MSO_THEME_COLOR.ACCENT_1, "muted": MSO_THEME_COLOR.ACCENT_4, "light": MSO_THEME_COLOR.ACCENT_6}
RULE = MSO_THEME_COLOR.ACCENT_5


class _ChartData(CategoryChartData):
    @property
    def xlsx_blob(self) -> bytes:
        """The sheet behind a chart. python-pptx's own would turn a name that starts with = into a formula."""
        names = pd.Index([category.label for category in self.categories], name=" ")
        table = pd.DataFrame([series.values for series in self], [series.name for series in self], names, float).T
        return workbook_bytes({"Sheet1": table.reset_index()})


def add_bars(slide: Any, exhibit: Exhibit, words: Wording, box: Box) -> None:
    data = _ChartData(number_format=words.cell_format(exhibit.measure))
    data.categories = [bar.name for bar in exhibit.bars]
    data.add_series(exhibit.title, [bar.value for bar in exhibit.bars])
    left, top, width, height = box
    height = min(height, TALLEST_BAR * (len(exhibit.bars) + 0.5))
    chart = _add_chart(slide, XL_CHART_TYPE.BAR_CLUSTERED, data, (left, top, width, height))
    chart.has_legend = False
    chart.category_axis.reverse_order = True
    chart.value_axis.visible = chart.value_axis.has_major_gridlines = False

    plot = chart.plots[0]
    plot.gap_width, plot.vary_by_categories = 55, False
    series = plot.series[0]
    series.data_labels.show_value = series.data_labels.font.bold = True
    series.data_labels.font.size = chart.font.size
    series.data_labels.position = XL_LABEL_POSITION.OUTSIDE_END
    _fill(series.format.fill, MSO_THEME_COLOR.ACCENT_1)
    for place, bar in enumerate(exhibit.bars):
        if bar.tone != "accent":
            _fill(series.points[place].format.fill, TONES[bar.tone])
    _leave_room_for_names(chart, min(0.55, (0.3 + EM * max(text_width(bar.name) for bar in exhibit.bars)) / width))


def add_lines(slide: Any, exhibit: Exhibit, words: Wording, box: Box) -> None:
    data = _ChartData(number_format=words.cell_format(exhibit.measure))
    data.categories = exhibit.periods
    for name, shares in exhibit.lines.items():
        data.add_series(name, shares)
    chart = _add_chart(slide, XL_CHART_TYPE.LINE_MARKERS, data, box)
    chart.has_legend = True
    chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
    chart.value_axis.major_gridlines.format.line.color.theme_color = RULE
    chart.value_axis.format.line.fill.background()
    chart.value_axis.tick_labels.number_format = data.number_format
    chart.category_axis.tick_labels.font.size = Pt(10)
    skip = parse_xml(f'<c:tickLblSkip {nsdecls("c")} val="{math.ceil(len(exhibit.periods) / MOST_PERIOD_NAMES)}"/>')
    chart.category_axis._element.xpath("c:lblOffset")[0].addnext(skip)  # python-pptx has no property for it
    for series, slot in zip(chart.plots[0].series, LINE_SLOTS, strict=False):
        series.smooth, series.format.line.width = False, Pt(2.5)
        series.marker.style, series.marker.size = XL_MARKER_STYLE.CIRCLE, 6
        series.format.line.color.theme_color = series.marker.format.line.color.theme_color = slot
        _fill(series.marker.format.fill, slot)


def _add_chart(slide: Any, kind: XL_CHART_TYPE, data: _ChartData, box: Box) -> Any:
    chart = slide.shapes.add_chart(kind, *map(Inches, box), data).chart
    chart.has_title, chart.font.size = False, Pt(12)
    chart.value_axis.minimum_scale = 0
    chart.category_axis.major_tick_mark = chart.value_axis.major_tick_mark = XL_TICK_MARK.NONE
    chart.category_axis.format.line.color.theme_color = RULE
    return chart


def _leave_room_for_names(chart: Any, share: float) -> None:
    """Left to itself, PowerPoint wraps or cuts the names at a fixed width. python-pptx has no property for this."""
    settings = {"layoutTarget": "inner", "xMode": "edge", "yMode": "edge"}
    settings |= {"x": f"{share:.3f}", "y": "0.01", "w": f"{0.95 - share:.3f}", "h": "0.98"}
    elements = "".join(f'<c:{name} val="{value}"/>' for name, value in settings.items())
    [area] = chart._chartSpace.xpath(".//c:plotArea")
    area.insert(0, parse_xml(f"<c:layout {nsdecls('c')}><c:manualLayout>{elements}</c:manualLayout></c:layout>"))


def _fill(fill: Any, slot: MSO_THEME_COLOR) -> None:
    fill.solid()
    fill.fore_color.theme_color = slot
