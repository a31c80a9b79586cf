"""Propose skills that no list holds, from where offers put them: "Java, Qute and Kotlin", "experience with Qute"."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ..text.stream import Stream, offsets_of
from .skill_matcher import NO_SKILL, Gap, Matches
from .skill_phrases import NO_PHRASE
from .skills import SkillFinder

MAX_WORDS = 3  # a longer item of a list is a task, not a skill's name
MAX_LETTERS = 25  # a longer word is a code or an address
MIN_OFFERS = 3  # a rarer term is one advert's, or a slip
MIN_NEIGHBOURS = 2  # a common noun that is always beside the same skill is part of a pasted sentence
MIN_LISTED_SHARE = 0.25  # of the offers that use a term: a common word lands in some list by chance
COLUMNS = ["term", "kind", "offers", "beside"]


def propose_skills(
    finder: SkillFinder, stream: Stream, forms: list[str], is_stop_word: Callable[[str], bool]
) -> pd.DataFrame:
    """Each `term`, its likely `kind`, how many `offers` list it, and the skill that it is most often `beside`."""
    table = finder.matcher.read_forms(forms)
    found, gaps = finder.matcher.find(stream.ids, table), table.gaps[stream.ids]
    is_capitalised = np.array([form[:1].isupper() for form in forms])[stream.ids]
    places = pd.concat([_list_items(finder, found, gaps), _names_after_cues(found, gaps, is_capitalised)])

    # A term has no known skill or cue in it, and no stop word at either end.
    is_known = table.phrases[stream.ids] != NO_PHRASE
    is_known[found.starts] = is_known[found.ends - 1] = True
    known_before = offsets_of(is_known)
    is_content = np.array(
        [1 < len(form) <= MAX_LETTERS and form[0].isalpha() and not is_stop_word(form) for form in forms]
    )
    starts, ends = places["start"].to_numpy(), places["end"].to_numpy()
    is_term = (ends - starts <= MAX_WORDS) & (known_before[ends] == known_before[starts])
    places = places[is_term & is_content[stream.ids[starts]] & is_content[stream.ids[ends - 1]]]
    if places.empty:
        return pd.DataFrame(columns=COLUMNS)

    runs = zip(places["start"], places["end"], strict=True)
    places = places.assign(
        term=[" ".join(forms[form] for form in stream.ids[start:end]) for start, end in runs],
        row=stream.rows_at(places["start"].to_numpy()),
    )
    terms = _frequent_terms(places)
    terms = terms[terms["offers"] >= MIN_LISTED_SHARE * _offers_using(terms.index, stream, forms)]
    beside = finder.catalogue.reindex(terms["neighbour"]).fillna({"skill": "", "kind": "tool"})
    terms = terms.assign(kind=beside["kind"].to_numpy(), beside=beside["skill"].to_numpy())
    return terms.sort_values("offers", ascending=False, kind="stable")[COLUMNS].reset_index(drop=True)


def _list_items(finder: SkillFinder, found: Matches, gaps: np.ndarray) -> pd.DataFrame:
    """What lies between two commas or conjunctions, next to a tool or to knowledge that is asked for."""
    bounds = np.append(-1, np.flatnonzero((gaps == Gap.JOINER) | (gaps == Gap.BREAK)))
    is_filled = np.diff(bounds) > 1
    starts, ends = bounds[:-1][is_filled] + 1, bounds[1:][is_filled]
    kinds = finder.catalogue["kind"].to_numpy()[found.skills]
    is_telling = (kinds == "tool") | (found.asked & (kinds != "quality"))
    skills = np.where(is_telling, found.skills, NO_SKILL)
    opens_with, closes_with = np.full((2, len(gaps)), NO_SKILL, np.int32)
    opens_with[found.starts], closes_with[found.ends] = skills, skills
    same_sentence = np.diff(np.searchsorted(np.flatnonzero(gaps == Gap.BREAK), starts)) == 0
    before, after = np.full((2, len(starts)), NO_SKILL)
    before[1:] = np.where(same_sentence, closes_with[ends[:-1]], NO_SKILL)
    after[:-1] = np.where(same_sentence, opens_with[starts[1:]], NO_SKILL)
    items = pd.DataFrame({"start": starts, "end": ends, "neighbour": np.where(before != NO_SKILL, before, after)})
    return items[items["neighbour"] != NO_SKILL]


def _names_after_cues(found: Matches, gaps: np.ndarray, is_capitalised: np.ndarray) -> pd.DataFrame:
    """The capitalised words that follow "experience with" and the like."""
    starts = found.cue_ends[gaps[found.cue_ends] == Gap.LINK] + 1
    starts = starts[is_capitalised[starts]]
    ends = starts.copy()
    for _ in range(MAX_WORDS + 1):
        ends += is_capitalised[ends]
    return pd.DataFrame({"start": starts, "end": ends, "neighbour": NO_SKILL})


def _frequent_terms(places: pd.DataFrame) -> pd.DataFrame:
    """By term in lower case: its usual spelling, its number of offers and its usual neighbour."""
    places = places.assign(key=places["term"].str.lower(), neighbour=places["neighbour"].replace(NO_SKILL, np.nan))
    places = places[places.groupby("key")["row"].transform("nunique") >= MIN_OFFERS]
    terms = places.groupby("key").agg(
        term=("term", _commonest),
        offers=("row", "nunique"),
        neighbour=("neighbour", _commonest),
        neighbours=("neighbour", "nunique"),
    )
    return terms[(terms["neighbours"] >= MIN_NEIGHBOURS) | (terms["term"] != terms.index)]


def _commonest(values: pd.Series) -> object:
    return next(iter(values.mode()), NO_SKILL)


def _offers_using(terms: pd.Index, stream: Stream, forms: list[str]) -> np.ndarray:
    """How many offers have each term, in a list or not."""
    words = pd.Index(sorted({word for term in terms for word in term.split()}), dtype=object)
    ids = words.get_indexer(pd.Index([form.lower() for form in forms], dtype=object))[stream.ids]
    positions = np.flatnonzero(ids >= 0)
    places_of_word = pd.Series(positions).groupby(ids[positions]).indices
    counts = []
    for term in terms:
        first, *others = words.get_indexer(term.split())
        starts = positions[places_of_word.get(first, [])]
        for step, word in enumerate(others, 1):
            starts = starts[ids[starts + step] == word]
        counts.append(len(np.unique(stream.rows_at(starts))))
    return np.array(counts)
