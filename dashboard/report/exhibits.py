"""The evidence for each finding, as worded data that the HTML report and the deck each draw in their own way."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import pandas as pd

from offermap.core.describe.periods import natural_period
from offermap.core.describe.trends import moving, readable, trend_table
from offermap.core.findings.figures import Figures
from offermap.core.findings.findings import Finding
from offermap.core.labels.doubts import count_doubtful
from offermap.core.labels.proposals import proposals
from offermap.dashboard.report.wording import Wording, legible

# What fits on the summary's two pages.
MOST_CLUSTERS, MOST_BARS, MOST_LINES, MOST_CHANGES = 14, 8, 3, 3


@dataclass(frozen=True)
class Bar:
    name: str
    value: float
    figure: str  # the value in words
    note: str = ""  # a second figure
    muted: bool = False  # it gathers others, or is there for comparison
    cluster: int | None = None


@dataclass(frozen=True)
class Exhibit:
    """A titled chart of `bars`, or of `lines` over `periods`; or else a list of `items`."""

    title: str
    caption: str
    bars: list[Bar] = field(default_factory=list)
    measure: str = "count"  # what the values are: a "count", a "share" or "money"
    periods: list[str] = field(default_factory=list)
    lines: dict[str, list[float | None]] = field(default_factory=dict)  # None where a period has too few jobs
    items: list[str] = field(default_factory=list)


def exhibit_for(finding: Finding, figures: Figures, words: Wording) -> Exhibit | None:
    """A finding's evidence; None if that is a cluster's profile, or the notes on counting."""
    draw = _CONTENTS.get(finding.topic)
    return titled(finding.topic, words, **draw(figures, words, finding)) if draw else None


def titled(topic: str, words: Wording, **content: Any) -> Exhibit:
    return Exhibit(words.say(f"charts.{topic}.title"), words.say(f"charts.{topic}.caption"), **content)


def size_bars(table: pd.DataFrame, words: Wording, most: int, rest: str = "", numbered: bool = False) -> list[Bar]:
    """The first rows of a ranking. Given a noun for the `rest`, a last bar gathers them."""

    def bar(name: str, size: int, share: float, **more: Any) -> Bar:
        return Bar(legible(name), int(size), words.number(size), words.percent(share), **more)

    shown = most - 1 if rest and len(table) > most else most
    bars = [
        bar(row["name"], row["size"], row["share"], cluster=number if numbered else None)
        for number, row in table[:shown].iterrows()
    ]
    if rest and len(others := table[shown:]):
        bars.append(bar(words.counted(len(others), rest), others["size"].sum(), others["share"].sum(), muted=True))
    return bars


def suggested_changes(figures: Figures, words: Wording, most: int | None = None) -> list[str]:
    """What to do about the categories, the most useful first."""
    items = [
        words.say(f"changes.{change.kind}", labels=list(change.labels), names=list(change.names), size=change.size)
        for change in proposals(figures.analysis)[:most]
    ]
    doubtful = count_doubtful(figures.analysis)
    return [*items, words.say("changes.doubts", doubtful=doubtful)] if doubtful else items


def _clusters(figures: Figures, words: Wording, finding: Finding) -> dict[str, Any]:
    return {"bars": size_bars(figures.clusters, words, MOST_CLUSTERS, "other_kinds", numbered=True)}


def _ranking(figures: Figures, words: Wording, finding: Finding) -> dict[str, Any]:
    table = figures.hard_skills if finding.topic == "skills" else figures.ranking(finding.topic)
    return {"bars": size_bars(table, words, MOST_BARS)}


def _pay(figures: Figures, words: Wording, finding: Finding) -> dict[str, Any]:
    """The best paid clusters, then the worst paid, with the overall median in its rank."""
    known, overall = figures.pay.dropna(), figures.overall_pay["median"]
    if len(known) >= MOST_BARS:
        known = pd.concat([known[: MOST_BARS - 3], known[-2:]])
    bars = [Bar(legible(row["name"]), row["median"], words.money(row["median"])) for _, row in known.iterrows()]
    bars.append(Bar(words.say("charts.all"), overall, words.money(overall), muted=True))
    return {"bars": sorted(bars, key=lambda bar: -bar.value), "measure": "money"}


def _labels(figures: Figures, words: Wording, finding: Finding) -> dict[str, Any]:
    def bar(label: pd.Series) -> Bar:
        counts = words.say("charts.of", part=label["matched"], whole=label["size"])
        note = counts if label["cluster"] else words.say("charts.no_match")
        return Bar(legible(label["name"]), label["share"], words.percent(label["share"]), note)

    largest = figures.labels[:MOST_BARS].sort_values("share", ascending=False, kind="stable")
    return {"bars": [bar(label) for _, label in largest.iterrows()], "measure": "share"}


def _trend(figures: Figures, words: Wording, finding: Finding, of: str) -> dict[str, Any]:
    analysis, every = figures.analysis, natural_period(figures.analysis)
    names = list(dict.fromkeys([finding.facts["name"], *moving(analysis, of)["name"]]))[:MOST_LINES]
    table = readable(trend_table(analysis, every, of))
    shares = table[table["name"].isin(names)].pivot(index="start", columns="name", values="share")
    periods = [words.day(start) if every == "week" else words.month(start) for start in shares.index]
    lines = {legible(name): [None if pd.isna(share) else share for share in shares[name]] for name in names}
    return {"periods": periods, "lines": lines, "measure": "share"}


_CONTENTS: dict[str, Callable[[Figures, Wording, Finding], dict[str, Any]]] = {
    "clusters": _clusters,
    "trend": partial(_trend, of="cluster"),
    "skill_trend": partial(_trend, of="skill"),
    "pay": _pay,
    "labels": _labels,
    "changes": lambda figures, words, finding: {"items": suggested_changes(figures, words, MOST_CHANGES)},
    **dict.fromkeys(("skills", "occupation", "employer", "place"), _ranking),
}
