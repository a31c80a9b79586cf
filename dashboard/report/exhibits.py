"""The evidence for each finding, as worded data that the HTML report and the deck each draw in their own way."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import pandas as pd

from offermap.core.describe.periods import natural_period
from offermap.core.describe.trends import moving, readable, trend_table
from offermap.core.findings.figures import Figures
from offermap.core.findings.findings import Finding
from offermap.core.labels.doubts import count_doubtful, doubt_groups, doubtful_jobs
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
    tone: str = "accent"  # one of the theme's colours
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


def size_bar(row: Mapping[str, Any] | pd.Series, words: Wording, **more: Any) -> Bar:
    """For a row of a ranking: its `name`, `size` and `share`."""
    return Bar(legible(row["name"]), int(row["size"]), words.number(row["size"]), words.percent(row["share"]), **more)


def rest_bar(name: str, rows: pd.DataFrame, words: Wording) -> Bar:
    """One bar for all these rows."""
    return size_bar({"name": name, "size": rows["size"].sum(), "share": rows["share"].sum()}, words, tone="muted")


def suggested_changes(figures: Figures, words: Wording, most: int | None = None) -> list[str]:
    """What to do about the categories, the most useful first. Where there is room, the commonest doubts follow."""
    analysis = figures.analysis
    items = [
        words.say(f"changes.{change.kind}", labels=list(change.labels), names=list(change.names), size=change.size)
        for change in proposals(analysis)[:most]
    ]
    if doubtful := count_doubtful(analysis):
        doubts = doubt_groups(doubtful_jobs(analysis)).query("strong > 0")[: max(MOST_CHANGES - len(items), 0)]
        items.append(words.say("changes.doubts", doubtful=doubtful))
        items += [words.say("changes.doubt", **doubt) for _, doubt in doubts.iterrows()]
    return items


def _tone(name: str, finding: Finding) -> str:
    """The bars that a finding names stand out."""
    named = finding.facts.get("names") or [finding.facts.get("name", name)]
    return "accent" if name in named else "light"


def _clusters(figures: Figures, words: Wording, finding: Finding) -> dict[str, Any]:
    clusters = figures.clusters
    shown = clusters if len(clusters) <= MOST_CLUSTERS else clusters[: MOST_CLUSTERS - 1]
    bars = [size_bar(row, words, tone=_tone(row["name"], finding), cluster=number) for number, row in shown.iterrows()]
    if len(rest := clusters[len(shown) :]):
        bars.append(rest_bar(words.counted(len(rest), "other_kinds"), rest, words))
    return {"bars": bars}


def _ranking(figures: Figures, words: Wording, finding: Finding) -> dict[str, Any]:
    table = figures.hard_skills if finding.topic == "skills" else figures.ranking(finding.topic)
    return {"bars": [size_bar(row, words, tone=_tone(row["name"], finding)) for _, row in table[:MOST_BARS].iterrows()]}


def _pay(figures: Figures, words: Wording, finding: Finding) -> dict[str, Any]:
    """The best paid clusters, then the worst paid, with the overall median in its rank."""
    known, overall = figures.pay.dropna(), figures.overall_pay["median"]
    if len(known) >= MOST_BARS:
        known = pd.concat([known[: MOST_BARS - 3], known[-2:]])
    bars = [
        Bar(legible(name), median, words.money(median), tone=_tone(name, finding))
        for name, median in zip(known["name"], known["median"], strict=True)
    ]
    bars.append(Bar(words.say("charts.all"), overall, words.money(overall), tone="muted"))
    return {"bars": sorted(bars, key=lambda bar: -bar.value), "measure": "money"}


def _labels(figures: Figures, words: Wording, finding: Finding) -> dict[str, Any]:
    largest = figures.labels[:MOST_BARS].sort_values("share", ascending=False, kind="stable")
    bars = [
        Bar(legible(name), round(100 * share) / 100, words.percent(share))  # PowerPoint would round halves otherwise
        for name, share in zip(largest["name"], largest["share"], strict=True)
    ]
    return {"bars": bars, "measure": "share"}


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
