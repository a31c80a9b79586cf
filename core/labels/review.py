"""What a reviewer looks at: doubted labels, reposts that disagree, labels too alike."""

import numpy as np
import pandas as pd

from .classification import Classification
from .examples import NONE

STRONG_DOUBT = 0.5  # above it, a label is more likely wrong than right
MIN_OFFERS_TO_MERGE = 5  # with fewer, any two labels are hard to tell apart
MIN_MIXED_SHARE = 0.1  # of the smaller label's offers; a pair that is mixed up less is not worth testing
MAX_SEPARATION = 0.8  # the usual bound of a good area under the ROC curve


def review_queue(found: Classification) -> pd.DataFrame:
    """`given`, `suggested` and `doubt` by row, where the text points to another label; most doubted first.

    It leaves out the offers that were reviewed before `classify` was run.
    """
    codes, order = found.examples.codes, found.examples.order
    rows = order[(codes[order] != NONE) & (found.predicted[order] != codes[order])]
    rows = rows[~np.isin(rows, list(found.reviewed))]
    rows = rows[np.argsort(-found.doubt[rows], kind="stable")]
    labels = np.array(found.labels, object)
    queue = {"given": labels[codes[rows]], "suggested": labels[found.predicted[rows]], "doubt": found.doubt[rows]}
    return pd.DataFrame(queue, pd.Index(rows, name="row"))


def strongly_doubted(queue: pd.DataFrame) -> int:
    """How many of the queue's labels are more likely wrong than right."""
    return int(np.sum(queue["doubt"] > STRONG_DOUBT))


def conflicting_reposts(found: Classification) -> pd.DataFrame:
    """`group` (from 1), `given` and `suggested` by row, for the groups of reposts that carry several labels."""
    labels, order = found.given, found.examples.order
    rows = order[labels.codes[order] != NONE]
    groups = found.examples.groups[rows]
    labels_in_group = pd.Series(labels.codes[rows]).groupby(groups).transform("nunique").to_numpy()
    rows = rows[labels_in_group > 1]
    rows = rows[np.argsort(found.examples.groups[rows], kind="stable")]
    conflicts = {
        "group": pd.factorize(found.examples.groups[rows])[0] + 1,
        "given": np.asarray(labels[rows]),
        "suggested": np.array(found.labels, object)[found.predicted[rows]],
    }
    return pd.DataFrame(conflicts, pd.Index(rows, name="row"))


def merge_candidates(found: Classification) -> pd.DataFrame:
    """Pairs of labels that the texts cannot tell apart, the most alike first.

    `mixed_up` counts the offers of one predicted as the other. `separation` is how often the classifier, shown
    one offer of each, says which is which: the area under the ROC curve, 0.5 by chance.
    """
    counts, codes = found.confusion.counts, found.training.codes
    sizes = counts.sum(axis=1)
    smaller, mixed = np.minimum.outer(sizes, sizes), np.triu(counts + counts.T, 1)
    pairs = []
    for one, other in np.argwhere((smaller >= MIN_OFFERS_TO_MERGE) & (mixed >= MIN_MIXED_SHARE * smaller)):
        lead = found.held_out[:, one] - found.held_out[:, other]
        separation = _area_under_roc(lead[codes == one], lead[codes == other])
        if separation <= MAX_SEPARATION:
            pairs.append((found.labels[one], found.labels[other], int(mixed[one, other]), separation))
    table = pd.DataFrame(pairs, columns=["label", "other", "mixed_up", "separation"])
    return table.sort_values("separation", kind="stable", ignore_index=True)


def _area_under_roc(high: np.ndarray, low: np.ndarray) -> float:
    """The share of pairs in which the `high` score is above the `low` one; a tie counts for half.

    scikit-learn's `roc_auc_score` takes forty times as long, and there may be thousands of pairs of labels.
    """
    low = np.sort(low)
    below, not_above = np.searchsorted(low, high, "left"), np.searchsorted(low, high, "right")
    return float(np.mean(below + not_above) / (2 * len(low)))
