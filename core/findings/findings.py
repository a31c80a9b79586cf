"""The few things worth saying of an analysis, as data. Whatever the file cannot support is left out."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

from ..analysis import Analysis
from ..batches import in_threads
from ..cache import derived
from ..describe.pay import pay_by_group
from ..describe.skills import rows_asking
from ..describe.trends import RISING, moving
from ..labels.doubts import count_doubtful
from ..labels.proposals import proposals
from .figures import Figures

MOST_FINDINGS = 8  # more would not be read, nor fit on one page
MOST_NAMED = 3  # in one sentence
FEWEST_JOBS = 3  # fewer make a coincidence, not a lead
FEWEST_LABELLED = 30  # with fewer, one job moves the agreement by over three points
LEAST_SKILL_SHARE = 0.05  # a rarer skill is not in demand, even if it comes first
LEAST_FILLED = 0.5  # a column that is emptier cannot say who or where comes first
LEAST_REPEATED = 0.1  # of the rows; fewer reposts change no figure much


@dataclass(frozen=True)
class Finding:
    """Something true of the offers in scope.

    Attributes:
        topic: What it is about: one of `FINDERS`.
        kind: Which of the topic's sentences says it.
        facts: The names and figures in that sentence.
    """

    topic: str
    kind: str
    facts: dict[str, Any]


Found = tuple[str, dict[str, Any]] | None


@derived()
def findings(analysis: Analysis) -> tuple[Finding, ...]:
    """At most `MOST_FINDINGS`, one a topic, in the order in which they are read."""
    figures = Figures(analysis)
    results = in_threads(lambda find: find(figures), FINDERS.values())
    supported = [Finding(topic, *found) for topic, found in zip(FINDERS, results, strict=True) if found]
    return tuple(sorted(supported[:MOST_FINDINGS], key=lambda finding: READING_ORDER.index(finding.topic)))


def _leaders(table: pd.DataFrame, most: int = MOST_NAMED) -> pd.DataFrame:
    """The first rows of a ranking, less any that ties with one that would go unnamed."""
    return table if len(table) <= most else table[table["size"] > table["size"].iloc[most]]


def _lead(leaders: pd.DataFrame, **more: Any) -> Found:
    if leaders.empty:
        return None
    facts = {"names": leaders["name"].tolist(), "sizes": leaders["size"].tolist(), "shares": leaders["share"].tolist()}
    return "one" if len(leaders) == 1 else "several", facts | more


def _largest(figures: Figures) -> Found:
    clusters = figures.clusters
    facts = {"clusters": len(clusters), "total": figures.placed}
    if len(clusters) < 2:
        return ("only", facts | {"name": clusters["name"].iloc[0]}) if len(clusters) else None
    leaders = _leaders(clusters, min(MOST_NAMED, len(clusters) // 2))
    together = leaders["size"].sum() / figures.placed
    return _lead(leaders, share=together, **facts) or ("even", facts | {"size": int(clusters["size"].iloc[0])})


def _commonest(figures: Figures, by: str) -> Found:
    ranking = figures.ranking(by)
    if len(ranking) < 2 or ranking["share"].sum() < LEAST_FILLED:
        return None
    leaders = _leaders(ranking, 1)
    leaders = _leaders(ranking, 2) if leaders.empty else leaders
    if any(figures.jobs_in(by, name) < FEWEST_JOBS for name in leaders["name"]):
        return None
    return _lead(leaders, count=len(ranking), total=figures.total)


def _occupations(figures: Figures) -> Found:
    """Unclear offers could change their order, so the sentence only says that these are among the first."""
    leaders = _leaders(figures.ranking("occupation"))
    is_large = [figures.jobs_in("occupation", name) >= FEWEST_JOBS for name in leaders["name"]]
    return _lead(leaders.loc[is_large], total=figures.total)


def _trend(figures: Figures, of: str) -> Found:
    """The surest rise, or else the surest fall. `moving` has already left out what chance could explain."""
    movers = moving(figures.analysis, of)
    if movers.empty:
        return None
    rising = movers[movers["trend"] == RISING]
    change = (movers if rising.empty else rising).iloc[0]
    return change["trend"], change.drop(["trend", "p_value"]).to_dict()


def _pay(figures: Figures) -> Found:
    overall, clusters = figures.overall_pay, figures.pay.dropna()
    if pd.isna(overall["median"]):
        return None
    facts = {"overall": overall["median"], "known": overall["stating"] / figures.total}
    facts |= {"low": overall["lower_quartile"], "high": overall["upper_quartile"], "currency": figures.currency}
    if len(clusters) < 2 or clusters["median"].iloc[0] <= max(clusters["median"].iloc[1], overall["median"]):
        return "overall", facts
    best, last = clusters.iloc[0], clusters.iloc[-1]
    facts |= {"name": best["name"], "median": best["median"], "last": last["name"], "last_median": last["median"]}
    # A cluster with too few salaries may show a higher median on the Pay page.
    is_first_of_all = best["median"] >= pay_by_group(figures.analysis)["median"].round().max()
    return "best" if is_first_of_all else "best_known", facts


def _skills(figures: Figures) -> Found:
    analysis, skills = figures.analysis, figures.hard_skills
    leaders = _leaders(skills[skills["share"] >= LEAST_SKILL_SHARE])
    jobs = analysis.weights_in("jobs")
    if any(jobs[rows_asking(analysis, name)].sum() < FEWEST_JOBS for name in leaders["name"]):
        return None
    return _lead(leaders, total=figures.total)


def _can_judge_labels(figures: Figures) -> bool:
    """Labels that were taken from the clusters agree with them by construction."""
    analysis, agreement = figures.analysis, figures.agreement
    labelled = analysis.weights_in("jobs")[analysis.labels.codes >= 0].sum()
    if agreement is None or labelled < FEWEST_LABELLED or len(figures.clusters) < 2:
        return False
    return agreement.from_clusters < agreement.total / 2


def _agreement(figures: Figures) -> Found:
    agreement = figures.agreement
    if agreement is None or not _can_judge_labels(figures):
        return None
    facts = {"share": agreement.share, "matched": agreement.matched, "total": agreement.total}
    return "degree", facts | {"degree": agreement.degree, "labels": len(figures.labels)}


def _changes(figures: Figures) -> Found:
    if not _can_judge_labels(figures):
        return None
    if found := proposals(figures.analysis):
        return found[0].kind, {"labels": list(found[0].labels), "names": list(found[0].names), "size": found[0].size}
    doubtful = count_doubtful(figures.analysis)
    return ("doubts", {"doubtful": doubtful}) if doubtful else None


def _oddity(figures: Figures) -> Found:
    oddities = figures.analysis.oddities
    for cluster, name in figures.clusters["name"].items():
        if oddity := oddities.get(cluster):
            facts = {"cluster": cluster, "name": name, "share": oddity.share, "employer": oddity.employer}
            return oddity.kind, facts
    return None


def _reposts(figures: Figures) -> Found:
    """In a part of the file, a row may repeat a job that is counted outside it, so its jobs are counted afresh."""
    analysis = figures.analysis
    jobs = pd.unique(analysis.jobs[analysis.in_scope]).size
    share = 1 - jobs / figures.rows
    if jobs != figures.jobs or share < LEAST_REPEATED:
        return None
    return "repeated", {"rows": figures.rows, "jobs": jobs, "share": share}


# The most useful first: where there are too many findings, the last are left out.
FINDERS: dict[str, Callable[[Figures], Found]] = {
    "clusters": _largest,
    "trend": partial(_trend, of="cluster"),
    "pay": _pay,
    "skills": _skills,
    "labels": _agreement,
    "changes": _changes,
    "oddity": _oddity,
    "skill_trend": partial(_trend, of="skill"),
    "occupation": _occupations,
    "employer": partial(_commonest, by="employer"),
    "reposts": _reposts,
    "place": partial(_commonest, by="place"),
}
READING_ORDER = (
    *("clusters", "trend", "occupation", "pay", "skills", "skill_trend"),
    *("employer", "place", "labels", "changes", "oddity", "reposts"),
)
