"""Cluster the same offers under many settings, with one corpus for each text and one SVD for each method."""

import warnings
from dataclasses import dataclass
from functools import partial
from itertools import groupby

import numpy as np
from threadpoolctl import threadpool_limits

from ..analysis import Analysis
from ..batches import in_threads
from ..errors import OffermapError
from ..model import fit_partition, place
from ..offers import Offers
from ..progress import Progress
from ..settings import Settings, TextSettings
from ..space.methods import fit_space, placeable, project, wanted_dimensions
from ..text.corpus import Corpus, build_corpus
from ..text.tokenised import TokenisedText

SAMPLE_OFFERS = 2500  # each of over a hundred trials needs every pair's distance
TRIALS_PER_STEP = 20  # progress is told between steps, from the caller's thread


@dataclass(frozen=True, eq=False)
class Sample:
    """The offers that every setting is tried on: an analysis's own, or a sample of them."""

    analysis: Analysis
    offers: Offers
    judged: np.ndarray  # the rows of `offers` that pass the filters; a setting that cannot place one gets a miss
    rows: np.ndarray  # the same offers, as rows of the analysis

    @property
    def sampled(self) -> bool:
        """Whether they are only some of the analysis's offers."""
        return self.offers is not self.analysis.offers


@dataclass(frozen=True, eq=False)
class Trial:
    """What one setting made of the compared offers."""

    settings: Settings
    points: np.ndarray  # (judged offers, dimensions)
    clusters: np.ndarray  # (judged offers,)

    @property
    def dimensions(self) -> int:
        """Those that the space has, which may be fewer than were asked for."""
        return self.points.shape[1]


def sample_of(analysis: Analysis) -> Sample:
    """The offers that pass the filters or, in a large file, a random SAMPLE_OFFERS of them."""
    offers, rows = analysis.offers, analysis.corpus.rows_where(analysis.corpus.included)
    if len(rows) <= SAMPLE_OFFERS:
        return Sample(analysis, offers, rows, rows)
    return Sample(analysis, offers.take(rows[:SAMPLE_OFFERS]), np.arange(SAMPLE_OFFERS), rows[:SAMPLE_OFFERS])


def run_trials(sample: Sample, plan: list[Settings], progress: Progress) -> tuple[list[Trial], list[str]]:
    """The trials in the plan's order, and a sentence for each text that could not be read."""
    trials, failures, clusters, done = [], [], sample.analysis.wanted_clusters, 0
    tokenised = TokenisedText(sample.offers) if sample.sampled else sample.analysis.corpus.text
    # Each core runs one trial, so BLAS must start no threads of its own. Warning filters are global: set here,
    # scikit-learn's convergence warnings stay off whichever thread restores its own filters first.
    with threadpool_limits(1), warnings.catch_warnings(action="ignore", category=UserWarning):
        for text, group in groupby(plan, lambda settings: settings.text):
            wanted = list(group)
            start, done = done, done + len(wanted)
            progress("Finding the dimensions", start / len(plan))
            try:
                corpus = (
                    sample.analysis.corpus
                    if _in_use(sample, text)
                    else build_corpus(sample.offers, text, text=tokenised)
                )
            except OffermapError as error:
                failures.append(str(error))
                continue
            jobs = _with_points(wanted, sample, corpus, clusters)
            work = partial(_trial, clusters)
            for first in range(0, len(jobs), TRIALS_PER_STEP):
                progress("Trying the settings", (start + first) / len(plan))
                trials += in_threads(work, jobs[first : first + TRIALS_PER_STEP])
    if not trials:
        raise OffermapError(failures[0])
    return trials, failures


def _in_use(sample: Sample, text: TextSettings) -> bool:
    return not sample.sampled and text == sample.analysis.settings.text


def _with_points(
    plan: list[Settings], sample: Sample, corpus: Corpus, clusters: int
) -> list[tuple[Settings, tuple[np.ndarray, np.ndarray]]]:
    """Each setting with the first axes of its method's widest space, for the fitted offers and then the judged ones.

    Whether each judged offer has a place comes with them.
    Settings that ask for more dimensions than the offers have become one, with all that there are.
    """
    widths = {settings.space: wanted_dimensions(settings.space, clusters) for settings in plan}
    widest = {space.method: space for space in sorted(widths, key=widths.__getitem__)}
    analysis, rows = sample.analysis, np.concatenate([corpus.fitted, sample.judged])

    def coordinates(method: str) -> tuple[np.ndarray, np.ndarray]:
        space = widest[method]
        if corpus is analysis.corpus and space == analysis.settings.space:
            return analysis.points[rows], analysis.placed[sample.judged]
        fitted = fit_space(corpus.counts[corpus.fitted], space, widths[space])
        return project(fitted, corpus.counts[rows]), placeable(fitted, corpus.counts[sample.judged])

    points, jobs = dict(zip(widest, in_threads(coordinates, widest), strict=True)), {}
    for settings in plan:
        widest_points, placed = points[settings.space.method]
        head = widest_points[:, : widths[settings.space]]
        jobs[settings.change(dimensions=head.shape[1]) if settings.space.dimensions else settings] = head, placed
    return list(jobs.items())


def _trial(clusters: int, job: tuple[Settings, tuple[np.ndarray, np.ndarray]]) -> Trial:
    settings, (points, placed) = job
    fitted, judged = np.ascontiguousarray(points[: -len(placed)]), points[-len(placed) :]
    return Trial(settings, judged, place(fit_partition(fitted, settings, clusters), judged, placed))
