"""What a reviewer looks at: doubted labels, reposts that disagree, labels too alike. And what they decide."""

import numpy as np
import pandas as pd

from .classification import Classification
from .examples import NONE

STRONG_DOUBT = 0.5
MIN_OFFERS_TO_MERGE = 5  # with fewer, any two labels are hard to tell apart
MIN_MIXED_SHARE = 0.1  # of the smaller label's offers
MAX_SEPARATION = 0.8


def review_queue(found: Classification) -> pd.DataFrame:
    """`given`, `suggested` and `doubt` by row, where the text points to another label; most doubted first."""
    codes, order = found.examples.codes, found.examples.order
    rows = order[(codes[order] != NONE) & (found.predicted[order] != codes[order])]
    rows = rows[np.argsort(-found.doubt[rows], kind="stable")]
    labels = np.array(found.labels, object)
    queue = {"given": labels[codes[rows]], "suggested": labels[found.predicted[rows]], "doubt": found.doubt[rows]}
    return pd.DataFrame(queue, pd.Index(rows, name="row"))


def strongly_doubted(queue: pd.DataFrame) -> int:
    """How many of the queue's labels are more likely wrong than right."""
    return int(np.sum(queue["doubt"] > STRONG_DOUBT))


def conflicting_reposts(found: Classification) -> pd.DataFrame:
    """`group` (from 1), `given` and `suggested` by row, for the groups of reposts that carry several labels."""
    labels, order = found.offers.labels, found.examples.order
    rows = order[labels.codes[order] != NONE]
    groups = found.examples.groups[rows]
    rows = rows[pd.Series(labels.codes[rows]).groupby(groups).transform("nunique").to_numpy() > 1]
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
    counts, codes = found.confusion.counts, found.lesson.codes
    smaller, mixed = np.minimum.outer(counts.sum(axis=1), counts.sum(axis=1)), np.triu(counts + counts.T, 1)
    pairs = []
    for one, other in np.argwhere((smaller >= MIN_OFFERS_TO_MERGE) & (mixed >= MIN_MIXED_SHARE * smaller)):
        lead = found.held_out[:, one] - found.held_out[:, other]
        separation = _share_above(lead[codes == one], lead[codes == other])
        if separation <= MAX_SEPARATION:
            pairs.append((found.labels[one], found.labels[other], int(mixed[one, other]), separation))
    table = pd.DataFrame(pairs, columns=["label", "other", "mixed_up", "separation"])
    return table.sort_values("separation", kind="stable", ignore_index=True)


def _share_above(high: np.ndarray, low: np.ndarray) -> float:
    """Over all pairs; a tie counts for half."""
    low = np.sort(low)
    return float(np.mean(np.searchsorted(low, high, "left") + np.searchsorted(low, high, "right")) / (2 * len(low)))
