"""A short profile of each cluster, in words."""

from dataclasses import dataclass

import pandas as pd

from offermap.core.describe.description import characteristic_terms, typical_offers
from offermap.core.describe.skills import distinctive_skills, skills_by_group
from offermap.core.describe.trends import moving
from offermap.core.findings.figures import Figures
from offermap.dashboard.charts.listing import headlines
from offermap.dashboard.report.exhibits import Exhibit, size_bars, titled
from offermap.dashboard.report.wording import Wording, legible

MOST_PARTS, MOST_TITLES, MOST_SKILLS, MOST_GROUPS = 7, 3, 5, 2
TITLES_READ = 40  # of the most typical offers, to find a few titles that differ
LONGEST_TITLE = 90


@dataclass(frozen=True)
class Profile:
    number: int
    name: str
    size: str
    headline: str  # its name and size, as a slide's title
    parts: Exhibit | None  # None for a cluster that is all of a piece
    facts: dict[str, list[str]]  # by heading


def profiles(figures: Figures, words: Wording) -> list[Profile]:
    """One for each cluster in scope, the largest first."""
    skills = distinctive_skills(skills_by_group(figures.analysis), MOST_SKILLS)
    found = []
    for number, cluster in figures.clusters.iterrows():
        bars = size_bars(figures.subclusters(number), words, MOST_PARTS, "other_parts")
        parts = titled("parts", words, bars=bars) if len(bars) > 1 else None
        facts = _facts(figures, words, number, skills[skills["group"] == cluster["name"]])
        headed = {words.say(f"profile.{key}"): lines for key, lines in facts.items() if lines}
        size, headline = (words.say(f"profile.{key}", **cluster) for key in ("size", "headline"))
        found.append(Profile(number, legible(cluster["name"]), size, headline, parts, headed))
    return found


def _facts(figures: Figures, words: Wording, number: int, skills: pd.DataFrame) -> dict[str, list[str]]:
    def with_shares(table: pd.DataFrame) -> list[str]:
        return [words.say("profile.share", **row) for _, row in table.iterrows()]

    analysis = figures.analysis
    pay, movers = figures.pay.loc[number], moving(analysis)
    changes = movers[movers["name"] == analysis.names[number]]
    employers = figures.ranking("employer", number) if len(analysis.offers.employers.categories) > 1 else pd.DataFrame()
    oddity = analysis.oddities.get(number)
    return {
        "titles": _typical_titles(figures, number),
        "skills": with_shares(skills.rename(columns={"skill": "name"}).sort_values("share", ascending=False)),
        "terms": [] if len(skills) else _terms(figures, number),
        "pay": [] if pd.isna(pay["median"]) else [words.say("profile.pay_range", **pay)],
        "trend": [words.say("profile.change", **change) for _, change in changes.iterrows()],
        "employer": with_shares(employers[:MOST_GROUPS]),
        "label": with_shares(figures.ranking("label", number)[:MOST_GROUPS]),
        "oddity": [words.say(f"findings.oddity.{oddity.kind}.detail", **vars(oddity))] if oddity else [],
    }


def _typical_titles(figures: Figures, number: int) -> list[str]:
    rows = typical_offers(figures.analysis, number)
    titles = headlines(figures.analysis, rows[figures.analysis.in_scope[rows]][:TITLES_READ])
    distinct = {title.casefold(): legible(title, LONGEST_TITLE) for title in titles}
    return list(distinct.values())[:MOST_TITLES]


def _terms(figures: Figures, number: int) -> list[str]:
    return [legible(term) for term in characteristic_terms(figures.analysis)[number]["term"][:MOST_SKILLS]]
