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
from ..text.tokenised import TokenisedText
from ..text.vocabulary import Terms
from .calibration import Calibration, calibrate
from .examples import Examples, choose_examples, find_groups
from .features import Features, Reading, fit_features
from .polarity import holds_opinions
from .ridge import Ridge, Table, cross_validate, fit_ridge
from .scores import Confusion, confusion

MAX_NGRAMS = 5
OPINION_NGRAMS = 2
BATCH_ROWS = 16_000  # large, because each batch looks up its own words
CALIBRATION_ROWS = 1_500
MAX_BLOCK_WEIGHTS = 2_000_000  # columns x labels


@dataclass(frozen=True, eq=False)
class Classifier:
    labels: tuple[str, ...]
    features: Features
    ridge: Ridge
    calibration: Calibration

    def predict(self, offers: Offers | TokenisedText) -> pd.DataFrame:
        """`predicted_label` and `confidence`, both missing for an offer with no word that the classifier knows."""
        text = TokenisedText(offers) if isinstance(offers, Offers) else offers
        codes, confidences = np.full(len(text), -1), np.zeros(len(text))
        for batch in tables(self.features, self.features.reading.texts(text), np.arange(len(text))):
            rows, table = readable(*batch)
            scores = self.ridge.scores(table)
            codes[rows], confidences[rows] = scores.argmax(axis=1), self.calibration.confidence(scores)
        return prediction_table(self.labels, codes, confidences)


@dataclass(frozen=True, eq=False)
class Lesson:
    """What there is to learn, and from which texts."""

    reading: Reading
    texts: Terms
    examples: Examples
    sample: np.ndarray  # the rows that set the features: the training ones, then any others that there is room for

    @property
    def codes(self) -> np.ndarray:
        return self.examples.codes[self.examples.training]

    @property
    def folds(self) -> np.ndarray:
        return self.examples.folds[self.examples.training]

    @property
    def calibrating_folds(self) -> int:
        """How many folds hold enough offers to calibrate on."""
        return int(np.searchsorted(np.bincount(self.folds).cumsum()[:-1], CALIBRATION_ROWS)) + 1

    def read(self) -> tuple[Features, sparse.csr_array]:
        """The features, and the sample's table."""
        return fit_features(self.reading, self.texts, self.sample, MAX_BLOCK_WEIGHTS // len(self.examples.labels))

    def test(self, table: Table, folds: int | None = None) -> tuple[list[Ridge], np.ndarray]:
        """Each fold's model, and the held-out scores of the training rows, which start the table."""
        known = table[: len(self.examples.training)]
        return cross_validate(known, self.codes, len(self.examples.labels), self.folds, folds or self.folds.max() + 1)

    def score(self, scores: np.ndarray) -> Confusion:
        """How the training rows' scores match their labels."""
        tested = self.examples.testable[self.codes]
        return confusion(self.examples.labels, self.codes[tested], scores[tested].argmax(axis=1))

    def learn(self, features: Features, table: sparse.csr_array, held_out: np.ndarray) -> Classifier:
        ridge = fit_ridge(table[: len(held_out)], self.codes, len(self.examples.labels))
        tested = self.folds < self.calibrating_folds
        return Classifier(self.examples.labels, features, ridge, calibrate(held_out[tested], self.codes[tested]))


def fit_classifier(analysis: Analysis) -> Classifier | None:
    """Learnt from the labels as reviewed; None if they are too few."""
    try:
        lesson = prepare(analysis.offers, analysis.labels, analysis.corpus, analysis.settings.text)
    except OffermapError:
        return None
    features, table = lesson.read()
    return lesson.learn(features, table, lesson.test(table, lesson.calibrating_folds)[1])


def prepare(
    offers: Offers, labels: pd.Categorical, corpus: Corpus, settings: TextSettings, ngrams: int | None = None
) -> Lesson:
    if ngrams is None:
        ngrams = OPINION_NGRAMS if holds_opinions(offers) else 0
    elif not 1 <= ngrams <= MAX_NGRAMS:
        raise OffermapError(f"A phrase can have from 1 to {MAX_NGRAMS} words, not {ngrams}. Try 2.")
    vocabulary = corpus.vocabulary
    reading = Reading(
        vocabulary.language,
        settings.parts,
        settings.excluded_words,
        vocabulary.boilerplate,
        ngrams,
        vocabulary.other_languages,
    )
    texts = reading.texts(corpus.text)
    groups = find_groups(corpus, settings, reading)
    examples = choose_examples(offers, labels, groups, corpus.order, settings.fit_offers)
    return Lesson(reading, texts, examples, examples.order[: settings.fit_offers])


def tables(features: Features, texts: Terms, rows: np.ndarray) -> Iterator[tuple[np.ndarray, sparse.csr_array]]:
    """The rows and their features, a batch at a time."""
    for start in range(0, len(rows), BATCH_ROWS):
        batch = rows[start : start + BATCH_ROWS]
        yield batch, features.table(texts, batch)


def readable(rows: np.ndarray, table: sparse.csr_array) -> tuple[np.ndarray, sparse.csr_array]:
    """Those of the rows that hold a known word."""
    filled = np.diff(table.indptr) > 0
    return rows[filled], table[filled]


def prediction_table(labels: tuple[str, ...], codes: np.ndarray, confidences: np.ndarray) -> pd.DataFrame:
    predicted = pd.Categorical.from_codes(codes, pd.Index(labels, dtype="str"))
    return pd.DataFrame(
        {"predicted_label": predicted, "confidence": np.where(codes >= 0, confidences.round(4), np.nan)}
    )
