"""An empty 16:9 presentation in the report's colours, so that a slide added later looks like the others."""

from typing import Any

import pptx
from lxml import etree
from pptx.enum.text import MSO_ANCHOR
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn
from pptx.util import Inches

from offermap.dashboard.report.theme import COLOURS, LINE_COLOURS

WIDTH, HEIGHT, MARGIN = 13.333, 7.5, 0.6  # inches
INNER = WIDTH - 2 * MARGIN
FONT = "Arial"
TITLE_POINTS = 24
LAYOUT = "Title Only"
# The title, then the date, the footer and the slide's number: left, top, width and height.
BOXES = {
    "title": (MARGIN, 0.3, INNER, 1.0),
    "body": (MARGIN, 1.6, INNER, 5.2),
    "dt": (10.3, 6.95, 1.5, 0.35),
    "ftr": (MARGIN, 6.95, 11.2, 0.35),
    "sldNum": (WIDTH - MARGIN - 0.8, 6.95, 0.8, 0.35),
}
ACCENTS = (*LINE_COLOURS, COLOURS["muted"], COLOURS["rule"], COLOURS["light"])
THEME = {
    "dk1": COLOURS["ink"],
    "dk2": COLOURS["soft"],
    "lt2": COLOURS["wash"],
    **{f"accent{n}": colour for n, colour in enumerate(ACCENTS, 1)},
}


def blank_deck() -> Any:
    """python-pptx's default presentation, widened and restyled, with one layout."""
    deck: Any = pptx.Presentation()
    deck.slide_width, deck.slide_height = Inches(WIDTH), Inches(HEIGHT)
    deck.element.find(qn("p:sldSz")).attrib.pop("type", None)  # it says 4:3
    for layout in list(deck.slide_layouts):
        if layout.name != LAYOUT:
            deck.slide_layouts.remove(layout)

    master = deck.slide_master
    for shape in master.placeholders:
        kind = shape.element.ph.get("type")
        shape.left, shape.top, shape.width, shape.height = map(Inches, BOXES[kind])
        shape.text_frame.margin_left = shape.text_frame.margin_right = 0
        for style in shape.element.xpath(".//a:lstStyle/a:lvl1pPr"):
            style.set("algn", "l" if kind == "ftr" else "r")
            style.find(qn("a:defRPr")).set("sz", "1000")
    master.placeholders[0].text_frame.vertical_anchor = MSO_ANCHOR.BOTTOM
    [title] = master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr")
    title.set("algn", "l")
    title.find(qn("a:defRPr")).attrib.update({"sz": str(100 * TITLE_POINTS), "b": "1"})
    _set_theme(master.part.part_related_by(RELATIONSHIP_TYPE.THEME))
    return deck


def _set_theme(part: Any) -> None:
    theme = etree.fromstring(part.blob)
    for slot, colour in THEME.items():
        [element] = theme.iter(qn(f"a:{slot}"))
        element[:] = [etree.Element(qn("a:srgbClr"), val=colour.removeprefix("#").upper())]
    for font in theme.iter(qn("a:latin")):
        font.set("typeface", FONT)
    for effects in theme.iter(qn("a:effectStyle")):  # the default theme gives every shape a shadow
        effects[:] = [etree.Element(qn("a:effectLst"))]
    part.blob = etree.tostring(theme, xml_declaration=True, encoding="UTF-8", standalone=True)
