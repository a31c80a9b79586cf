"""Which offers the classifier learns from, and the folds in which it is tested."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import OffermapError
from ..offers import Offers
from ..phrasing import quoted
from ..settings import TextSettings
from ..text.corpus import Corpus
from ..text.ngrams import text_keys
from ..text.reposts import find_reposts

FOLDS = 5  # each model then learns from four fifths of the labels
MAX_LABELS = 200  # the work grows with each
MIN_EXAMPLES = 25  # of each label, when a large file is sampled
MIN_REPOST_TERMS = 30  # in a shorter opinion, one "not" changes everything
NAMED_LABELS = 5  # in a notice, which must stay one sentence
NONE = -1


@dataclass(frozen=True, eq=False)
class Examples:
    """`codes`, `groups` and `folds` have one entry for each row of the file."""

    labels: tuple[str, ...]
    codes: np.ndarray  # into `labels`; NONE for no label, or one that is not learnt
    groups: np.ndarray  # shared by reposts, and numbered at random; NONE with no text, or outside the filters
    folds: np.ndarray  # NONE with no label
    order: np.ndarray  # the rows that have a group, whatever the file's order
    training: np.ndarray  # the start of that order
    testable: np.ndarray  # (labels,) has examples in two folds, so that one can be learnt from the other

    @property
    def notices(self) -> tuple[str, ...]:
        """The labels that cannot be scored."""
        notices = []
        if alone := [label for label, testable in zip(self.labels, self.testable, strict=True) if not testable]:
            named = quoted(alone, NAMED_LABELS)
            notices.append(f"The scores leave out {named}: it takes two different offers to test a label.")
        if rare := np.sum((self.folds != NONE) & (self.codes == NONE)):
            notices.append(f"Only the {len(self.labels)} largest labels are learnt: {rare:,} offers are not scored.")
        return tuple(notices)


def find_groups(corpus: Corpus, settings: TextSettings, are_opinions: bool) -> np.ndarray:
    """Groups of reposts, even when the clusters ignore them: a repost in another fold would give the answer away."""
    originals = corpus.originals
    if not settings.group_reposts:
        originals = find_reposts(corpus.vocabulary.read(corpus.text, settings), corpus.order)
    is_short = corpus.counts.sizes < (MIN_REPOST_TERMS if are_opinions else 1)
    short, long = np.flatnonzero(is_short & corpus.included), corpus.rows_where(~is_short)
    keys = np.zeros(len(originals), np.uint64)
    keys[long] = pd.util.hash_array(pd.factorize(originals[long])[0] + 1)
    if len(short):
        keys[short] = text_keys(
            corpus.text.joined(*(role for role in corpus.text.roles if role in settings.parts)), short
        )
    # The key 0 stands for no text. It is added so that it always takes the first number, which becomes NONE.
    _, numbers = np.unique(np.append(keys, np.uint64(0)), return_inverse=True)
    return numbers[:-1] - 1


def choose_examples(
    offers: Offers, labels: pd.Categorical, groups: np.ndarray, order: np.ndarray, most: int
) -> Examples:
    """Choose at `most` so many labelled offers to learn from, in a random `order`, and deal all to their folds."""
    # Equal texts are still in the file's order, which sorting by label takes away.
    order = order[np.lexsort((labels.codes[order], groups[order]))]
    order = order[groups[order] != NONE]
    labelled = order[labels.codes[order] != NONE]
    given = pd.DataFrame({"group": groups[labelled], "label": labels.codes[labelled]})
    repeats = given.duplicated().to_numpy()

    sizes = np.bincount(given.label[~repeats], minlength=len(labels.categories))
    room = min(MAX_LABELS, most // 2, np.count_nonzero(sizes))  # it takes two offers to test a label
    learnt = np.sort(np.argsort(-sizes, kind="stable")[:room])
    codes = np.where(groups != NONE, pd.Index(learnt).get_indexer(labels.codes), NONE)

    # Every label's first offers come first, and reposts last.
    turns = np.minimum(given.groupby(["label", repeats]).cumcount(), MIN_EXAMPLES)
    candidates = labelled[np.lexsort((turns, repeats))]
    chosen = np.isin(order, candidates[codes[candidates] != NONE][:most])
    training = order[chosen]

    folds = np.full(len(offers), NONE)
    folds[labelled] = _deal(given, np.isin(labelled, training))
    spread = pd.Series(folds[training]).groupby(codes[training]).nunique()
    testable = np.isin(np.arange(len(learnt)), spread.index[spread >= 2])
    _check_enough(offers.columns.label if labels is offers.labels else None, testable)
    names = tuple(labels.categories[learnt])
    return Examples(names, codes, groups, folds, np.append(training, order[~chosen]), training, testable)


def _deal(given: pd.DataFrame, training: np.ndarray) -> np.ndarray:
    """Deal whole groups of reposts to the folds in turn, one label after another, so that each fold gets its share."""
    leaders = given[training].drop_duplicates("group").sort_values("label", kind="stable").group
    turns = pd.Index(leaders).get_indexer(given.group)
    return np.where(turns >= 0, turns, given.group) % max(min(FOLDS, len(leaders)), 1)


def _check_enough(column: str | None, testable: np.ndarray) -> None:
    """`column` is the one that the labels come from, if they are still the file's own."""
    if column is None and not len(testable):
        raise OffermapError("There are no labels to learn from. Choose the column that holds them, or add one.")
    source = f"The column “{column}”" if column else "The list of categories"
    if len(testable) < 2:
        held = "only one label" if len(testable) else "no label"
        raise OffermapError(
            f"{source} holds {held} for these offers, so there is nothing to tell apart. "
            "Label some offers of at least two kinds, or choose another column."
        )
    if testable.sum() < 2:
        raise OffermapError(
            f"{source} has too few offers under each label to learn from. "
            "Give at least two labels two different offers each; reposts count as one."
        )
