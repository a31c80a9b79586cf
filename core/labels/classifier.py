"""Learn the labels, and give one to new offers."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from ..analysis import Analysis
from ..errors import OffermapError
from ..offers import Offers
from ..settings import TextSettings
from ..text.corpus import Corpus
from .examples import Examples, choose_examples
from .features import Features, Reading, Texts, fit_features, take
from .polarity import holds_opinions
from .ridge import Ridge, chances, fit_folds, fit_ridge, fit_sharpness, held_out_scores

MAX_NGRAMS = 5
OPINION_NGRAMS = 2
BATCH_ROWS = 16_000  # large, because each batch looks up its own words
MAX_BLOCK_WEIGHTS = 2_000_000  # columns x labels


@dataclass(frozen=True, eq=False)
class Classifier:
    labels: tuple[str, ...]
    features: Features
    ridge: Ridge
    sharpness: float

    def predict(self, offers: Offers) -> pd.DataFrame:
        """`predicted_label` and `confidence`, both missing for an offer with no word that the classifier knows."""
        codes, confidences = np.full(len(offers), -1), np.zeros(len(offers))
        for rows, table in tables(self.features, self.features.reading.texts(offers), np.arange(len(offers))):
            found = chances(self.ridge.scores(table), self.sharpness)
            codes[rows], confidences[rows] = found.argmax(axis=1), found.max(axis=1)
        return prediction_table(self.labels, codes, confidences)


@dataclass(frozen=True, eq=False)
class Training:
    """A classifier, with what it takes to test it."""

    classifier: Classifier
    table: sparse.csr_array  # the features of the first rows of the examples' order
    fold_models: list[Ridge]
    held_out: np.ndarray  # (training rows, labels)


def fit_classifier(analysis: Analysis) -> Classifier | None:
    """Learnt from the labels as reviewed; None if they are too few."""
    offers, corpus, settings = analysis.offers, analysis.corpus, analysis.settings.text
    try:
        examples = choose_examples(offers, reviewed_labels(analysis), corpus, settings)
    except OffermapError:
        return None
    reading = choose_reading(offers, corpus, settings)
    return train(reading, reading.texts(offers), examples, settings.fit_offers).classifier


def reviewed_labels(analysis: Analysis) -> pd.Categorical:
    given, decisions = analysis.offers.labels, analysis.decisions
    labels = given.set_categories(sorted({*given.categories, *decisions.values()})).copy()
    labels[list(decisions)] = list(decisions.values())
    return labels


def choose_reading(offers: Offers, corpus: Corpus, settings: TextSettings, ngrams: int | None = None) -> Reading:
    if ngrams is None:
        ngrams = OPINION_NGRAMS if holds_opinions(offers) else 0
    elif not 1 <= ngrams <= MAX_NGRAMS:
        raise OffermapError(f"A phrase can have from 1 to {MAX_NGRAMS} words, not {ngrams}. Try 2.")
    vocabulary = corpus.vocabulary
    return Reading(vocabulary.language, settings.parts, settings.excluded_words, vocabulary.boilerplate, ngrams)


def train(reading: Reading, texts: Texts, examples: Examples, sample: int) -> Training:
    """The features come from a `sample` of offers: the training ones, then any others that there is room for."""
    labels, codes, folds = len(examples.labels), examples.codes[examples.training], examples.folds[examples.training]
    features, table = fit_features(reading, take(texts, examples.order[:sample]), MAX_BLOCK_WEIGHTS // labels)
    known = table[: len(codes)]
    fold_models = fit_folds(known, codes, labels, folds)
    held_out = held_out_scores(fold_models, known, folds)
    classifier = Classifier(examples.labels, features, fit_ridge(known, codes, labels), fit_sharpness(held_out, codes))
    return Training(classifier, table, fold_models, held_out)


def tables(features: Features, texts: Texts, rows: np.ndarray) -> Iterator[tuple[np.ndarray, sparse.csr_array]]:
    """Those of the rows that hold a known word, and their features, a batch at a time."""
    for start in range(0, len(rows), BATCH_ROWS):
        batch = rows[start : start + BATCH_ROWS]
        yield readable(batch, features.table(take(texts, batch)))


def readable(rows: np.ndarray, table: sparse.csr_array) -> tuple[np.ndarray, sparse.csr_array]:
    filled = np.diff(table.indptr) > 0
    return rows[filled], table[filled]


def prediction_table(labels: tuple[str, ...], codes: np.ndarray, confidences: np.ndarray) -> pd.DataFrame:
    predicted = pd.Categorical.from_codes(codes, pd.Index(labels, dtype="str"))
    return pd.DataFrame(
        {"predicted_label": predicted, "confidence": np.where(codes >= 0, confidences.round(4), np.nan)}
    )
