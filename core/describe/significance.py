"""Whether a share has moved by more than chance would move it. Arrays in, arrays out."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import ndtr

from ..space.geometry import membership

LEVEL = 0.05  # the chance of any false finding in one family of tests
FALSE_DISCOVERY_RATE = 0.05  # the share of false findings in a long list, which Holm's correction would empty
MAX_EMPLOYER_SHARE = 0.8  # above it the file is that employer's own, and its hiring is the trend
MAIN_EMPLOYER_SHARE = 0.2  # of a kind's jobs
KEPT_LATENESS = 2 / 3  # with this much of a trend left among the others, an employer is not its cause
BURST_JOBS = 3  # with fewer jobs of a kind, an employer cannot be behind that kind's trend
NEGLIGIBLE_VARIANCE = 1e-9  # what rounding leaves where all the jobs share a date
SWAYING_EMPLOYERS = 10  # those whose dates lean the most, who also move the shares of kinds that they do not hire


def holm(p_values: np.ndarray) -> np.ndarray:
    """Holm's step-down correction for the number of tests."""
    order = np.argsort(p_values, kind="stable")
    corrected = np.empty(len(order))
    corrected[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(corrected, 1)


def benjamini_hochberg_cutoff(p_values: np.ndarray, tests: int) -> float:
    """The largest of the p-values that passes, or -1. Those of the `tests` that are not given count as 1."""
    ranked = np.sort(p_values)
    passing = ranked[ranked <= FALSE_DISCOVERY_RATE * np.arange(1, len(ranked) + 1) / tests]
    return passing.max(initial=-1)


def two_sided(deviates: np.ndarray) -> np.ndarray:
    """The p-values of normal deviates."""
    return 2 * ndtr(-np.abs(deviates))


class TrendTest(NamedTuple):
    """One entry for each kind."""

    deviates: np.ndarray  # normal deviates, positive for a kind that comes more often later
    robust: np.ndarray  # the same, weakened as far as leaving out one employer weakens them
    employers: np.ndarray  # the employer who accounts for much of the trend, or -1


def trend_test(marks: sparse.csr_array, dates: np.ndarray, employers: np.ndarray) -> TrendTest:
    """Test each column of the 0/1 (jobs, kinds) `marks` for a trend. `employers` is -1 where none is named.

    It is the Cochran-Armitage test on the dates' ranks, which a few very old dates cannot sway. It needs only sums of
    1, time and time squared (the `of_` arrays, each with those three rows), so an employer is left out by subtraction.
    """
    ranks = pd.Series(dates).rank().to_numpy()
    times = (ranks - ranks.mean()) / len(ranks)
    powers = np.array([np.ones(len(times)), times, times**2])
    of_all, of_kinds = powers.sum(axis=1, keepdims=True), powers @ marks
    deviates, behind = _cochran_armitage(of_all, of_kinds), np.full(marks.shape[1], -1)

    sizes = np.bincount(employers + 1)[1:]
    removable = np.flatnonzero(employers >= 0)
    removable = removable[sizes[employers[removable]] <= MAX_EMPLOYER_SHARE * len(employers)]
    moving = np.flatnonzero(two_sided(deviates) < LEVEL)
    if not len(removable) or not len(moving):
        return TrendTest(deviates, deviates, behind)

    by_employer = membership(employers[removable], len(sizes)).astype(np.float64)
    of_employers = (by_employer @ powers[:, removable].T).T
    of_pairs = [(by_employer * power[removable]) @ marks[removable][:, moving] for power in powers]
    employer, kind = _suspects(of_pairs[0], of_employers[1])
    of_suspects = np.array([sums[employer, kind] for sums in of_pairs])
    kind = moving[kind]
    other_jobs, other_marked = of_all - of_employers[:, employer], of_kinds[:, kind] - of_suspects
    signs, strengths = np.sign(deviates), np.abs(deviates)
    without = np.maximum(_cochran_armitage(other_jobs, other_marked) * signs[kind], 0)

    # Leaving out a kind's main employer leaves few jobs. It is enough that they lean as far, and by more than chance.
    is_main = of_suspects[0] >= MAIN_EMPLOYER_SHARE * of_kinds[0, kind]
    leans_alike = _lateness(other_jobs, other_marked) / _lateness(of_all, of_kinds[:, kind]) >= KEPT_LATENESS
    weakens = ~(is_main & leans_alike & (two_sided(without) < LEVEL))
    np.minimum.at(strengths, kind[weakens], without[weakens])
    is_cause = ~leans_alike & (without == strengths[kind])
    behind[kind[is_cause]] = employer[is_cause]
    return TrendTest(deviates, signs * strengths, behind)


def _lateness(of_all: np.ndarray, of_kinds: np.ndarray) -> np.ndarray:
    """How much later than all jobs those of each kind come, on average."""
    return of_kinds[1] / np.maximum(of_kinds[0], 1) - of_all[1] / of_all[0]


def _suspects(jobs: sparse.csr_array, leanings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The pairs of an employer and a kind that are worth testing apart, given the (employers, kinds) `jobs`."""
    employers, kinds = (jobs >= BURST_JOBS).nonzero()
    swaying = np.argsort(-np.abs(leanings), kind="stable")[:SWAYING_EMPLOYERS]
    every_kind = np.arange(jobs.shape[1])
    return np.append(employers, swaying.repeat(len(every_kind))), np.append(kinds, np.tile(every_kind, len(swaying)))


def _cochran_armitage(of_all: np.ndarray, of_kinds: np.ndarray) -> np.ndarray:
    """From the sums of 1, time and time squared, over all jobs and over those of each kind."""
    (jobs, times, squares), (marked, marked_times, marked_squares) = of_all, of_kinds
    share, mean = marked / jobs, times / jobs
    spread = squares - jobs * mean**2
    marked_spread = marked_squares - 2 * mean * marked_times + marked * mean**2
    # Where most jobs share a date, a rare kind's deviate is far from normal. The sandwich variance then is larger.
    variance = np.maximum(share * (1 - share) * spread, (1 - 2 * share) * marked_spread + share**2 * spread)
    can_vary = variance > NEGLIGIBLE_VARIANCE
    return np.where(can_vary, (marked_times - marked * mean) / np.sqrt(np.where(can_vary, variance, 1)), 0)
