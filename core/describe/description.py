"""What a cluster is about: its characteristic terms, its typical offers and a summary in their own sentences."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..analysis import Analysis
from ..cache import derived
from ..settings import TextSettings
from ..space.geometry import membership
from ..text.cleaning import plain_texts
from ..text.corpus import Corpus
from ..text.counts import document_frequency, row_sums, with_values
from ..text.lexicon import lexicon
from ..text.scanner import sentences_of
from ..text.tokenised import TokenisedText
from .grouping import NO_GROUP, Grouping, group_by
from .neighbours import closest_first, cluster_centres
from .specificity import normal_deviates

MIN_TEST_VALUE = 2  # under it, chance would often give as much
OFFERS_READ = 30  # for a summary
CHARACTERS_READ = 6000  # of each
SENTENCE_LENGTHS = range(40, 260)  # in characters; a shorter one is a heading, and a longer one a paragraph
REPEAT_DISCOUNT = 0.3  # what a term is still worth once the summary holds it
SHORT_SENTENCE = 5  # terms, added to a sentence's own, so that two telling words do not beat a full sentence
ROUGH_DISCOUNT = 0.5  # a sentence that is not plain is quoted only for want of a better one
LONGEST_LINK_WORD = 4  # letters; a line that ends on "and" or "with", and no full stop, was broken there
MAX_DIGITS = 3  # more make an address, an hour or a reference


def characteristic_terms(
    analysis: Analysis, count: int = 30, by: str | Grouping = "cluster"
) -> dict[Any, pd.DataFrame]:
    """For each group, the terms that it most over-uses, among the fitted offers so that reposts count once.

    Clusters and sub-clusters are keyed by number, and other groups by name. Columns: term, test_value, uses,
    all_uses, and the shares of offers that hold the term, inside and outside.
    """
    grouping = group_by(analysis, by) if isinstance(by, str) else by
    corpus, rows = analysis.corpus, _described_rows(analysis)
    inputs = (corpus, rows, grouping.codes, len(grouping.names))
    tables = analysis.cache.get(("terms", grouping.by), inputs, lambda: _terms(corpus, rows, grouping, count), count)
    return dict(zip(grouping.numbers or grouping.names, tables, strict=True))


def _described_rows(analysis: Analysis) -> np.ndarray:
    """The fitted offers; or a row for each job, where those would miss a narrow scope or the offers added since."""
    if analysis.scope.is_whole and analysis.addition is None:
        return analysis.corpus.fitted
    is_job = (analysis.weights_in("jobs") > 0) & analysis.placed
    return analysis.corpus.rows_where(is_job)[: analysis.settings.text.fit_offers]


def _terms(corpus: Corpus, rows: np.ndarray, grouping: Grouping, count: int) -> list[pd.DataFrame]:
    spellings = pd.array(corpus.vocabulary.terms, dtype="str")
    rows = rows[grouping.codes[rows] != NO_GROUP]
    table = corpus.counts[rows].total.astype(np.float64)
    members = membership(grouping.codes[rows], len(grouping.names))
    uses, holding = members @ table, members @ table.sign()
    all_uses, all_holding, sizes = uses.sum(axis=0), document_frequency(table), row_sums(members)

    def of(group: int) -> pd.DataFrame:
        own, inside = uses[[group]].toarray()[0], holding[[group]].toarray()[0]
        terms = np.flatnonzero(own * all_uses.sum() > own.sum() * all_uses)
        values = normal_deviates(own[terms], own.sum(), all_uses[terms], all_uses.sum())
        best = np.argsort(-values, kind="stable")[: min(count, np.sum(values >= MIN_TEST_VALUE))]
        terms = terms[best]
        return pd.DataFrame(
            {
                "term": spellings[terms],
                "test_value": values[best],
                "uses": own[terms].astype(int),
                "all_uses": all_uses[terms].astype(int),
                "inside": inside[terms] / sizes[group],
                "outside": (all_holding - inside)[terms] / (len(rows) - sizes[group]),
            }
        )

    return [of(group) for group in range(len(grouping.names))]


@derived("points", "clusters", "settings.clustering.dissimilarity")
def typical_offers(analysis: Analysis, cluster: int) -> np.ndarray:
    """All the cluster's rows, nearest to its centre first, with reposts last."""
    rows = analysis.corpus.rows_where(analysis.clusters == cluster)
    return analysis.corpus.reposts_last(closest_first(analysis, rows, cluster_centres(analysis)[cluster]))


@derived("points", "clusters", "settings.clustering.dissimilarity")
def summary(analysis: Analysis, cluster: int, count: int = 3) -> list[tuple[int, str]]:
    """Sentences of typical offers, each with its row, that point the way the cluster's centre does in term space."""
    rows, sentences = _candidates(analysis, typical_offers(analysis, cluster)[:OFFERS_READ])
    if not len(sentences):
        return []
    vocabulary, text = analysis.corpus.vocabulary, TokenisedText.of(sentences)
    if analysis.settings.text.tagger:  # it is slow, and its model may be missing where a saved analysis is opened
        vocabulary = replace(vocabulary, stems=tuple(map(lexicon(vocabulary.language).stem, vocabulary.terms)))
    held = vocabulary.count(text, TextSettings(), vocabulary.language).body
    held = with_values(held, np.ones(held.nnz))
    is_boilerplate = np.isin(text.part("description").sentences.text_keys, vocabulary.boilerplate)
    scale = ~is_boilerplate / np.sqrt(row_sums(held) + SHORT_SENTENCE)
    scale *= [1 if _is_plain(sentence) else ROUGH_DISCOUNT for sentence in sentences]

    worth = _term_worths(analysis, cluster)
    chosen: list[tuple[int, str]] = []
    while len(chosen) < count and (scores := held @ worth * scale).max() > 0:
        best = int(scores.argmax())
        chosen.append((int(rows[best]), sentences[best]))
        terms = held[[best]].toarray()[0]
        worth = np.where(terms > 0, REPEAT_DISCOUNT * worth, worth)
        scale[(rows == rows[best]) | (held @ terms > row_sums(held) / 2)] = 0  # the same offer, or the same idea
    return chosen


def _candidates(analysis: Analysis, rows: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """The rows, then the distinct sentences of these offers that could stand in a summary."""
    texts = plain_texts(analysis.offers.take(rows).body(analysis.settings.text.parts).combine_chunks())
    found = {}
    for row, text in zip(rows, texts.to_pylist(), strict=True):
        sentences = sentences_of(text[:CHARACTERS_READ])
        if len(text) > CHARACTERS_READ:
            sentences.pop()  # it was cut short
        for sentence in sentences:
            if len(sentence) in SENTENCE_LENGTHS and not sentence.endswith(":") and any(map(str.isalpha, sentence)):
                found[sentence.lstrip("·— ")] = row
    return np.array(list(found.values())), list(found)


def _term_worths(analysis: Analysis, cluster: int) -> np.ndarray:
    """How much more widely the cluster holds each term than the rest do. Its titles' terms name the job, and gain."""
    fitted, counts = analysis.corpus.fitted, analysis.corpus.counts
    own, others = (counts[fitted[(analysis.clusters[fitted] == cluster) == side]] for side in (True, False))
    inside, outside = (document_frequency(some.total) / max(len(some), 1) for some in (own, others))
    is_in_titles = document_frequency(own.title) > 1
    return np.maximum(inside - outside, 0) * (1 - outside) * (1 + is_in_titles)


def _is_plain(sentence: str) -> bool:
    """Neither half of a broken line, nor an address, an hour or a reference."""
    whole = not sentence[0].islower() and (sentence[-1] in ".!?" or len(sentence.split()[-1]) > LONGEST_LINK_WORD)
    return whole and sum(map(str.isdigit, sentence)) <= MAX_DIGITS
