"""Add a later file's offers to an analysis. They are placed in its clusters, which stay as they are."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from .analysis import Addition, Analysis
from .assignment import model_of
from .cache import Cache
from .categories import read_cleaning
from .clusters.edits import Edit, MoveOffers
from .counting import first_row_alike
from .fitting import analyse
from .offers import Offers
from .offers.appending import append_offers
from .progress import Progress, silent
from .text.extension import extend_corpus

Choice = TypeVar("Choice")


def add_offers(analysis: Analysis, offers: Offers, progress: Progress = silent) -> Analysis:
    """The analysis with those of the offers that it lacks, in rows after its own. Edits and decisions are kept."""
    progress("Looking for the offers that are already there", 0.05)
    model, old = model_of(analysis, predict_labels=False), len(analysis.offers)
    both, is_added = append_offers(analysis.offers, offers)
    if not is_added.any():
        return analysis
    _ = both.labels  # too many labels must fail this change, rather than every page after it

    progress("Placing the new offers", 0.3)
    corpus = extend_corpus(analysis.corpus, both, analysis.settings.text)
    brought = {row: label for row, label in read_cleaning(both)[1].items() if row >= old}
    longer = replace(
        analysis,
        offers=both,
        corpus=corpus,
        points=np.concatenate([analysis.points, model.project(corpus.counts[old:])]),
        categories=analysis.categories.carried(np.arange(old), len(both)),
        addition=Addition(offers.name, first_row=old, recognised=int((~is_added).sum())),
        cache=Cache(),
    )

    # What the user decided for a job holds for its new reposts.
    reposts, sources = _reposts_of_old_jobs(longer, old)
    edits = tuple(_with_reposts_moved(edit, reposts, sources) for edit in analysis.partition.edits)
    return replace(
        longer,
        partition=replace(analysis.partition, edits=edits),
        decisions=_with_reposts(analysis.decisions, reposts, sources) | brought,
        overruled=_with_reposts(analysis.overruled, reposts, sources),
    )


def cluster_again(analysis: Analysis, progress: Progress = silent) -> Analysis:
    """Fit the clusters on all the offers, the added ones included. Edits are kept where the new clusters match."""
    again = analyse(analysis.offers, analysis.settings, previous=analysis, progress=progress)
    return replace(again, tuned_on_labels=analysis.tuned_on_labels)


def _reposts_of_old_jobs(analysis: Analysis, old: int) -> tuple[np.ndarray, np.ndarray]:
    """The added rows whose job was already there, and for each an old row of that job."""
    first_rows = first_row_alike(analysis.jobs)
    reposts = old + np.flatnonzero((first_rows[old:] < old) & analysis.placed[old:])
    return reposts, first_rows[reposts]


def _with_reposts(chosen: dict[int, Choice], reposts: np.ndarray, sources: np.ndarray) -> dict[int, Choice]:
    pairs = zip(reposts.tolist(), sources.tolist(), strict=True)
    return chosen | {row: chosen[source] for row, source in pairs if source in chosen}


def _with_reposts_moved(edit: Edit, reposts: np.ndarray, sources: np.ndarray) -> Edit:
    if not isinstance(edit, MoveOffers):
        return edit
    targets = _with_reposts(dict(zip(edit.rows.tolist(), edit.targets.tolist(), strict=True)), reposts, sources)
    return replace(edit, rows=np.array(list(targets)), targets=np.array(list(targets.values())))
