"""What waits for a reviewer, one line for each job: doubtful labels, in groups of one kind, and missing ones."""

import numpy as np
import pandas as pd

from ..analysis import Analysis
from ..cache import derived
from ..errors import OffermapError
from .classification import classified
from .examples import NONE
from .review import STRONG_DOUBT, review_queue, strongly_doubted

WAITING = ("offers", "corpus", "unreviewed_labels", "decisions", "in_scope")


@derived(*WAITING)
def doubtful_jobs(analysis: Analysis) -> pd.DataFrame:
    """The undecided jobs in scope whose text points to another label, the most doubted first.

    Returns:
        `given`, `suggested`, `doubt` and the job's number of `rows`, indexed by its most doubted row.
        It is empty if the labels are too few to learn from.
    """
    try:
        queue = review_queue(classified(analysis))
    except OffermapError:
        queue = pd.DataFrame({"given": "", "suggested": "", "doubt": 0.0}, pd.Index([], int, name="row"))
    return _by_job(analysis, queue)


def count_doubtful(analysis: Analysis) -> int:
    """How many undecided jobs in scope have a label that is more likely wrong than right."""
    return strongly_doubted(doubtful_jobs(analysis))


def doubt_groups(doubts: pd.DataFrame) -> pd.DataFrame:
    """The kinds of doubt: `given`, `suggested`, how many `jobs`, and how many are `strong`.

    Those that are expected to hold the most wrong labels come first.
    """
    kinds = doubts.assign(strong=doubts["doubt"] > STRONG_DOUBT).groupby(["given", "suggested"], as_index=False)
    groups = kinds.agg(jobs=("doubt", "size"), strong=("strong", "sum"), expected=("doubt", "sum"))
    groups = groups.sort_values(["strong", "expected"], ascending=False, kind="stable", ignore_index=True)
    return groups.drop(columns="expected")


@derived(*WAITING)
def missing_jobs(analysis: Analysis) -> pd.DataFrame:
    """The undecided jobs in scope that lack a label, the surest suggestion first.

    Returns:
        `suggested`, `confidence` and `rows`, by row. Nothing is suggested for a job with no known word.

    Raises:
        OffermapError: The labels are too few to learn from.
    """
    found = classified(analysis)
    rows = analysis.corpus.rows_where(analysis.unreviewed_labels.codes == NONE)
    rows = rows[np.argsort(-found.confidence[rows], kind="stable")]
    suggested = pd.Categorical.from_codes(found.predicted[rows], found.labels).astype(object)
    missing = pd.DataFrame({"suggested": suggested, "confidence": found.confidence[rows]}, pd.Index(rows, name="row"))
    return _by_job(analysis, missing)


@derived("offers", "corpus", "labels", "decisions", "in_scope")
def conflicting_jobs(analysis: Analysis) -> pd.DataFrame:
    """The jobs in scope whose reposts carry different labels: those `labels`, the commonest first, and `rows`."""
    rows = analysis.corpus.rows_where((analysis.labels.codes != NONE) & analysis.in_scope)
    pairs = pd.DataFrame({"job": analysis.jobs[rows], "label": analysis.labels.codes[rows], "row": rows})
    votes = pairs.groupby(["job", "label"], as_index=False).agg(row=("row", "first"), votes=("row", "size"))
    votes = votes[votes["job"].duplicated(keep=False)].sort_values("votes", ascending=False, kind="stable")
    votes["label"] = analysis.labels.categories[votes["label"]]
    conflicts = votes.groupby("job", sort=False).agg(row=("row", "first"), labels=("label", tuple))
    return _by_job(analysis, conflicts.set_index("row"))


def decided_jobs(analysis: Analysis) -> pd.DataFrame:
    """The decisions in scope, the latest first: `given`, `settled` and `rows`, by row."""
    rows = np.array(list(analysis.decisions), int)[::-1]
    decided = {
        "given": analysis.unreviewed_labels[rows].astype(object),
        "settled": analysis.labels[rows].astype(object),
    }
    return _by_job(analysis, pd.DataFrame(decided, pd.Index(rows, name="row")), undecided=False)


def _by_job(analysis: Analysis, cases: pd.DataFrame, undecided: bool = True) -> pd.DataFrame:
    """The first line of each job in scope, with the job's number of rows."""
    is_listed = analysis.in_scope.copy()
    if undecided:
        is_listed[list(analysis.decisions)] = False
    cases = cases[is_listed[cases.index.to_numpy(int)]]
    jobs = analysis.jobs[cases.index.to_numpy(int)]
    return cases.assign(rows=np.bincount(analysis.jobs)[jobs])[~pd.Series(jobs).duplicated().to_numpy()]
