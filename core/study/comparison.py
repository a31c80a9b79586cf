"""The paper's comparison of methods, and two of its open questions, on any offers."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import permutations

import numpy as np
import pandas as pd

from ..analysis import Analysis
from ..clusters.agreement import UNPLACED, adjusted_rand, score_with_misses
from ..errors import OffermapError
from ..offers import Columns
from ..progress import Progress, silent
from ..settings import CLUSTERERS, DISSIMILARITIES, METHODS, PAPER_METHODS, PARTS, Settings
from ..space.geometry import unit
from .trials import Trial, run_trials, sample_of

DIMENSIONS = tuple(range(10, 201, 10))
CORRELATED_AXES = 10  # of each method: as many as one grid can show
SERIES = ["method", "dissimilarity"]  # one curve of the paper's figures
SCORES = ["rand", "kappa", "f", "adjusted_rand", "nmi"]


@dataclass(frozen=True, eq=False)
class Study:
    """Many settings tried on the same offers, and the tables that compare them."""

    vary: str
    trials: list[Trial]  # the first is the recommended method as it comes
    labels: np.ndarray | None  # the code of each compared offer's label; None with fewer than two labels
    clusters: int
    sampled: bool
    notices: tuple[str, ...]

    @property
    def offers(self) -> int:
        """How many were compared."""
        return len(self.trials[0].clusters)

    @cached_property
    def table(self) -> pd.DataFrame:
        """One row for each trial. The scores are empty without labels."""
        table = pd.DataFrame([self._row(trial) for trial in self.trials])
        table["stability"] = self._stability(table)
        # The jury is the paper's other methods with cosine: with Euclidean distance they mostly find one big cluster.
        jury = self._likeness.query("other_method != 'recommended' and other_dissimilarity == 'cosine'")
        others = jury[jury.method != jury.other_method]
        table["consensus"] = others.groupby("trial").adjusted_rand.mean()
        return table

    @cached_property
    def agreement(self) -> pd.DataFrame:
        """How alike the clusters of two methods are: their adjusted Rand index, averaged over the dimensions."""
        other = [f"other_{name}" for name in SERIES]
        mirrored = self._likeness.rename(columns=dict(zip(SERIES + other, other + SERIES, strict=True)))
        both_ways = pd.concat([self._likeness, mirrored])
        return both_ways.groupby(SERIES + other, as_index=False, sort=False).adjusted_rand.mean()

    @cached_property
    def correlations(self) -> pd.DataFrame:
        """Pearson's r between the first axes of each two methods. An axis's sign is arbitrary, and so is r's."""
        text = self.trials[0].settings.text
        by_width = sorted((trial for trial in self.trials if trial.settings.text == text), key=lambda t: t.dimensions)
        points = {trial.settings.space.method: trial.points[:, :CORRELATED_AXES].astype(float) for trial in by_width}
        axes = {method: unit((points[method] - points[method].mean(axis=0)).T) for method in METHODS}
        rows = [
            (method, axis + 1, other, other_axis + 1, r)
            for method, other in permutations(METHODS, 2)
            for (axis, other_axis), r in np.ndenumerate(np.clip(axes[method] @ axes[other].T, -1, 1))
        ]
        return pd.DataFrame(rows, columns=["method", "axis", "other_method", "other_axis", "correlation"])

    def _row(self, trial: Trial) -> dict[str, object]:
        settings, sizes = trial.settings, np.bincount(trial.clusters[trial.clusters != UNPLACED], minlength=1)
        scores = {} if self.labels is None else asdict(score_with_misses(self.labels, trial.clusters))
        return {
            "method": settings.space.method,
            "dissimilarity": settings.clustering.dissimilarity,
            "dimensions": trial.dimensions,
            **{name: scores.get(name, np.nan) for name in [*SCORES, "f_is_exact"]},
            "clusterer": settings.clusterer,
            "parts": ",".join(settings.text.parts),
            "clusters": np.count_nonzero(sizes),
            "unplaced": self.offers - sizes.sum(),
            "largest_share": sizes.max() / self.offers,
        }

    def _stability(self, table: pd.DataFrame) -> pd.Series:
        """How alike a trial's clusters are to those with the next fewer and the next more dimensions."""
        curve = [table[name] for name in (*SERIES, "clusterer", "parts")]
        following = table.index.to_series().groupby(curve).shift(-1).dropna().astype(int)
        steps = [_alike(self.trials[row], self.trials[after]) for row, after in following.items()]
        up = pd.Series(steps, following.index, float).reindex(table.index)
        return pd.concat([up, up.groupby(curve).shift(1)], axis="columns").mean(axis="columns")

    @cached_property
    def _likeness(self) -> pd.DataFrame:
        """Each trial against each method and dissimilarity, at the nearest number of dimensions."""
        curves: dict[tuple[object, ...], dict[tuple[str, str], list[Trial]]] = {}
        for trial in self.trials:
            curves.setdefault(_conditions(trial), {}).setdefault(_series(trial), []).append(trial)
        rows = [
            (row, *_series(trial), *series, _alike(trial, _nearest(curve, trial.dimensions)))
            for row, trial in enumerate(self.trials)
            for series, curve in curves[_conditions(trial)].items()
        ]
        return pd.DataFrame(rows, columns=["trial", *SERIES, "other_method", "other_dissimilarity", "adjusted_rand"])


def compare(
    analysis: Analysis, vary: str = "methods", *, dimensions: Sequence[int] = DIMENSIONS, progress: Progress = silent
) -> Study:
    """Try other "methods", "clusterers" or "parts" on an analysis's offers, with its text steps and cluster count.

    Unless the offers are sampled, a row of the first two scores what `analyse` scores with that row's settings.
    """
    default = Settings(analysis.settings.text).change(clusters=analysis.settings.clustering.clusters)
    plans = {
        "methods": _methods(default, dimensions),
        "clusterers": _clusterers(default),
        "parts": _parts(default, analysis.offers.columns),
    }
    if vary not in plans:
        raise OffermapError(f"A comparison cannot vary “{vary}”. Choose among: {', '.join(plans)}.")
    sample = sample_of(analysis)
    trials, notices = run_trials(sample, plans[vary], progress)
    if sample.sampled:
        notices.append(
            f"The settings were compared on a random {len(sample.judged):,} of the "
            f"{analysis.corpus.included.sum():,} offers, so their scores on the whole file will differ."
        )
    codes = analysis.labels.codes[sample.rows]
    labelled = len(np.unique(codes[codes >= 0])) >= 2
    if labelled and (codes < 0).any():
        notices.append(f"The scores cover the {np.sum(codes >= 0):,} compared offers that have a label.")
    return Study(vary, trials, codes if labelled else None, analysis.wanted_clusters, sample.sampled, tuple(notices))


def cached_study(analysis: Analysis, vary: str, progress: Progress = silent) -> Study:
    """`compare`, remembered. Adopting one of its settings keeps it; other offers, labels or text steps do not."""
    inputs = _study_inputs(analysis, vary)
    return analysis.cache.get(("study", vary), inputs, lambda: compare(analysis, vary, progress=progress))


def known_study(analysis: Analysis, vary: str) -> Study | None:
    """The result of `cached_study`, if it has run."""
    return analysis.cache.peek(("study", vary), _study_inputs(analysis, vary))


def _study_inputs(analysis: Analysis, vary: str) -> tuple[object, ...]:
    text = replace(analysis.settings.text, parts=PARTS) if vary == "parts" else analysis.settings.text
    return analysis.offers, analysis.labels, text, analysis.wanted_clusters


def present_parts(columns: Columns, parts: Sequence[str]) -> tuple[str, ...]:
    """Those that the file has, in their usual order."""
    return tuple(part for part in PARTS if part in parts and getattr(columns, part))


def _methods(default: Settings, dimensions: Sequence[int]) -> list[Settings]:
    grid = [
        default.change(method=method, dissimilarity=dissimilarity, dimensions=count)
        for method in PAPER_METHODS
        for dissimilarity in DISSIMILARITIES
        for count in sorted(dimensions)
    ]
    return [default, *grid]


def _clusterers(default: Settings) -> list[Settings]:
    usual_first = sorted(CLUSTERERS, key=lambda clusterer: clusterer != default.clusterer)
    return [default.change(method=method, clusterer=clusterer) for clusterer in usual_first for method in METHODS]


def _parts(default: Settings, columns: Columns) -> list[Settings]:
    """The parts in use, each part alone, the paper's two, those with each other part, and all of them."""
    usual = PARTS[:2]
    tried = [default.text.parts, *([part] for part in PARTS), usual, *([*usual, part] for part in PARTS[2:]), PARTS]
    choices = dict.fromkeys(present_parts(columns, parts) for parts in tried)
    return [default.change(parts=parts, method=method) for parts in choices if parts for method in METHODS]


def _series(trial: Trial) -> tuple[str, str]:
    return trial.settings.space.method, trial.settings.clustering.dissimilarity


def _conditions(trial: Trial) -> tuple[object, ...]:
    return trial.settings.text, trial.settings.clustering.clusterer


def _nearest(curve: list[Trial], dimensions: int) -> Trial:
    return min(curve, key=lambda trial: abs(trial.dimensions - dimensions))


def _alike(one: Trial, other: Trial) -> float:
    """The adjusted Rand index. Cluster numbers are small, so they serve as the table's indices."""
    side = max(one.clusters.max(), other.clusters.max()) + 1
    return adjusted_rand(np.bincount(one.clusters * side + other.clusters, minlength=side**2).reshape(side, side))
