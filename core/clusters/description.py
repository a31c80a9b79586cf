"""What a cluster is about: its characteristic terms, its typical offers and a summary in their own sentences."""

import numpy as np
import pandas as pd
from scipy import sparse

from ..analysis import Analysis
from ..offers import Columns, Offers
from ..settings import TextSettings
from ..space.neighbours import closest_first, cluster_centres, placed_rows
from ..text.cleaning import plain_texts
from ..text.counts import offers_holding, row_sums, with_values
from ..text.scanner import sentences_of
from ..text.tokens import tokenise
from ..text.vocabulary import offer_texts
from .specificity import specificities

MIN_TEST_VALUE = 2  # under it, chance would often give as much
OFFERS_READ = 30  # for a summary
CHARACTERS_READ = 6000  # of each
SENTENCE_LENGTHS = range(40, 260)
REPEAT_DISCOUNT = 0.3  # what a term is still worth once the summary holds it


def characteristic_terms(analysis: Analysis, cluster: int, count: int = 30) -> pd.DataFrame:
    """The terms most over-used in a cluster, among the fitted offers, so that reposts count once."""
    inside, outside = _inside_and_outside(analysis, cluster)
    uses = np.array([part.sum(axis=0, dtype=np.float64) for part in (inside, outside)])
    values = specificities(uses)[0]
    best = np.argsort(-values, kind="stable")[:count]
    best = best[values[best] >= MIN_TEST_VALUE]
    return pd.DataFrame(
        {
            "term": pd.array([analysis.corpus.vocabulary.terms[term] for term in best], dtype="str"),
            "test_value": values[best],
            "uses": uses[0, best].astype(int),
            "all_uses": uses.sum(axis=0)[best].astype(int),
            "share_inside": _shares_holding(inside)[best],
            "share_outside": _shares_holding(outside)[best],
        }
    )


def typical_offers(analysis: Analysis, cluster: int) -> np.ndarray:
    """All the cluster's rows, nearest to its centre first, with reposts last."""
    rows = placed_rows(analysis)
    rows = closest_first(analysis, rows[analysis.clusters[rows] == cluster], cluster_centres(analysis)[cluster])
    return rows[np.argsort(analysis.corpus.originals[rows] != rows, kind="stable")]


def summary(analysis: Analysis, cluster: int, count: int = 3) -> list[tuple[int, str]]:
    """Sentences of typical offers, each with its row, that point the way the cluster's centre does in term space."""
    rows, sentences = _candidates(analysis, typical_offers(analysis, cluster)[:OFFERS_READ])
    if not len(sentences):
        return []
    as_offers = Offers(pd.DataFrame({"sentence": sentences}), Columns(description="sentence"), "sentences")
    vocabulary, texts = analysis.corpus.vocabulary, as_offers.text("sentence")
    held = vocabulary.count(as_offers, TextSettings(tagger=analysis.settings.text.tagger)).body
    held = with_values(held, np.ones(held.nnz))
    scale = ~np.isin(tokenise(texts).sentences.text_keys, vocabulary.boilerplate) / np.sqrt(row_sums(held) + 5)

    inside, outside = map(_shares_holding, _inside_and_outside(analysis, cluster))
    worth = np.maximum(inside - outside, 0) * (1 - outside)
    chosen: list[tuple[int, str]] = []
    while len(chosen) < count and (scores := held @ worth * scale).max() > 0:
        best = int(scores.argmax())
        chosen.append((int(rows[best]), sentences[best]))
        terms = held[[best]].toarray()[0]
        worth = np.where(terms > 0, REPEAT_DISCOUNT * worth, worth)
        scale[(rows == rows[best]) | (held @ terms > row_sums(held) / 2)] = 0  # the same offer, or the same idea
    return chosen


def _candidates(analysis: Analysis, rows: np.ndarray) -> tuple[np.ndarray, list[str]]:
    texts = plain_texts(offer_texts(analysis.offers, analysis.settings.text.parts)[1].take(rows).combine_chunks())
    found = {
        sentence: row
        for row, text in zip(rows, texts.to_pylist(), strict=True)
        for sentence in sentences_of(text[:CHARACTERS_READ])[: -1 if len(text) > CHARACTERS_READ else None]
        if len(sentence) in SENTENCE_LENGTHS and not sentence.endswith(":")
    }
    return np.array(list(found.values())), list(found)


def _inside_and_outside(analysis: Analysis, cluster: int) -> tuple[sparse.csr_array, sparse.csr_array]:
    fitted, counts = analysis.corpus.fitted, analysis.corpus.counts
    inside = analysis.clusters[fitted] == cluster
    return counts[fitted[inside]].total, counts[fitted[~inside]].total


def _shares_holding(table: sparse.csr_array) -> np.ndarray:
    return offers_holding(table) / max(table.shape[0], 1)
