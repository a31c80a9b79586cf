"""A short profile of each cluster, in words."""

import re
from dataclasses import dataclass

import pandas as pd

from offermap.core.describe.description import characteristic_terms, typical_offers
from offermap.core.describe.skills import distinctive_skills, skills_by_group
from offermap.core.describe.trends import moving
from offermap.core.findings.figures import SOFT_SKILLS, Figures
from offermap.core.naming.wording import WORDINGS
from offermap.dashboard.charts.listing import headlines
from offermap.dashboard.report.exhibits import Exhibit, rest_bar, size_bar, titled
from offermap.dashboard.report.wording import Wording, legible

MOST_PARTS, MOST_TITLES, MOST_SKILLS, MOST_GROUPS = 9, 3, 5, 2
LEAST_SHARE = 0.1  # of a cluster, for an employer or a label to be worth naming
TITLES_READ = 300  # of the most typical offers
SHORT_TITLE, LONGEST_TITLE = 45, 120  # characters
WORD = re.compile(r"\w{3,}")  # it leaves out the likes of H/F and II
REMAINDERS = [wording.others for wording in WORDINGS.values()]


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
    skills = skills_by_group(figures.analysis)
    skills = distinctive_skills(skills[skills["kind"] != SOFT_SKILLS], MOST_SKILLS)
    found = []
    for number, cluster in figures.clusters.iterrows():
        parts = _parts(figures.subclusters(number), words)
        facts = _facts(figures, words, number, skills[skills["group"] == cluster["name"]])
        headed = {words.say(f"profile.{key}"): lines for key, lines in facts.items() if lines}
        size, headline = (words.say(f"profile.{key}", **cluster) for key in ("size", "headline"))
        found.append(Profile(number, legible(cluster["name"]), size, headline, parts, headed))
    return found


def _parts(parts: pd.DataFrame, words: Wording) -> Exhibit | None:
    """The largest sub-clusters, then the others together with the cluster's own remainder."""
    named = parts[~parts["name"].isin(REMAINDERS)]
    shown = named if len(parts) <= MOST_PARTS else named[: MOST_PARTS - 1]
    bars = [size_bar(part, words) for _, part in shown.iterrows()]
    if len(rest := parts.drop(shown.index)):
        bars.append(rest_bar(words.say("charts.rest"), rest, words))
    return titled("parts", words, bars=bars) if len(bars) > 1 else None


def _facts(figures: Figures, words: Wording, number: int, skills: pd.DataFrame) -> dict[str, list[str]]:
    def with_shares(table: pd.DataFrame) -> list[str]:
        return [words.say("profile.share", **row) for _, row in table.iterrows()]

    def main(by: str) -> list[str]:
        ranking = figures.ranking(by, number)[:MOST_GROUPS]
        return with_shares(ranking[ranking["share"] >= LEAST_SHARE])

    analysis, name = figures.analysis, figures.analysis.names[number]
    pay, movers = figures.pay.loc[number], moving(analysis)
    changes = movers[movers["name"] == name]
    oddity = analysis.oddities.get(number)
    return {
        "titles": _typical_titles(figures, number) if analysis.offers.columns.title else [],
        "skills": with_shares(skills.rename(columns={"skill": "name"}).sort_values("share", ascending=False)),
        "terms": [] if len(skills) else _terms(figures, number),
        "pay": [] if pd.isna(pay["median"]) else [words.say("profile.pay_range", **pay)],
        "trend": [words.say("profile.change", **change) for _, change in changes.iterrows()],
        "employer": main("employer") if len(analysis.offers.employers.categories) > 1 else [],
        "label": main("label"),
        "oddity": [words.say(f"findings.oddity.{oddity.kind}.headline", name=name)] if oddity else [],
    }


def _typical_titles(figures: Figures, number: int) -> list[str]:
    """Titles that recur, then short ones not in capitals, then the most typical. No two start alike."""
    rows = typical_offers(figures.analysis, number)
    titles = pd.Series(headlines(figures.analysis, rows[figures.analysis.weights[rows] > 0][:TITLES_READ]))
    words = titles.str.lower().map(WORD.findall)
    keys = words.str.join(" ")
    table = pd.DataFrame({"title": titles, "uses": keys.map(keys.value_counts()), "start": words.str[:2].str.join(" ")})
    table["is_neat"] = (titles.str.len() <= SHORT_TITLE) & ~titles.str.isupper()
    table = table.sort_values(["uses", "is_neat"], ascending=False, kind="stable").drop_duplicates("start")
    return [legible(title, LONGEST_TITLE) for title in table["title"][:MOST_TITLES]]


def _terms(figures: Figures, number: int) -> list[str]:
    return [legible(term) for term in characteristic_terms(figures.analysis)[number]["term"][:MOST_SKILLS]]
