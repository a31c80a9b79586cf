"""The report as a PowerPoint deck: the findings, a slide that bears out each, then the clusters' profiles."""

import io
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
TITLE_LENGTH, FINDING_LENGTH, PROFILE_LENGTH = 135, 170, 560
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
        notes = [Line(note, 18, space_before=14) for note in report.notes]
        self._text(evidence["about"], (MARGIN, TOP, INNER, BOTTOM - TOP), notes)
        self._summarise(summary, evidence)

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

    def _summarise(self, slide: Any, evidence: dict[str, Any]) -> None:
        """Each finding's headline, which leads to its slide on a click."""
        statements = self.report.statements
        height = min(0.9, (BOTTOM - TOP) / max(len(statements), 1))
        size = 16 if all(len(statement.headline) <= FINDING_LENGTH for statement in statements) else 14
        for place, statement in enumerate(statements):
            top = TOP + place * height
            number = self._text(slide, (MARGIN, top, 0.5, height), [Line(str(place + 1), size, ACCENT, bold=True)])
            shape = self._text(slide, (MARGIN + 0.5, top, INNER - 0.5, height), [Line(statement.headline, size)])
            number.text_frame.vertical_anchor = shape.text_frame.vertical_anchor = MSO_ANCHOR.MIDDLE
            rule = slide.shapes.add_connector(MSO_CONNECTOR.STRAIGHT, *map(Inches, (MARGIN, top, WIDTH - MARGIN, top)))
            rule.line.color.theme_color, rule.line.width = RULE, Pt(0.75)
            shape.click_action.target_slide = evidence[self.report.evidence_of(statement)]

    def _finding(self, statement: Statement, exhibit: Exhibit) -> Any:
        slide = self._slide(statement.headline)
        self._text(slide, (MARGIN, TOP - 0.2, INNER, 0.6), [Line(statement.detail, 16, SOFT)])
        self._exhibit(slide, exhibit, TOP + 0.5, INNER)
        return slide

    def _profile(self, profile: Profile) -> Any:
        slide, left = self._slide(profile.headline), MARGIN
        if profile.parts:
            self._exhibit(slide, profile.parts, TOP, INNER / 2 - 0.2)
            left = WIDTH / 2 + 0.2
        facts = {heading: "\N{NO-BREAK SPACE}· ".join(lines) for heading, lines in profile.facts.items()}
        size = 14 if sum(map(len, facts.values())) <= PROFILE_LENGTH else 12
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
            self._text(slide, box, [Line(item, 18, space_before=16) for item in exhibit.items])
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

    def _text(self, slide: Any, box: Box, lines: Iterable[Line]) -> Any:
        shape = slide.shapes.add_textbox(*map(Inches, box))
        shape.text_frame.margin_left = shape.text_frame.margin_right = 0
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
