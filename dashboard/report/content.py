"""All that a report says, in one language. The HTML, the deck and the workbook only lay it out."""

from functools import cached_property

import pandas as pd

from offermap.core.analysis import Analysis
from offermap.core.describe.pay import currencies
from offermap.core.describe.periods import names_months_only
from offermap.core.describe.trends import changes, moving
from offermap.core.findings.figures import FEWEST_SALARIES, LEAST_STATING, Figures
from offermap.core.findings.findings import findings
from offermap.dashboard.report.exhibits import Exhibit, exhibit_for
from offermap.dashboard.report.profiles import Profile, profiles
from offermap.dashboard.report.statements import Statement, statements
from offermap.dashboard.report.wording import Wording, default_language, legible

MOST_KEY_FIGURES = 4
MOST_VALUES = 4  # named for one filter; the others are counted


class Report:
    """An analysis's findings with their evidence, in "en" or "fr"; by default, in the offers' language."""

    def __init__(self, analysis: Analysis, language: str | None = None) -> None:
        self.analysis, self.figures = analysis, Figures(analysis)
        self.words = Wording(language or default_language(analysis), analysis.scope.unit, self.figures.currency)
        self.statements = statements(analysis, self.words.language)

    @cached_property
    def exhibits(self) -> dict[str, Exhibit]:
        """The evidence, by its finding's topic."""
        found = {finding.topic: exhibit_for(finding, self.figures, self.words) for finding in findings(self.analysis)}
        return {topic: exhibit for topic, exhibit in found.items() if exhibit}

    @cached_property
    def profiles(self) -> list[Profile]:
        return profiles(self.figures, self.words)

    def evidence_of(self, statement: Statement) -> str:
        """Where a finding is borne out: its own exhibit, a cluster's profile, or the notes."""
        if statement.topic in self.exhibits:
            return statement.topic
        return f"cluster-{statement.facts['cluster']}" if "cluster" in statement.facts else "about"

    @property
    def origin(self) -> str:
        """The file and its period."""
        return " · ".join(filter(None, [legible(self.analysis.offers.name), self._period()]))

    @property
    def source(self) -> str:
        """The file, its period, and how much is counted in which unit."""
        figures, offers = self.figures, self.analysis.offers
        extent = "whole" if figures.rows == len(offers) else "part"
        if self.analysis.scope.unit == "rows":
            extent += "_rows"
        counted = self.words.say(f"heading.{extent}", total=figures.total, rows=figures.rows, all_rows=len(offers))
        return f"{self.origin} · {counted}"

    @property
    def conditions(self) -> str:
        """What narrows the figures to a part of the file; "" if nothing does."""
        scope, say, told = self.analysis.scope, self.words.say, []
        for kept in (*self.analysis.settings.text.filters, *scope.filters):
            values = [legible(value) or say("heading.blank") for value in kept.values]
            if len(values) > MOST_VALUES:
                values[MOST_VALUES - 1 :] = [self.words.counted(len(values) - MOST_VALUES + 1, "other_values")]
            told.append(say("heading.filter", column=kept.column, values=say("heading.or").join(values)))
        first, last = scope.period
        if first or last:
            key = "from_to" if first and last else "since" if first else "until"
            told.append(say(f"heading.{key}", first=first, last=last))
        return say("heading.only", conditions=" · ".join(told)) if told else ""

    @property
    def key_figures(self) -> list[tuple[str, str]]:
        """A few figures, each with what it counts."""
        figures, words = self.figures, self.words
        counts = {words.unit: figures.total, "kinds": len(figures.clusters)}
        for noun, by in (("employers", "employer"), ("places", "place"), ("categories", "label")):
            if (count := len(figures.ranking(by))) > 1:
                counts[noun] = count
        shown = [(words.number(count), words.noun(count, noun)) for noun, count in counts.items()]
        if pd.notna(median := figures.overall_pay["median"]):
            shown.insert(2, (words.money(median), words.say("heading.median")))
        return shown[:MOST_KEY_FIGURES]

    @property
    def notes(self) -> list[str]:
        """What a reader must know before quoting the figures."""
        analysis, figures, partition = self.analysis, self.figures, self.analysis.partition
        pay, agreement = figures.overall_pay, figures.agreement
        has_median, is_tested = pd.notna(pay["median"]), changes(analysis)["p_value"].notna().any()
        applies = {
            analysis.scope.unit: True,
            "edited" if partition.regrouped else "renamed" if partition.edits else "grouped": True,
            "titles_only": not analysis.offers.columns.description,
            "unplaced": figures.placed < figures.total,
            "pay": has_median,
            "no_currency": has_median and not figures.currency,
            "no_pay": pay["stating"] == 0,
            "little_pay": pay["stating"] > 0 and not has_median,
            "currencies": has_median and len(currencies(analysis)) > 1,
            "no_trend": is_tested and moving(analysis).empty,
            "no_dates": changes(analysis).empty,
            "cleaned": analysis.labels_are_cleaned,
            "flattered": agreement and (analysis.tuned_on_labels or agreement.from_clusters),
        }
        facts = {"size": figures.total - figures.placed, "total": figures.total, "stating": pay["stating"]}
        facts |= {"fewest": FEWEST_SALARIES, "least": LEAST_STATING}
        return [self.words.say(f"about.{key}", **facts) for key, is_needed in applies.items() if is_needed]

    def _period(self) -> str:
        if self.figures.period is None:
            return ""
        first, last = self.figures.period
        one, several = ("month", "months") if names_months_only(self.analysis.offers.dates) else ("day", "period")
        return self.words.say(f"heading.{one if first == last else several}", first=first, last=last)
