"""The words behind a label, and behind one suggestion."""

import numpy as np
import pandas as pd

from .classification import Classification
from .classifier import Lesson
from .examples import NONE
from .features import Features, take

MIN_SHARE_OF_BEST = 0.15  # weaker words would be noise


def label_terms(found: Classification, count: int = 10) -> pd.DataFrame:
    """`label`, `term` and `weight`: the words and phrases that weigh most for each label."""
    names, weights = found.classifier.features.names, found.classifier.ridge.weights
    tables = [strongest(names, weights[:, code], count).assign(label=label) for code, label in enumerate(found.labels)]
    return pd.concat(tables, ignore_index=True)[["label", "term", "weight"]]


def arguments(found: Classification, row: int, count: int = 8) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The offer's terms that argue for its predicted label, then those for its given one, in its fold's model."""
    features, examples = found.classifier.features, found.examples
    cells = features.table(take(found.lesson.texts, np.array([row])))
    weights = found.fold_models[examples.folds[row]].weights
    given = weights[:, examples.codes[row]] if examples.codes[row] != NONE else 0
    lead = weights[:, found.predicted[row]] - given
    names, pulls = features.names[cells.indices], features.pulls(cells, lead)
    return strongest(names, pulls, count), strongest(names, -pulls, count)


def rows_holding(features: Features, lesson: Lesson, term: str) -> np.ndarray:
    """The training rows that hold one of the terms, as `names` spells it."""
    rows = lesson.examples.training
    cells = features.table(take(lesson.texts, rows))[:, np.flatnonzero(features.names == term)]
    return rows[np.diff(cells.indptr) > 0]


def strongest(names: np.ndarray, weights: np.ndarray, count: int) -> pd.DataFrame:
    """`term` and `weight` of the named columns that weigh most, above 0."""
    weights = np.where(names != "", weights, 0)
    best = np.flatnonzero(weights > MIN_SHARE_OF_BEST * weights.max(initial=0))
    best = best[np.argsort(-weights[best], kind="stable")[:count]]
    return pd.DataFrame({"term": pd.array(names[best], dtype="str"), "weight": weights[best].astype(float)})
