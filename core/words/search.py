"""Rank offers for a query by its words (BM25), by its meaning (the latent space), or by both."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import OffermapError
from ..offers import with_results
from ..space.geometry import unit
from ..text.scanner import unaccented
from . import RANKINGS
from .index import Index
from .listing import best_first, describe_offers
from .passages import best_passages
from .stream import PAUSE, UnknownWords, typed_words, with_acronyms

MEANING_SHARE = 0.7
FEEDBACK_POWER = 4  # the higher, the fewer matches lend their meaning to the query
RARE_SHARE, RARE_OFFERS = 0.1, 10  # up to this many offers, holding every word of the query puts one first
MAX_NAMED = 3  # a pasted CV has many unknown words, and they are no mistakes


@dataclass(frozen=True, eq=False)
class Scores:
    """How each offer answers a query."""

    words: np.ndarray  # BM25, as a share of the best offer's
    meaning: np.ndarray  # cosine, from 0
    complete: np.ndarray  # holds every known word of the query, stop words aside
    rare: bool  # few offers do
    keywords: np.ndarray  # the stems of those words
    notices: tuple[str, ...]

    def by(self, ranking: str) -> np.ndarray:
        if ranking not in RANKINGS:
            raise OffermapError(f"There is no ranking called “{ranking}”. Choose among: {', '.join(RANKINGS)}.")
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
) -> pd.DataFrame:
    """The best offers, indexed by row. `attrs["notices"]` names any words of the query that no offer holds."""
    if top < 1:
        raise OffermapError(f"The number of offers to list must be at least 1, not {top}.")
    scores = score_offers(index, query)
    chosen = scores.by(ranking) * _allowed(index, clusters, labels)
    rows = best_first(chosen, index.analysis.corpus.order, top)
    found = describe_offers(index.analysis, rows).assign(
        score=chosen[rows].astype(float).round(4),
        holds_every_word=scores.complete[rows],
        passage=best_passages(index, rows, scores.keywords, scores.meaning),
    )
    found.attrs["notices"] = scores.notices
    return found


def with_input(index: Index, found: pd.DataFrame) -> pd.DataFrame:
    """The offers found, in order, with every input column and then ours."""
    table = index.analysis.offers.take(found.index.to_numpy()).table.set_axis(found.index)
    return with_results(table, found.drop(columns=["title", "label"]))


def score_offers(index: Index, query: str) -> Scores:
    stream = index.stream
    words = [word for word in typed_words(query) if word != PAUSE]
    keywords = [word for word in words if unaccented(word) not in stream.lexicon.stop_words] or words
    unknown = [word for word in dict.fromkeys(keywords) if stream.number(word) < 0]
    keystems = np.array(sorted({stream.number(word) for word in keywords} - {-1}), int)
    if not len(keystems):
        raise UnknownWords(" ".join(keywords), stream.respellings(keywords))

    stems, repeats = np.unique([stem for stem in map(stream.number, words) if stem >= 0], return_counts=True)
    by_words = index.postings[:, stems] @ (index.rarity[stems] * (1 + np.log(repeats))).astype(np.float32)
    by_words /= by_words.max()
    # The best matches lend their meaning to the query, which gives one even to a word too rare for the space.
    lent = unit((by_words**FEEDBACK_POWER @ index.points)[None])
    point = unit(lent + index.fold(with_acronyms(query)))[0]
    held = np.bincount(index.postings[:, keystems].indices, minlength=len(by_words))

    notices = []
    if 0 < len(unknown) <= MAX_NAMED:
        notices = [str(UnknownWords(word, stream.close_spellings(word))) for word in unknown]
    complete, searched = held == len(keystems), index.analysis.corpus.included.sum()
    rare = complete.sum() <= max(RARE_OFFERS, RARE_SHARE * searched)
    return Scores(by_words, np.maximum(index.points @ point, 0), complete, bool(rare), keystems, tuple(notices))


def _allowed(index: Index, clusters: Collection[int], labels: Collection[str]) -> np.ndarray:
    analysis = index.analysis
    allowed = analysis.corpus.included.copy()
    for what, wanted, known, values in (
        ("cluster", clusters, list(analysis.names), analysis.clusters),
        ("label", labels, list(analysis.offers.labels.categories), analysis.offers.labels),
    ):
        if missing := [value for value in wanted if value not in known]:
            choices = f"Choose among: {', '.join(map(str, known))}." if known else "These offers have none."
            raise OffermapError(f"There is no {what} “{missing[0]}”. {choices}")
        if wanted:
            allowed &= pd.Index(values).isin(list(wanted))
    return allowed
