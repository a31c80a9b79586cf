"""Which skills the offers in scope ask for, overall and by group, counted in the analysis's unit."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from ..analysis import Analysis
from ..cache import derived
from ..errors import OffermapError
from ..jobs.skill_proposals import propose_skills
from ..jobs.skills import JOB_ROLES, SkillFinder
from ..text.lexicon import lexicon
from ..text.scanner import sentences_of
from .grouping import NO_GROUP, Grouping, group_by
from .significance import benjamini_hochberg_cutoff
from .specificity import log_upper_tail

MIN_LIFT = 1.5  # how many times as common a skill must be in a group as elsewhere, to set it apart
MIN_HOLDERS = 3  # jobs; fewer are one employer's taste, and are not tested
PROPOSAL_OFFERS = 5_000  # a term that is frequent enough to propose shows in a sample of this size


@dataclass(frozen=True, eq=False)
class OfferSkills:
    """The skills of every row, whatever the scope. Only those that some offer has get a column."""

    matrix: sparse.csc_array  # (offers, skills), 1 where the offer asks for the skill
    names: pd.Index  # in the file's language
    kinds: np.ndarray
    mentions: pd.DataFrame  # what `SkillFinder.mentions` gives, and each one's `column`

    def column(self, skill: str) -> int:
        """A skill's column, from its name in any case."""
        found = np.flatnonzero(self.names.str.lower() == skill.strip().lower())
        if not len(found):
            raise OffermapError(f"No offer asks for “{skill}”. Give its name as the table of skills shows it.")
        return int(found[0])


@derived("own_skills", "corpus.vocabulary.language")
def skill_finder(analysis: Analysis) -> SkillFinder:
    """The catalogue and the project's own skills, named in the offers' language."""
    return SkillFinder(analysis.own_skills, analysis.corpus.vocabulary.language)


@derived("corpus.text", "offers", "own_skills", "corpus.vocabulary.language")
def offer_skills(analysis: Analysis) -> OfferSkills:
    """Find the skills of all the offers, once."""
    finder = skill_finder(analysis)
    mentions = finder.mentions(analysis.offers, analysis.corpus.text)
    columns, numbers = pd.factorize(mentions["skill"], sort=True)
    cells = (np.ones(len(mentions), np.int32), (mentions["row"].to_numpy(), columns))
    matrix = sparse.csc_array(cells, shape=(len(analysis.offers), len(numbers)))
    found = finder.catalogue.take(numbers)
    return OfferSkills(matrix, pd.Index(found["skill"]), found["kind"].to_numpy(), mentions.assign(column=columns))


def skill_counts(analysis: Analysis) -> pd.DataFrame:
    """Each `skill`, its `kind`, its count (in a column named after the unit) and its `share`, the commonest first."""
    found, unit = offer_skills(analysis), analysis.scope.unit
    counts = analysis.weights @ found.matrix
    table = pd.DataFrame({"skill": found.names, "kind": found.kinds, unit: counts})
    table["share"] = counts / max(analysis.weights.sum(), 1)
    return table[counts > 0].sort_values([unit, "skill"], ascending=[False, True], ignore_index=True)


def skills_by_group(analysis: Analysis, by: str | Grouping = "cluster") -> pd.DataFrame:
    """One row for each group and skill that it asks for, the commonest first within a group.

    `share` is that of the group, and `share_elsewhere` that of the other groups together. `distinctive` marks what
    sets a group apart: clearly commoner in it, and beyond chance by Fisher's test with Benjamini and Hochberg's
    correction. The test counts each job once, since its reposts and positions are no further evidence.
    """
    grouping = group_by(analysis, by) if isinstance(by, str) else by
    found, weights = offer_skills(analysis), analysis.weights * (grouping.codes != NO_GROUP)
    counts = (grouping.membership(weights) @ found.matrix).tocoo()
    groups, skills = counts.coords
    sizes = grouping.sizes(weights).to_numpy()[groups]
    share = counts.data / sizes
    elsewhere = ((weights @ found.matrix)[skills] - counts.data) / np.maximum(weights.sum() - sizes, 1)
    jobs = analysis.weights_in("jobs") * (grouping.codes != NO_GROUP)
    columns = {
        "group": np.array(grouping.names, object)[groups],
        "skill": found.names[skills],
        "kind": found.kinds[skills],
        analysis.scope.unit: counts.data,
        "share": share,
        "share_elsewhere": elsewhere,
        "distinctive": (share >= MIN_LIFT * elsewhere) & _beat_chance(found, grouping, jobs, groups, skills),
    }
    order = np.lexsort((np.argsort(np.argsort(found.names))[skills], -share, groups))
    return pd.DataFrame(columns).iloc[order].reset_index(drop=True)


def distinctive_skills(table: pd.DataFrame, top: int = 5) -> pd.DataFrame:
    """Of a table from `skills_by_group`, each group's distinctive skills, those furthest ahead of the rest first."""
    rows = table[table["distinctive"]]
    order = np.lexsort((rows["share_elsewhere"] - rows["share"], pd.factorize(rows["group"])[0]))
    return rows.iloc[order].groupby("group", sort=False).head(top).reset_index(drop=True)


def rows_asking(analysis: Analysis, skill: str, within: np.ndarray | None = None) -> np.ndarray:
    """The rows behind a skill's figure, perhaps `within` a group's rows, in an order that is a fair sample."""
    found = offer_skills(analysis)
    asks = (found.matrix[:, [found.column(skill)]].toarray().ravel() > 0) & (analysis.weights > 0)
    if within is not None:
        asks &= np.isin(np.arange(len(asks)), within)
    return analysis.corpus.rows_where(asks)


def skill_sentences(analysis: Analysis, skill: str, rows: np.ndarray) -> pd.DataFrame:
    """For each of some rows that ask for a skill, the `mention` and the `sentence` that it is in."""
    found = offer_skills(analysis)
    mentions = found.mentions[found.mentions["column"] == found.column(skill)].set_index("row").loc[rows].reset_index()
    sentences = np.full(len(mentions), "", object)
    for role, own in mentions.groupby("role"):
        texts = analysis.corpus.text.written(JOB_ROLES[role], own["row"].to_numpy())
        cut = zip(map(sentences_of, texts), own["sentence"], strict=True)
        sentences[own.index] = [parts[min(number, len(parts) - 1)] for parts, number in cut]
    return skill_finder(analysis).table(analysis.offers, mentions).assign(sentence=sentences)


def skill_mentions(analysis: Analysis) -> pd.DataFrame:
    """One row for each offer in scope and skill: `row` (from 0), `skill`, `kind` and `mention`."""
    mentions = offer_skills(analysis).mentions
    return skill_finder(analysis).table(analysis.offers, mentions[analysis.in_scope[mentions["row"]]])


@derived("corpus", "own_skills")
def proposed_skills(analysis: Analysis) -> pd.DataFrame:
    """Frequent terms that offers list among skills and that no list holds, from a sample of distinct jobs."""
    corpus = analysis.corpus
    tokens = corpus.text.joined(*(role for role in ("description", "profile") if role in corpus.text.roles))
    stream = tokens.take(np.sort(corpus.fitted[:PROPOSAL_OFFERS]))
    is_stop_word = lexicon(corpus.vocabulary.language).is_stop_word
    return propose_skills(skill_finder(analysis), stream, tokens.words.forms, is_stop_word)


def _beat_chance(
    found: OfferSkills, grouping: Grouping, jobs: np.ndarray, groups: np.ndarray, skills: np.ndarray
) -> np.ndarray:
    """Whether each group has each skill more often than chance allows. An empty pair is a test too."""
    if not len(groups):
        return np.zeros(0, bool)
    counts = (grouping.membership(jobs) @ found.matrix).tocsr()[groups, skills]
    sizes, totals = grouping.sizes(jobs).to_numpy(), jobs @ found.matrix
    is_above_expected = counts * float(jobs.sum()) > sizes[groups] * totals[skills].astype(float)
    tested = (counts >= MIN_HOLDERS) & is_above_expected
    chances = np.ones(len(counts))
    chances[tested] = np.exp(log_upper_tail(counts[tested], sizes[groups[tested]], totals[skills[tested]], jobs.sum()))
    tests = max(int(np.count_nonzero(sizes) * np.count_nonzero(totals >= MIN_HOLDERS)), 1)
    return chances <= benjamini_hochberg_cutoff(chances[tested], tests)
