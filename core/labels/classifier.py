"""Learn the labels, and give one to new offers."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from ..analysis import Analysis
from ..batches import in_batches
from ..cache import Cache
from ..errors import OffermapError
from ..offers import Offers
from ..settings import TextSettings
from ..text.corpus import Corpus
from ..text.counts import Counts
from ..text.tokenised import TokenisedText
from .calibration import Calibration, calibrate
from .examples import NONE, Examples, choose_examples, find_groups
from .features import FeatureConfig, Features, Texts, fit_blocks
from .polarity import holds_opinions
from .ridge import Ridge, Table, cross_validate, fit_ridge
from .scores import Confusion, confusion
from .themes import Themes, fit_themes

MAX_NGRAMS = 5  # longer phrases never recur
OPINION_NGRAMS = 2  # enough to tell "not good" from "good"
CALIBRATION_ROWS = 1_500  # held-out offers, which is plenty for a calibration's two numbers
MAX_BLOCK_WEIGHTS = 2_000_000  # columns x labels, which bounds the memory of the models


@dataclass(frozen=True, eq=False)
class Classifier:
    """A fitted classifier, with all that it takes to label new offers."""

    labels: tuple[str, ...]
    features: Features
    ridge: Ridge
    calibration: Calibration

    def predict(self, offers: Offers | TokenisedText, counts: Counts | None = None) -> pd.DataFrame:
        """`predicted_label` and `confidence`, both missing for an offer with no word that the classifier knows.

        The offers' `counts` in the fitted vocabulary save counting them again.
        """
        text = TokenisedText(offers) if isinstance(offers, Offers) else offers
        texts, every_row = self.features.config.read(text, counts), np.arange(len(text))
        codes, confidences = np.full(len(text), NONE), np.zeros(len(text))

        def fill(batch: slice) -> None:
            rows, table = readable(every_row[batch], self.features.transform(texts, every_row[batch]))
            scores = self.ridge.scores(table)
            codes[rows], confidences[rows] = scores.argmax(axis=1), self.calibration.confidence(scores)

        if len(text):
            in_batches(fill, len(text))
        return prediction_table(self.labels, codes, confidences)


@dataclass(frozen=True, eq=False)
class TrainingSet:
    """The labelled examples, their texts, and how those are read."""

    config: FeatureConfig
    texts: Texts
    examples: Examples
    themes: Themes | None  # None for opinions

    @property
    def sample(self) -> np.ndarray:
        """The rows that the features are fitted on: the training ones, then any others that there is room for."""
        return self.examples.order[: self.config.settings.fit_offers]

    @property
    def codes(self) -> np.ndarray:
        """The label of each training row."""
        return self.examples.codes[self.examples.training]

    @property
    def folds(self) -> np.ndarray:
        """The fold of each training row."""
        return self.examples.folds[self.examples.training]

    @property
    def calibrating_folds(self) -> int:
        """How many folds it takes to hold enough offers to calibrate on."""
        held = np.bincount(self.folds).cumsum()
        return int(np.searchsorted(held[:-1], CALIBRATION_ROWS)) + 1

    def fit_features(self) -> tuple[Features, sparse.csr_array]:
        """The features, and the table of the `sample`."""
        counted = self.config.count(self.texts, self.sample)
        blocks = fit_blocks(self.config, counted, MAX_BLOCK_WEIGHTS // len(self.examples.labels))
        features = Features(self.config, blocks, self.themes)
        return features, features.transform(self.texts, self.sample, counted)

    def cross_validate(self, table: Table, folds: int | None = None) -> tuple[list[Ridge], np.ndarray]:
        """The model of each fold, or of the first `folds`, and the held-out scores of the training rows.

        The training rows must start the table.
        """
        known = table[: len(self.examples.training)]
        return cross_validate(known, self.codes, len(self.examples.labels), self.folds, folds or self.folds.max() + 1)

    def score(self, scores: np.ndarray) -> Confusion:
        """How the training rows' scores match their labels."""
        tested = self.examples.testable[self.codes]
        return confusion(self.examples.labels, self.codes[tested], scores[tested].argmax(axis=1))

    def fit(self, features: Features, table: sparse.csr_array, held_out: np.ndarray) -> Classifier:
        """The classifier that learns from every fold, calibrated on the scores of `cross_validate`."""
        ridge = fit_ridge(table[: len(held_out)], self.codes, len(self.examples.labels))
        tested = self.folds < self.calibrating_folds
        return Classifier(self.examples.labels, features, ridge, calibrate(held_out[tested], self.codes[tested]))


def fit_classifier(analysis: Analysis) -> Classifier | None:
    """Learn an analysis's cleaned labels, decisions included; None if they are too few."""
    try:
        training = training_set(
            analysis.offers, analysis.labels, analysis.corpus, analysis.settings.text, cache=analysis.cache
        )
    except OffermapError:
        return None
    features, table = training.fit_features()
    _, held_out = training.cross_validate(table, training.calibrating_folds)
    return training.fit(features, table, held_out)


def training_set(
    offers: Offers,
    labels: pd.Categorical,
    corpus: Corpus,
    settings: TextSettings,
    ngrams: int | None = None,
    cache: Cache | None = None,
) -> TrainingSet:
    """Choose the examples and their folds. With `ngrams`, or if the labels are opinions, every word is read.

    The themes do not depend on the labels, so an analysis's `cache` keeps them while its categories are edited.

    Raises:
        OffermapError: Fewer than two labels have two different offers each.
    """
    if ngrams is None:
        ngrams = OPINION_NGRAMS if holds_opinions(offers, labels) else 0
    elif not 1 <= ngrams <= MAX_NGRAMS:
        raise OffermapError(f"A phrase can have from 1 to {MAX_NGRAMS} words, not {ngrams}. Try 2.")
    groups = find_groups(corpus, settings, are_opinions=ngrams > 0)
    examples = choose_examples(offers, labels, groups, corpus.order, settings.fit_offers)
    config = FeatureConfig(corpus.vocabulary, settings, ngrams)
    texts = config.read(corpus.text, corpus.counts)
    if ngrams:
        return TrainingSet(config, texts, examples, None)
    themes = (cache or Cache()).get("themes", (corpus,), lambda: fit_themes(corpus.counts[corpus.fitted]))
    return TrainingSet(config, texts, examples, themes)


def readable(rows: np.ndarray, table: sparse.csr_array) -> tuple[np.ndarray, sparse.csr_array]:
    """Those of the rows that hold a known word, and their part of the table."""
    filled = np.diff(table.indptr) > 0
    return (rows, table) if filled.all() else (rows[filled], table[filled])


def prediction_table(labels: tuple[str, ...], codes: np.ndarray, confidences: np.ndarray) -> pd.DataFrame:
    """The columns `predicted_label` and `confidence`, missing where the code is NONE."""
    predicted = pd.Categorical.from_codes(codes, pd.Index(labels, dtype="str"))
    confidences = np.where(codes != NONE, confidences.round(4), np.nan)
    return pd.DataFrame({"predicted_label": predicted, "confidence": confidences})
