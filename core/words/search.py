"""Rank offers for a query by its words (BM25), by its meaning (the latent space), or by both."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..analysis import Analysis
from ..cache import derived
from ..errors import OffermapError, check_choice
from ..offers import with_results
from ..phrasing import quoted
from ..space.geometry import unit
from ..text.scanner import PAUSE
from . import RANKINGS
from .full_text import UNKNOWN, FullText
from .index import Index
from .listing import best_first, describe_offers
from .passages import best_passages
from .queries import UnknownWords, close_spellings, respellings, typed_words, with_acronyms

MEANING_SHARE = 0.7  # of the default ranking; with less, the best offers are less often of the job asked for
FEEDBACK_POWER = 4  # the higher, the fewer matches lend their meaning to the query
RARE_SHARE, RARE_OFFERS = 0.1, 10  # up to this many offers, holding every word of the query puts one first
MAX_RESPELT, MAX_NAMED = 3, 8  # unknown words; a pasted CV has many, and they are no mistakes


@dataclass(frozen=True, eq=False)
class Scores:
    """How each offer answers a query."""

    words: np.ndarray  # BM25, as a share of the best offer's
    meaning: np.ndarray  # cosine, from 0
    complete: np.ndarray  # holds every known word of the query, stop words aside
    rare: bool  # few offers do
    keywords: dict[int, float]  # the IDF of those words, by stem
    unknown: tuple[str, ...]  # the words that no offer holds
    notices: tuple[str, ...]

    def by(self, ranking: str) -> np.ndarray:
        """Each offer's score under one of RANKINGS."""
        check_choice("ranking", ranking, RANKINGS)
        if ranking != "both":
            return self.words if ranking == "words" else self.meaning
        return MEANING_SHARE * self.meaning + (1 - MEANING_SHARE) * self.words + self.complete * self.rare


def search(
    index: Index,
    query: str,
    top: int = 20,
    *,
    ranking: str = "both",
    clusters: Collection[int] = (),
    labels: Collection[str] = (),
    reposts: bool = True,
) -> pd.DataFrame:
    """The best offers, indexed by row. `attrs["notices"]` names any words of the query that no offer holds.

    Without `reposts`, a job is listed once, by its best offer.
    """
    if top < 1:
        raise OffermapError(f"The number of offers to list must be at least 1, not {top}.")
    scores = score_offers(index, query)
    chosen = scores.by(ranking) * _allowed(index, clusters, labels)
    rows = best_first(chosen, index.analysis.corpus.order, top if reposts else len(chosen))
    if not reposts:
        rows = rows[~pd.Index(index.analysis.jobs[rows]).duplicated()][:top]
    found = describe_offers(index.analysis, rows).assign(
        score=chosen[rows].astype(float).round(4),
        holds_every_word=scores.complete[rows] & (not scores.unknown),
        passage=best_passages(index, rows, scores.keywords, scores.meaning),
    )
    found.attrs["notices"] = scores.notices
    return found


def with_input(index: Index, found: pd.DataFrame) -> pd.DataFrame:
    """The offers found, in order, with every input column and then ours."""
    table = index.analysis.offers.take(found.index.to_numpy()).table.set_axis(found.index)
    return with_results(table, found.drop(columns=["title", "label"]))


def score_offers(index: Index, query: str) -> Scores:
    """How each offer answers a query, before any choice of ranking, clusters or labels."""
    return _scores(index.analysis, query)


@derived("corpus")
def _scores(analysis: Analysis, query: str) -> Scores:
    index = Index(analysis)
    text = index.text
    words = [word for word in typed_words(query) if word != PAUSE]
    keywords = [word for word in words if not text.lexicon.is_stop_word(word)] or words
    unknown = tuple(word for word in dict.fromkeys(keywords) if text.number(word) == UNKNOWN)
    if set(unknown) == set(keywords):
        raise UnknownWords(" ".join(keywords), respellings(text, keywords))

    stems, repeats = np.unique([stem for stem in map(text.number, words) if stem != UNKNOWN], return_counts=True)
    postings = index.postings(stems)
    by_words = postings.weights @ (postings.idf * (1 + np.log(repeats))).astype(np.float32)
    by_words /= by_words.max()
    # The best matches lend their meaning to the query, which gives one even to a word too rare for the space.
    lent = unit((by_words**FEEDBACK_POWER @ index.points)[None])
    point = unit(lent + index.fold(with_acronyms(query)))[0]
    by_meaning = np.maximum(index.points @ point, 0)

    is_keyword = np.isin(stems, [text.number(word) for word in keywords])
    complete = np.diff(postings.weights[:, is_keyword].indptr) == is_keyword.sum()
    rare = complete.sum() <= max(RARE_OFFERS, RARE_SHARE * analysis.corpus.included.sum())
    idf = dict(zip(stems[is_keyword].tolist(), postings.idf[is_keyword].tolist(), strict=True))
    return Scores(by_words, by_meaning, complete, bool(rare), idf, unknown, _notices(text, unknown))


def _notices(text: FullText, unknown: tuple[str, ...]) -> tuple[str, ...]:
    if len(unknown) <= MAX_RESPELT:
        return tuple(str(UnknownWords(word, close_spellings(text, word))) for word in unknown)
    return (f"{len(unknown):,} of these words are in no offer: {quoted(unknown, MAX_NAMED)}.",)


def _allowed(index: Index, clusters: Collection[int], labels: Collection[str]) -> np.ndarray:
    analysis = index.analysis
    allowed = analysis.in_scope.copy()
    for what, wanted, known, values in (
        ("cluster", clusters, list(analysis.names), analysis.clusters),
        ("label", labels, list(analysis.labels.categories), analysis.labels),
    ):
        if missing := [value for value in wanted if value not in known]:
            choices = f"Choose among: {', '.join(map(str, known))}." if known else "These offers have none."
            raise OffermapError(f"There is no {what} “{missing[0]}”. {choices}")
        if wanted:
            allowed &= pd.Index(values).isin(list(wanted))
    return allowed
