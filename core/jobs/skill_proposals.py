"""Propose skills that no list holds: the words that offers list among known ones, as in "Java, Zig and Kotlin"."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ..text.stream import Stream
from .skill_matcher import Gap
from .skills import SkillFinder

MAX_WORDS = 3
MIN_OFFERS = 3
MIN_LISTED_SHARE = 0.25  # of the offers that use a term: a common word lands in some list by chance
COLUMNS = ["term", "kind", "offers", "beside"]


def propose_skills(
    finder: SkillFinder, stream: Stream, forms: list[str], is_stop_word: Callable[[str], bool]
) -> pd.DataFrame:
    """Each `term`, its likely `kind`, how many `offers` list it, and the skill that it is most often `beside`."""
    table = finder.matcher.read_forms(forms)
    found = finder.matcher.find(stream.ids, table)

    # An item is what lies between two commas, conjunctions or ends of sentence.
    gaps = table.gaps[stream.ids]
    bounds = np.append(-1, np.flatnonzero((gaps == Gap.JOINER) | (gaps == Gap.BREAK)))
    is_filled = np.diff(bounds) > 1
    starts, ends = bounds[:-1][is_filled] + 1, bounds[1:][is_filled]
    sentences = np.searchsorted(np.flatnonzero(gaps == Gap.BREAK), starts)
    opens_with, closes_with = (np.full(len(stream.ids), -1, np.int32) for _ in range(2))
    opens_with[found.starts], closes_with[found.ends] = found.skills, found.skills
    same_sentence = sentences[:-1] == sentences[1:]
    before = np.append(-1, np.where(same_sentence, closes_with[ends[:-1]], -1))
    after = np.append(np.where(same_sentence, opens_with[starts[1:]], -1), -1)
    neighbours = np.where(before >= 0, before, after)

    is_stop = np.array([not any(map(str.isalpha, form)) or is_stop_word(form) for form in forms])
    is_known = (opens_with[starts] >= 0) | (closes_with[ends] >= 0)
    is_cue = (ends - starts == 1) & (table.phrases[stream.ids[starts]] >= 0)
    is_term = (ends - starts <= MAX_WORDS) & ~is_stop[stream.ids[starts]] & ~is_stop[stream.ids[ends - 1]]
    items = np.flatnonzero((neighbours >= 0) & is_term & ~is_known & ~is_cue)
    if not len(items):
        return pd.DataFrame(columns=COLUMNS)

    spellings = [" ".join(forms[form] for form in stream.ids[starts[item] : ends[item]]) for item in items]
    listed = pd.DataFrame({"term": spellings, "row": stream.rows_at(starts[items]), "neighbour": neighbours[items]})
    listed["key"] = listed["term"].str.lower()
    listed = listed[listed.groupby("key")["row"].transform("nunique") >= MIN_OFFERS]
    terms = listed.groupby("key").agg(
        term=("term", _commonest), offers=("row", "nunique"), neighbour=("neighbour", _commonest)
    )
    terms = terms[terms["offers"] >= MIN_LISTED_SHARE * _offers_using(terms.index, stream, forms)]
    beside = finder.catalogue.iloc[terms["neighbour"].to_numpy(int)]
    terms = terms.assign(kind=beside["kind"].to_numpy(), beside=beside["skill"].to_numpy())
    return terms.sort_values("offers", ascending=False, kind="stable")[COLUMNS].reset_index(drop=True)


def _commonest(values: pd.Series) -> object:
    return values.mode().iloc[0]


def _offers_using(terms: pd.Index, stream: Stream, forms: list[str]) -> np.ndarray:
    """How many offers have each term, in a list or not."""
    words = pd.Index(sorted({word for term in terms for word in term.split()}), dtype=object)
    ids = words.get_indexer([form.lower() for form in forms]).astype(np.int32)[stream.ids]
    positions = np.flatnonzero(ids >= 0)
    positions_of = pd.Series(positions).groupby(ids[positions]).indices
    counts = []
    for term in terms:
        first, *others = words.get_indexer(term.split())
        starts = positions[positions_of.get(first, [])]
        for step, word in enumerate(others, 1):
            starts = starts[ids[starts + step] == word]
        counts.append(len(np.unique(stream.rows_at(starts))))
    return np.array(counts)
