"""An analysis's occupations: what the matcher found, under the framework chosen, as the user has corrected it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from ..analysis import Analysis
from ..cache import derived
from ..errors import OffermapError
from ..jobs.coding import NO_OCCUPATION, Coding, code_offers
from ..jobs.frameworks import read_framework
from ..offers import Upload, with_results
from ..progress import Progress, silent


@derived("corpus.text", "corpus.languages", "framework")
def guessed(analysis: Analysis) -> Coding:
    """The matcher's own guesses."""
    return code_offers(analysis.corpus.text, analysis.corpus.languages, analysis.framework)


@derived("corpus.text", "corpus.languages", "framework", "overruled")
def coded(analysis: Analysis) -> Coding:
    """Each offer's occupation. One that the user chose comes first, with a confidence of 1."""
    coding = guessed(analysis)
    numbers = {job.id: number for number, job in enumerate(coding.framework.occupations)} | {"": NO_OCCUPATION}
    # A choice made under another framework is kept, and counts again when that framework is back.
    chosen = {row: numbers[name] for row, name in analysis.overruled.items() if name in numbers}
    guesses, chances = coding.guesses.copy(), coding.chances.copy()
    guesses[list(chosen), 0], chances[list(chosen), 0] = list(chosen.values()), 1
    return replace(coding, guesses=guesses, chances=chances)


def occupation_table(analysis: Analysis) -> pd.DataFrame:
    """Every input row and column, then `family`, `occupation`, `code` and `code_confidence`."""
    return with_results(analysis.offers.table, coded(analysis).table(analysis.corpus.vocabulary.language))


def commonest_occupations(analysis: Analysis, rows: np.ndarray, count: int = 5) -> pd.DataFrame:
    """The `occupation`, `family`, `code`, `size` and `share` of those that these offers hold most."""
    coding, weights, language = coded(analysis), analysis.weights[rows], analysis.corpus.vocabulary.language
    sizes = pd.Series(weights).groupby(coding.occupations[rows]).sum().drop(NO_OCCUPATION, errors="ignore")
    sizes = sizes[sizes > 0].nlargest(count)
    jobs = [coding.framework.occupations[number] for number in sizes.index]
    families = coding.framework.family_names(language)
    return pd.DataFrame(
        {
            "occupation": [job.wording(language).name for job in jobs],
            "family": [families[family] for family in coding.framework.family_of[sizes.index]],
            "code": [job.code for job in jobs],
            "size": sizes,
            "share": sizes / weights.sum(),
        }
    )


def overrule(analysis: Analysis, rows: Sequence[int], occupation: str) -> Analysis:
    """Give some offers the occupation with this id, or none for ""."""
    analysis.check_rows(rows)
    if occupation and not any(job.id == occupation for job in guessed(analysis).framework.occupations):
        raise OffermapError(f"The framework has no occupation “{occupation}”.")
    return replace(analysis, overruled=analysis.overruled | dict.fromkeys(map(int, rows), occupation))


def use_framework(analysis: Analysis, source: str | Path | Upload | None, progress: Progress = silent) -> Analysis:
    """Code the offers in the framework of this file, or again in the built-in one. The clusters do not change."""
    progress("Coding the offers", 0.2)
    analysis = replace(analysis, framework=None if source is None else read_framework(source))
    guessed(analysis)  # a framework that cannot be used must fail this change, rather than every page after it
    return analysis
