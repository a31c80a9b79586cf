"""Which offers the classifier learns from, and the folds in which it is tested."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import OffermapError
from ..offers import Offers
from ..settings import TextSettings
from ..text.corpus import Corpus
from ..text.reposts import find_reposts

FOLDS = 5
MAX_LABELS = 200  # the work grows with each
MIN_EXAMPLES = 25  # of each label, when a large file is sampled
NO_FOLD = -1


@dataclass(frozen=True, eq=False)
class Examples:
    """`codes`, `groups` and `folds` have one entry for each row of the file."""

    labels: tuple[str, ...]
    codes: np.ndarray  # into `labels`; -1 for no label, or one that is not learnt
    groups: np.ndarray  # shared by reposts
    folds: np.ndarray  # NO_FOLD where there is no label
    order: np.ndarray  # the rows that pass the filters, those to learn from first; it ignores the file's order
    training: np.ndarray  # the start of that order
    testable: np.ndarray  # (labels,) has examples in two folds, so that one can be learnt from the other


def choose_examples(offers: Offers, labels: pd.Categorical, corpus: Corpus, settings: TextSettings) -> Examples:
    originals = corpus.originals if settings.group_reposts else find_reposts(corpus.counts, corpus.order)
    groups = np.empty(len(offers), int)
    groups[corpus.order] = pd.factorize(originals[corpus.order])[0]
    # Equal texts are in the file's order, which sorting by label takes away.
    order = corpus.order[np.lexsort((labels.codes[corpus.order], groups[corpus.order]))]
    order = order[corpus.included[order]]
    labelled = order[labels.codes[order] >= 0]

    given = pd.DataFrame({"group": groups[labelled], "label": labels.codes[labelled]}, labelled)
    repeats = given.duplicated().to_numpy()
    sizes = np.bincount(given.label[~repeats], minlength=len(labels.categories))
    learnt = np.sort(np.argsort(-sizes, kind="stable")[: min(MAX_LABELS, np.count_nonzero(sizes))])
    codes = np.where(corpus.included, pd.Index(learnt).get_indexer(labels.codes), -1)

    # Every label's first offers come first, and reposts last.
    priority = np.where(
        repeats, 2, given.assign(repeat=repeats).groupby(["label", "repeat"]).cumcount() >= MIN_EXAMPLES
    )
    candidates = labelled[np.argsort(priority, kind="stable")]
    candidates = candidates[codes[candidates] >= 0][: settings.fit_offers]
    chosen = np.isin(order, candidates)
    training = order[chosen]

    folds = np.full(len(offers), NO_FOLD)
    folds[labelled] = _deal(given, np.isin(labelled, training))
    spread = pd.Series(folds[training]).groupby(codes[training]).nunique().reindex(range(len(learnt)), fill_value=0)
    _check_enough(offers, len(learnt), int(np.sum(spread >= 2)))
    names = tuple(labels.categories[learnt])
    return Examples(names, codes, groups, folds, np.append(training, order[~chosen]), training, spread.to_numpy() >= 2)


def _deal(given: pd.DataFrame, training: np.ndarray) -> np.ndarray:
    """Deal whole groups of reposts to the folds in turn, one label after another, so that each fold gets its share."""
    leaders = given[training].drop_duplicates("group").sort_values("label", kind="stable").group
    turns = pd.Index(leaders).get_indexer(given.group)
    return np.where(turns >= 0, turns, given.group) % max(min(FOLDS, len(leaders)), 1)


def _check_enough(offers: Offers, labels: int, testable: int) -> None:
    column = offers.columns.label
    if column is None:
        raise OffermapError("There are no labels to learn from. Choose the column that holds them, or add one.")
    if labels < 2:
        held = "only one label" if labels else "no label"
        raise OffermapError(
            f"The column “{column}” holds {held} for these offers, so there is nothing to tell apart. "
            "Label some offers of at least two kinds, or choose another column."
        )
    if testable < 2:
        raise OffermapError(
            f"The labels in “{column}” have too few offers to learn from. "
            "Give at least two labels two different offers each; reposts count as one."
        )
