"""The report as a PowerPoint deck: the findings, a slide that bears out each, then the clusters' profiles."""

import io
import math
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.lang import MSO_LANGUAGE_ID
from pptx.enum.shapes import MSO_CONNECTOR, MSO_SHAPE, PP_PLACEHOLDER
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Inches, Pt

from offermap.dashboard.report.content import Report
from offermap.dashboard.report.exhibits import Exhibit
from offermap.dashboard.report.profiles import Profile
from offermap.dashboard.report.slide_charts import RULE, Box, add_bars, add_lines
from offermap.dashboard.report.slide_master import HEIGHT, INNER, MARGIN, WIDTH, blank_deck
from offermap.dashboard.report.statements import Statement
from offermap.dashboard.report.wording import legible

INK, SOFT, ACCENT = MSO_THEME_COLOR.TEXT_1, MSO_THEME_COLOR.TEXT_2, MSO_THEME_COLOR.ACCENT_1
WHITE = MSO_THEME_COLOR.BACKGROUND_1
TOP, BOTTOM = 1.55, 6.85  # of what stands between a slide's title and its footer, in inches
# Characters that fit at the full size. A longer text is set smaller.
TITLE_LENGTH, ITEM_LENGTH = 135, 200
PROFILE_ROW_LENGTH = 52
PROFILE_POINTS = 330  # shared among a profile's rows of text, with their spacing left out
FOOTER_LENGTH = 170
LANGUAGE_IDS = {"en": MSO_LANGUAGE_ID.ENGLISH_UK, "fr": MSO_LANGUAGE_ID.FRENCH}  # for the spelling checker


@dataclass(frozen=True)
class Line:
    """A paragraph. Sizes are in points."""

    text: str
    size: float
    colour: MSO_THEME_COLOR = INK
    bold: bool = False
    space_before: float = 0


def deck_bytes(report: Report) -> bytes:
    """The .pptx file."""
    return _Deck(report).build()


class _Deck:
    def __init__(self, report: Report) -> None:
        self.report, self.say = report, report.words.say
        self.deck = blank_deck()

    def build(self) -> bytes:
        report = self.report
        self._cover()
        summary = self._slide(self.say("heading.findings"))
        evidence = {
            statement.topic: self._finding(statement, report.exhibits[statement.topic])
            for statement in report.statements
            if statement.topic in report.exhibits
        }
        evidence |= {f"cluster-{profile.number}": self._profile(profile) for profile in report.profiles}
        evidence["about"] = self._slide(self.say("heading.about"))
        self._list(evidence["about"], report.notes, TOP)
        boxes = self._list(summary, [statement.headline for statement in report.statements], TOP, numbered=True)
        for box, statement in zip(boxes, report.statements, strict=True):
            box.click_action.target_slide = evidence[report.evidence_of(statement)]

        properties, now = self.deck.core_properties, datetime.now(UTC)
        properties.title, properties.created, properties.modified = self.say("heading.title"), now, now
        properties.author = properties.last_modified_by = properties.comments = ""
        self.deck.save(sink := io.BytesIO())
        return sink.getvalue()

    def _cover(self) -> None:
        report, band = self.report, 4.7
        slide = self.deck.slides.add_slide(self.deck.slide_layouts[0])
        panel = slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, *map(Inches, (0, 0, WIDTH, band)))
        panel.fill.solid()
        panel.fill.fore_color.theme_color = INK
        panel.line.fill.background()
        title = slide.shapes.title
        title.element.addprevious(panel.element)  # behind the title
        title.left, title.top, title.width, title.height = map(Inches, (MARGIN, 1.9, INNER, 1))
        self._write(title.text_frame, [Line(self.say("heading.title"), 44, WHITE, bold=True)])
        self._text(slide, (MARGIN, 1.5, INNER, 0.4), [Line(self.say("heading.subject").upper(), 14, WHITE, bold=True)])
        lines = [Line(report.source, 18, WHITE), Line(report.conditions, 16, WHITE, bold=True, space_before=6)]
        self._text(slide, (MARGIN, 3, INNER, 1.5), lines)
        width = INNER / 4
        for place, (figure, noun) in enumerate(report.key_figures):
            box = (MARGIN + place * width, (band + HEIGHT) / 2 - 0.55, width, 1.1)
            self._text(slide, box, [Line(figure, 34, ACCENT, bold=True), Line(noun, 16, SOFT)])

    def _list(self, slide: Any, items: list[str], top: float, numbered: bool = False) -> list[Any]:
        """Sentences between rules, down the slide. It returns their text boxes."""
        height = min(0.9, (BOTTOM - top) / max(len(items), 1))
        size = 16 if all(len(item) <= ITEM_LENGTH for item in items) else 14
        indent, boxes = 0.5 * numbered, []
        for place, item in enumerate(items):
            y = top + place * height
            rule = slide.shapes.add_connector(MSO_CONNECTOR.STRAIGHT, *map(Inches, (MARGIN, y, WIDTH - MARGIN, y)))
            rule.line.color.theme_color, rule.line.width = RULE, Pt(0.75)
            if numbered:
                number = Line(str(place + 1), size, ACCENT, bold=True)
                self._text(slide, (MARGIN, y, indent, height), [number], MSO_ANCHOR.MIDDLE)
            box = (MARGIN + indent, y, INNER - indent, height)
            boxes.append(self._text(slide, box, [Line(item, size)], MSO_ANCHOR.MIDDLE))
        return boxes

    def _finding(self, statement: Statement, exhibit: Exhibit) -> Any:
        slide = self._slide(statement.headline)
        self._text(slide, (MARGIN, TOP - 0.28, INNER, 0.6), [Line(statement.detail, 16, SOFT)])
        self._exhibit(slide, exhibit, TOP + 0.4, INNER)
        return slide

    def _profile(self, profile: Profile) -> Any:
        slide, left = self._slide(profile.headline), MARGIN
        if profile.parts:
            self._exhibit(slide, profile.parts, TOP, INNER / 2 - 0.2)
            left = WIDTH / 2 + 0.2
        facts = {heading: "\N{NO-BREAK SPACE}· ".join(lines) for heading, lines in profile.facts.items()}
        rows = sum(2 + math.ceil(len(text) / PROFILE_ROW_LENGTH) for text in facts.values())
        size = min(16, PROFILE_POINTS // max(rows, 1))
        lines = []
        for place, (heading, text) in enumerate(facts.items()):
            lines += [Line(heading, size, ACCENT, bold=True, space_before=size * bool(place)), Line(text, size)]
        self._text(slide, (left, TOP, WIDTH - MARGIN - left, BOTTOM - TOP), lines)
        return slide

    def _exhibit(self, slide: Any, exhibit: Exhibit, top: float, width: float) -> None:
        heading = [Line(exhibit.title, 14, ACCENT, bold=True), Line(exhibit.caption, 11, SOFT)]
        self._text(slide, (MARGIN, top, width, 0.6), heading)
        top += 0.65 if exhibit.caption else 0.4
        box = (MARGIN, top, width, BOTTOM - top)
        if exhibit.items:
            self._list(slide, exhibit.items, top + 0.1)
        else:
            (add_bars if exhibit.bars else add_lines)(slide, exhibit, self.report.words, box)

    def _slide(self, title: str) -> Any:
        """A slide with its title, its number, and a footer that names the file and any filter."""
        layout = self.deck.slide_layouts[0]
        slide = self.deck.slides.add_slide(layout)
        self._write(slide.shapes.title.text_frame, [Line(title, 24 if len(title) <= TITLE_LENGTH else 19, bold=True)])
        for shape in layout.placeholders:
            if shape.placeholder_format.type in (PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.SLIDE_NUMBER):
                copy = deepcopy(shape.element)
                copy.nvSpPr.cNvPr.id = max(other.shape_id for other in slide.shapes) + 1
                slide.shapes.element.append(copy)
        [footer] = (shape for shape in slide.placeholders if shape.placeholder_format.type == PP_PLACEHOLDER.FOOTER)
        source = " · ".join(filter(None, [self.report.source, self.report.conditions]))
        self._write(footer.text_frame, [Line(legible(source, FOOTER_LENGTH), 10, SOFT)])
        return slide

    def _text(self, slide: Any, box: Box, lines: Iterable[Line], anchor: MSO_ANCHOR = MSO_ANCHOR.TOP) -> Any:
        shape = slide.shapes.add_textbox(*map(Inches, box))
        shape.text_frame.margin_left = shape.text_frame.margin_right = 0
        shape.text_frame.vertical_anchor = anchor
        self._write(shape.text_frame, lines)
        return shape

    def _write(self, frame: Any, lines: Iterable[Line]) -> None:
        frame.word_wrap = True
        for place, line in enumerate(line for line in lines if line.text):
            paragraph = frame.add_paragraph() if place else frame.paragraphs[0]
            paragraph.alignment, paragraph.space_before = PP_ALIGN.LEFT, Pt(line.space_before)
            run = paragraph.add_run()
            run.text, run.font.size, run.font.bold = line.text, Pt(line.size), line.bold
            run.font.color.theme_color = line.colour
            run.font.language_id = LANGUAGE_IDS[self.report.words.language]
